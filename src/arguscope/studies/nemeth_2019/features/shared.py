"""The global features, which both networks join to what they make of the propositions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from arguscope.document import Span
from arguscope.studies.nemeth_2019.documents import Document, Place, Proposition
from arguscope.studies.nemeth_2019.examples import Example
from arguscope.studies.nemeth_2019.features import indicators
from arguscope.studies.nemeth_2019.features.tagging import Tagger
from arguscope.studies.nemeth_2019.features.words import sentiment_of, stems_of, tokens_of, words_of

# "argue" is Milz's set, and "local" is the rest of what needs no full text. Two are not in table
# 6.2: "places" is in the thesis's code alone, and "paragraph" shows what a feature of the text's
# structure, as RST's are, could add.
Group = Literal["argue", "local", "full-text", "rst", "places", "paragraph"]
WITHOUT_FULL_TEXT: tuple[Group, ...] = ("argue", "local")
GENERABLE: tuple[Group, ...] = (*WITHOUT_FULL_TEXT, "full-text")

_Named = Iterator[tuple[str, float]]


@dataclass(frozen=True, slots=True)
class SharedFeatures:
    groups: tuple[Group, ...]
    tagger: Tagger

    def of(self, example: Example) -> dict[str, float]:
        """By name. The groups that need the full text need every proposition's place in it."""
        values: dict[str, float] = {}
        for group in self.groups:
            values.update(_GROUPS[group](example, self.tagger))
        return values


def forget() -> None:
    """Drop what is remembered of texts, so that a timed run does all of its work."""
    for known in (tokens_of, words_of, stems_of, sentiment_of, _counts, _stems_found_elsewhere):
        known.cache_clear()


def _argue(example: Example, tagger: Tagger) -> _Named:
    for side, proposition in enumerate(example.propositions, 1):
        for name, value in _counts(proposition.text, tagger):
            yield f"{name}{side}", value
    if len(example.propositions) == 2:
        first, second = example.propositions
        yield "sameSentence", first.sentence == second.sentence
        yield from _shared("nouns", "Propositions", first.text, second.text, tagger)


def _local(example: Example, tagger: Tagger) -> _Named:
    for side, proposition in enumerate(example.propositions, 1):
        yield from _sentiment(f"Proposition{side}", proposition.text)
        yield from _sentiment(f"Sentence{side}", proposition.sentence)
    if len(example.propositions) == 2:
        first, second = example.propositions
        for kind in ("verbs", "words", "stems"):
            yield from _shared(kind, "Propositions", first.text, second.text, tagger)
        for kind in ("nouns", "verbs", "words", "stems"):
            yield from _shared(kind, "Sentences", first.sentence, second.sentence, tagger)


def _full_text(example: Example, _: Tagger) -> _Named:
    document, places = example.document, _places(example)
    if len(places) == 1:
        yield "positArg", places[0].span.start / len(document.text)
    else:
        first, second = places
        yield "positionDiff", abs(first.span.start - second.span.start) / len(document.text)
        yield "sentenceDiff", abs(first.sentence - second.sentence) / document.sentences
    for side, place in enumerate(places, 1):
        count = _stems_found_elsewhere(document.text, place.span)
        yield from ((f"sharesStemsText{side}", count > 0), (f"sharedStemsText{side}", count))
    yield from _sentiment("Text", document.text)


def _rst(example: Example, _: Tagger) -> _Named:
    if len(spans := [place.span for place in _places(example)]) == 2:
        discourse = example.document.discourse
        if discourse is None:
            raise ValueError(f"{example.document.name} has no discourse tree")
        yield "rstCon", discourse.connected(*spans)
        yield "rstConParent", discourse.share_parent(*spans)


def _own_places(example: Example, _: Tagger) -> _Named:
    for side, place in enumerate(_places(example), 1):
        yield f"positArg{side}", place.span.start / len(example.document.text)
        yield f"sen{side}", place.sentence / example.document.sentences


def _paragraph(example: Example, _: Tagger) -> _Named:
    yield "sameParagraph", len({place.paragraph for place in _places(example)}) == 1


_GROUPS = {
    "argue": _argue,
    "local": _local,
    "full-text": _full_text,
    "rst": _rst,
    "places": _own_places,
    "paragraph": _paragraph,
}


def _places(example: Example) -> list[Place]:
    return [_place(proposition, example.document) for proposition in example.propositions]


def _place(proposition: Proposition, document: Document) -> Place:
    if proposition.place is None:
        raise ValueError(f"a proposition of {document.name} is not in its text")
    return proposition.place


@lru_cache(1024)
def _counts(text: str, tagger: Tagger) -> tuple[tuple[str, int], ...]:
    return (
        ("premiseIndicator", len(indicators.PREMISE.findall(text))),
        ("claimIndicator", len(indicators.CLAIM.findall(text))),
        ("tokens", len(words_of(text, tagger).tokens)),
    )


def _shared(kind: str, level: str, first: str, second: str, tagger: Tagger) -> _Named:
    count = len(words_of(first, tagger).kinds[kind] & words_of(second, tagger).kinds[kind])
    yield f"shares{kind.title()}{level}", count > 0
    yield f"shared{kind.title()}{level}", count


def _sentiment(level: str, text: str) -> _Named:
    return ((f"sent{name.title()}{level}", value) for name, value in sentiment_of(text).items())


@lru_cache(4096)
def _stems_found_elsewhere(text: str, span: Span) -> int:
    # A proposition shares all its words with the text that holds it, so it is cut out first.
    lines = [*text[: span.start].split("\n"), *text[span.end :].split("\n")]
    return len(stems_of(text[span.start : span.end]) & frozenset().union(*map(stems_of, lines)))

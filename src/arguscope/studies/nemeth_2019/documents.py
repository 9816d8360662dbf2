"""Propositions with their sentences and their places: what table 6.1 collects."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from arguscope.document import Analysis, Component, ComponentType, Essay, RelationType, Span
from arguscope.studies.harness.sentences import sentences_in
from arguscope.studies.nemeth_2019.features.rst import Discourse

_LINE = re.compile(r"[^\s\ufeff][^\r\n]*")


@dataclass(frozen=True, slots=True)
class Place:
    """Where a proposition stands. Sentences and paragraphs count from 0."""

    span: Span
    sentence: int
    paragraph: int | None  # None in the title.


@dataclass(frozen=True, slots=True)
class Proposition:
    """A component's words. Those that the text lacks have no place, and are their own sentence."""

    text: str
    sentence: str
    type: ComponentType
    place: Place | None


@dataclass(frozen=True)
class Document:
    """An essay or an argument map. `links` are (source, target, type), by index."""

    name: str
    text: str
    sentences: int
    paragraphs: int
    propositions: tuple[Proposition, ...]
    links: tuple[tuple[int, int, RelationType], ...]
    discourse: Discourse | None = None

    @cached_property
    def undirected(self) -> Mapping[frozenset[int], RelationType]:
        return {frozenset((source, target)): kind for source, target, kind in self.links}


def sentences_of(text: str) -> list[Span]:
    """Every sentence, the title included. None runs over a line break."""
    lines = (Span(*line.span()) for line in _LINE.finditer(text))
    return [sentence for line in lines for sentence in sentences_in(text, line)]


def document_of(
    name: str, analysis: Analysis, text: str | None = None, discourse: Discourse | None = None
) -> Document:
    """The analysis as propositions. `text` is the original, if reading added to its end."""
    text = analysis.essay.text if text is None else text
    sentences = sentences_of(text)

    def proposition(component: Component) -> Proposition:
        words = analysis.quote(component)
        first = bisect_right(sentences, component.start, key=lambda span: span.end)
        last = bisect_left(sentences, component.end, key=lambda span: span.start) - 1
        if component.end > len(text) or first > last:
            return Proposition(words, words, component.type, None)
        place = Place(component.span, first, analysis.essay.paragraph_at(component.start))
        sentence = text[sentences[first].start : sentences[last].end]
        return Proposition(words, sentence, component.type, place)

    index = {component.id: at for at, component in enumerate(analysis.components)}
    return Document(
        name,
        text,
        len(sentences),
        len(analysis.essay.paragraphs),
        tuple(map(proposition, analysis.components)),
        tuple((index[e.source], index[e.target], e.type) for e in analysis.graph_edges()),
        discourse,
    )


def unjudged(essay: Essay, spans: Iterable[Span] | None = None) -> Analysis:
    """The spans, or else the sentences, as the premises T0, T1 and so on."""
    found = enumerate(sentences_of(essay.text) if spans is None else sorted(spans))
    return Analysis(essay, tuple(Component(f"T{at}", "premise", s.start, s.end) for at, s in found))


def texts_of(documents: Iterable[Document]) -> list[str]:
    """Every proposition and every proposition's sentence, once."""
    propositions = (p for document in documents for p in document.propositions)
    return list(dict.fromkeys(text for p in propositions for text in (p.text, p.sentence)))

"""One paragraph through the whole model: encode, find components, link them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from arguscope.document import Span
from arguscope.model.boundaries import WordSpan, best_spans
from arguscope.model.bundle import LINKER, TAGGER
from arguscope.model.components import wordless
from arguscope.model.encoding import EncodedText, Scores
from arguscope.model.format1.paragraphs import Paragraph
from arguscope.model.format1.structure import LinkScores, ParsedParagraph, ParsedUnit, decode_units
from arguscope.model.format1.thesis import MIN_PROBABILITY, likeliest_stretch
from arguscope.model.labels import OUTSIDE
from arguscope.model.runtime import Runtime

# Pairs grow with the square, so an endless paragraph is linked in runs of this many components.
MAX_LINKED_AT_ONCE = 48
CONTEXT_WORDS = 12
# Chosen on the development essays.
LINK_PRIOR = 0.5
MIN_COVERED = 0.5
PUSHES = (0.0, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 6.4, 12.8, 25.6, 51.2)


class Tagged(NamedTuple):
    """The tagger's outputs. Not every model has learnt each word's logit of being the thesis."""

    states: Scores
    tag_scores: Scores
    transitions: Scores
    thesis: Scores | None = None


def parse_paragraph(
    runtime: Runtime, paragraph: Paragraph, given: tuple[Span, ...] | None = None
) -> ParsedParagraph:
    """The paragraph's argument. With `given`, the components have those boundaries."""
    encoded = runtime.text_encoder.encode(paragraph.place, paragraph.topic, paragraph.text)
    if given is not None:
        found = [_words_of(span, encoded, paragraph) for span in given]
    if not encoded.windows:
        return ParsedParagraph()
    tagged = Tagged(*runtime.run(TAGGER, words=runtime.vectors(encoded)[1]))
    states, thesis, spare = tagged.states, _thesis_probabilities(tagged), None
    if given is None:
        found = best_spans(tagged.tag_scores, tagged.transitions)
        given = tuple(encoded.span(span.first, span.last) for span in found)
        spare = _spare_thesis(tagged, thesis, found, encoded)
    if not found:
        return ParsedParagraph(spare_thesis=spare)

    words = np.array([(span.first, span.last) for span in found], np.int64)
    units: list[ParsedUnit] = []
    logits = []
    for run in np.array_split(range(len(found)), -(-len(found) // MAX_LINKED_AT_ONCE)):
        start = 0 if run[0] == 0 else max(0, words[run[0], 0] - CONTEXT_WORDS)
        stop = len(states) if run[-1] == len(found) - 1 else words[run[-1], 1] + 1
        scores = LinkScores(
            *runtime.run(LINKER, states=states[start:stop], spans=words[run] - start)
        )
        spans = [(given[at], found[at].probability) for at in run]
        units += decode_units(spans, scores, len(units), LINK_PRIOR)
        logits.append(scores.sufficiency_logit)
    units = [
        replace(unit, thesis=float(thesis[span.first : span.last + 1].mean()))
        for unit, span in zip(units, found, strict=True)
    ]
    return ParsedParagraph((), float(np.mean(logits)), spare).with_units(units)


def _thesis_probabilities(tagged: Tagged) -> Scores:
    if tagged.thesis is None:
        return np.zeros(len(tagged.states), np.float32)
    probabilities: Scores = np.exp(-np.logaddexp(0, -tagged.thesis))
    return probabilities


def _spare_thesis(
    tagged: Tagged, thesis: Scores, found: list[WordSpan], encoded: EncodedText
) -> ParsedUnit | None:
    """A component for words that read like a thesis, where the tagger found none."""
    if thesis.max() < MIN_PROBABILITY:
        return None
    begin, end = likeliest_stretch(thesis)
    if any(span.first <= end and begin <= span.last for span in found):
        return None
    if not (ranges := _covering_ranges(tagged.tag_scores[begin : end + 1], tagged.transitions)):
        return None
    first, last = (begin + at for at in max(ranges, key=lambda r: r[1] - r[0]))
    likely = float(thesis[first : last + 1].mean())
    return ParsedUnit(encoded.span(first, last), "major_claim", likely, None, False, 0, likely)


def _covering_ranges(tag_scores: Scores, transitions: Scores) -> list[tuple[int, int]]:
    """The components of a stretch that is known to argue, pushed until they cover enough of it."""
    if len(tag_scores) < 2:
        return []
    for push in PUSHES:
        pushed = tag_scores.copy()
        pushed[:, OUTSIDE] -= push
        found = [(span.first, span.last) for span in best_spans(pushed, transitions)]
        if sum(last - first + 1 for first, last in found) >= MIN_COVERED * len(tag_scores):
            break
    return found


def _words_of(span: Span, encoded: EncodedText, paragraph: Paragraph) -> WordSpan:
    if (words := encoded.word_range(span.start, span.end)) is None:
        raise wordless(span, paragraph.text)
    return WordSpan(*words, 1.0)

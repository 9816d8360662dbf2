"""One passage through the whole model: encode, find components, link them."""

import numpy as np

from arguscope.document import Span
from arguscope.errors import InputError
from arguscope.models.runtime import Runtime
from arguscope.parsing.boundaries import WordSpan, best_spans
from arguscope.parsing.encoding import EncodedPassage
from arguscope.parsing.passages import Passage
from arguscope.parsing.structure import ParsedPassage, ParsedUnit, decode_units

# Pairs grow with the square, so an endless paragraph is linked in runs of this many components.
MOST_LINKED_AT_ONCE = 48
CONTEXT_WORDS = 12
# Chosen on the development essays.
LINK_PRIOR = 0.5
# Premises that are not there cannot suffice, though the model may have missed one.
MOST_LOGIT_WITHOUT_PREMISES = -2.0


def parse_passage(
    runtime: Runtime, passage: Passage, given: tuple[Span, ...] | None = None
) -> ParsedPassage:
    """The passage's argument. With `given`, the components have those boundaries."""
    encoded = runtime.passage_encoder.encode(passage)
    if given is not None:
        found = [_words_of(span, encoded, passage) for span in given]
    if not encoded.windows:
        return ParsedPassage()
    states, tag_scores, transitions = runtime.tag(runtime.word_vectors(encoded))
    if given is None:
        found = best_spans(tag_scores, transitions)
        offsets = encoded.offsets
        given = tuple(Span(int(offsets[s.first, 0]), int(offsets[s.last, 1])) for s in found)
    if not found:
        return ParsedPassage()

    words = np.array([(span.first, span.last) for span in found], np.int64)
    units: list[ParsedUnit] = []
    logits = []
    for run in np.array_split(range(len(found)), -(-len(found) // MOST_LINKED_AT_ONCE)):
        start = 0 if run[0] == 0 else max(0, words[run[0], 0] - CONTEXT_WORDS)
        stop = len(states) if run[-1] == len(found) - 1 else words[run[-1], 1] + 1
        scores = runtime.link(states[start:stop], words[run] - start)
        spans = [(given[at], found[at].probability) for at in run]
        units += decode_units(spans, scores, len(units), LINK_PRIOR)
        logits.append(scores.sufficiency_logit)
    logit = float(np.mean(logits))
    if not any(unit.type == "premise" for unit in units):
        logit = min(logit, MOST_LOGIT_WITHOUT_PREMISES)
    return ParsedPassage(tuple(units), logit)


def _words_of(span: Span, encoded: EncodedPassage, passage: Passage) -> WordSpan:
    if (words := encoded.word_range(span.start, span.end)) is None:
        raise InputError(
            f"The given component {passage.text[span.start : span.end]!r} holds no word. "
            "Correct its offsets, or remove it."
        )
    return WordSpan(*words, 1.0)

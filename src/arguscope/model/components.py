"""Where the components are: the tagger's, and one for each thing that the reviewer found."""

from collections.abc import Iterator, Sequence

import numpy as np

from arguscope.document import Span
from arguscope.errors import InputError
from arguscope.model.boundaries import WordSpan, best_spans
from arguscope.model.inputs import runs_of
from arguscope.model.labels import BEGIN, END, OUTSIDE, TRANSITIONS
from arguscope.model.reviewer import Reading, best_run

MIN_WORDS_IN_A_CLAUSE = 4
# Where the tagger expects no component, its end is a guess, so it may only trim a little.
_LAST_WORDS = 3
# A side often shows only from the verb on, and the subject must not be left behind.
_WORDS_BEFORE = 2


def find_components(reading: Reading) -> list[WordSpan]:
    found: list[WordSpan] = []
    for opening, closing in runs_of(reading.opens | reading.body.breaks):
        first, last = _words(reading, opening, closing)
        if found and first <= found[-1].last:
            continue
        found += [
            WordSpan(first + span.first, first + span.last, span.probability)
            for span in best_spans(reading.tags[first : last + 1], TRANSITIONS)
        ]
    if reading.thesis is None:
        # A story or a notice: no stand is taken, and no passage argues.
        return found if reading.is_passage.any() else []

    # The tagger follows a scheme that leaves much unmarked, such as the views in an introduction.
    for stretches in _objections(reading):
        if not any(_has(reading, found, stretch, opposed=True) for stretch in stretches):
            found = _with_component(reading, found, *stretches[0])
    after_gap = reading.answers & ~np.append(False, reading.answers[:-1])
    for sentence in sorted({reading.thesis, *np.flatnonzero(after_gap).tolist()}):
        first, last = _words(reading, sentence, sentence)
        if not _has(reading, found, (first, last), opposed=False):
            begin, end = best_run(-reading.opposition[first : last + 1])
            if sentence == reading.thesis or end - begin >= MIN_WORDS_IN_A_CLAUSE:
                found = _with_component(reading, found, first + begin, first + end)
    return found


def given_components(reading: Reading, spans: Sequence[Span], text: str) -> list[WordSpan]:
    found = []
    for span in spans:
        start, end = span.start - reading.body.start, span.end - reading.body.start
        if (words := reading.encoded.words.word_range(start, end)) is None:
            raise wordless(span, text)
        found.append(WordSpan(*words, 1.0))
    return found


def wordless(span: Span, text: str) -> InputError:
    return InputError(
        f"The given component {text[span.start : span.end]!r} holds no word. "
        "Correct its offsets, or remove it."
    )


def is_opposed(reading: Reading, span: WordSpan) -> bool:
    return bool(reading.opposition[span.first : span.last + 1].mean() > 0)


def _objections(reading: Reading) -> Iterator[list[tuple[int, int]]]:
    """For each run of sentences that give the other side, the words of each that do."""
    stretches: list[tuple[int, int]] = []
    for sentence, (first, last) in enumerate(reading.encoded.sentences.tolist()):
        begin, end = best_run(gains := reading.opposition[first : last + 1])
        objects = end - begin + 1 >= MIN_WORDS_IN_A_CLAUSE and gains[begin] > 0
        if sentence == reading.thesis and len(gains) - (end - begin) <= MIN_WORDS_IN_A_CLAUSE:
            objects = False
        if stretches and (not objects or reading.opens[sentence]):
            yield stretches
            stretches = []
        if objects:
            stretches.append((first + begin, first + end))
    if stretches:
        yield stretches


def _has(
    reading: Reading, found: Sequence[WordSpan], words: tuple[int, int], *, opposed: bool
) -> bool:
    touching = (span for span in found if span.first <= words[1] and words[0] <= span.last)
    return any(is_opposed(reading, span) == opposed for span in touching)


def _with_component(
    reading: Reading, found: list[WordSpan], first: int, last: int
) -> list[WordSpan]:
    """One more component within these words. Those in its way keep their longer remainder."""
    if (clause := _clause_in(reading, first, last)) is None:
        return found
    (begin, end), first = clause, min(first, clause[0])
    sureness = float(np.abs(np.tanh(reading.opposition[begin : end + 1].mean() / 2)))
    kept = [WordSpan(begin, end, (1 + sureness) / 2)]
    for span in found:
        if span.last < begin or end < span.first:
            kept.append(span)
            continue
        start, stop = max((span.first, first - 1), (last + 1, span.last), key=lambda r: r[1] - r[0])
        if (rest := _trimmed(reading, start, stop)) is not None:
            kept.append(WordSpan(*rest, span.probability))
    return sorted(kept)


def _clause_in(reading: Reading, first: int, last: int) -> tuple[int, int] | None:
    """Most of these words: without "some say that" before them, or a stray "and" after."""
    if len(words := _without_marks(reading, first, last)) < 2:
        return None
    half = len(words) // 2
    sentence_start = int(reading.encoded.sentences[reading.encoded.sentence_of[first], 0])
    before = _without_marks(reading, max(sentence_start, first - _WORDS_BEFORE), first - 1)
    early, late = before + words[:half], words[half:][-_LAST_WORDS:]
    opening = reading.tags[early, BEGIN] - reading.tags[early, OUTSIDE]
    closing = reading.tags[late, END] - reading.tags[late, OUTSIDE]
    return early[int(opening.argmax())], late[int(closing.argmax())]


def _trimmed(reading: Reading, first: int, last: int) -> tuple[int, int] | None:
    """The clause without the punctuation at its ends, if one is left."""
    words = _without_marks(reading, first, last)
    return (words[0], words[-1]) if len(words) >= MIN_WORDS_IN_A_CLAUSE else None


def _without_marks(reading: Reading, first: int, last: int) -> list[int]:
    offsets, text = reading.encoded.words.offsets, reading.body.text
    return [at for at in range(first, last + 1) if text[offsets[at, 0]].isalnum()]


def _words(reading: Reading, opening: int, closing: int) -> tuple[int, int]:
    return int(reading.encoded.sentences[opening, 0]), int(reading.encoded.sentences[closing, 1])

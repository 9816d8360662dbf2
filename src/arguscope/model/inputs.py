"""What the model reads: an essay's sentences as one run of words, after its prompt or title.

The encoder sees no line break. Only the choice of passages is told where paragraphs begin.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arguscope.document import Essay, Span
from arguscope.model.encoding import EncodedText, Indices, Scores, TextEncoder
from arguscope.text import sentences_in

Flags = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Body:
    """An essay without its title. `sentences` are offsets into `text`, which begins at `start`."""

    text: str
    start: int
    sentences: Indices
    breaks: Flags  # The sentence begins a paragraph.

    @classmethod
    def of(cls, essay: Essay) -> "Body":
        sentences: list[tuple[int, int]] = []
        breaks: list[bool] = []
        for paragraph in essay.paragraphs:
            first = len(sentences)
            for span in sentences_in(essay.text, paragraph):
                if any(map(str.isalnum, essay.quote(span))):
                    breaks.append(len(sentences) == first)
                    sentences.append((span.start, span.end))
                elif len(sentences) > first:
                    sentences[-1] = (sentences[-1][0], span.end)
        start, end = (sentences[0][0], sentences[-1][1]) if sentences else (0, 0)
        offsets = np.array(sentences, np.int64).reshape(-1, 2) - start
        return cls(essay.text[start:end], start, offsets, np.array(breaks, bool))

    def layout(self) -> Scores:
        """The breaks as the model takes them. One before every sentence says no more than none."""
        return np.append(1, self.breaks[1:] & ~self.breaks[1:].all()).astype(np.float32)

    def span(self, first: int, last: int) -> Span:
        """These sentences, in the essay's offsets."""
        start, end = self.sentences[first, 0], self.sentences[last, 1]
        return Span(self.start + int(start), self.start + int(end))


@dataclass(frozen=True, slots=True)
class EncodedBody:
    """`sentences` has each one's first and last word, and `sentence_of` each word's sentence."""

    words: EncodedText
    sentences: Indices
    sentence_of: Indices


def encode_body(
    encoder: TextEncoder, body: Body, title: str | None, prompt: str | None
) -> EncodedBody:
    words = encoder.encode("question" if prompt else "title", prompt or title or "", body.text)
    word_starts, starts = words.offsets[:, 0], body.sentences[:, 0]
    firsts = np.searchsorted(word_starts, starts).clip(max=len(word_starts) - 1)
    lasts = np.maximum(firsts, np.searchsorted(word_starts, body.sentences[:, 1]) - 1)
    sentence_of = (np.searchsorted(starts, word_starts, side="right") - 1).clip(min=0)
    return EncodedBody(words, np.stack([firsts, lasts], axis=1), sentence_of)


def runs_of(opens: Flags) -> Indices:
    """The first and last index of each run, where `opens` marks the start of one."""
    firsts = np.flatnonzero(np.append(True, opens[1:]))
    return np.stack([firsts, np.append(firsts[1:], len(opens)) - 1], axis=1)


def run_numbers(opens: Flags) -> Indices:
    """For each index, the number of its run."""
    return np.cumsum(np.append(0, opens[1:]))

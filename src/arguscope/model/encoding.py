"""A text as token ids, in overlapping windows, with the offsets of its words."""

from dataclasses import dataclass
from itertools import pairwise
from unicodedata import category

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from arguscope.document import Span

Indices = NDArray[np.int64]
Scores = NDArray[np.float32]

# One character for one, so offsets hold. Word processors curl what the corpora leave straight.
_PLAIN_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d\u00a0", "''\"\" ")


@dataclass(frozen=True, slots=True)
class Windowing:
    """Sizes in tokens: of the topic, of a window's share of the text, and of the overlap."""

    topic: int = 96
    size: int = 320
    overlap: int = 64

    def __post_init__(self) -> None:
        if not (self.topic > 0 and 0 <= self.overlap < self.size):
            raise ValueError("windows must be longer than their overlap, and have room for a topic")


@dataclass(frozen=True, slots=True)
class Window:
    """One encoder input. `words` are the positions in it of the words that it answers for."""

    token_ids: Indices
    segment_ids: Indices
    words: Indices


@dataclass(frozen=True, slots=True)
class EncodedText:
    """Each word belongs to exactly one window; `offsets` has its start and end in the text."""

    windows: tuple[Window, ...]
    offsets: Indices
    topic_length: int = 0  # The tokens before the text, in every window.

    def span(self, first: int, last: int) -> Span:
        return Span(int(self.offsets[first, 0]), int(self.offsets[last, 1]))

    def word_range(self, start: int, end: int) -> tuple[int, int] | None:
        """The first and last word that the characters from `start` to `end` touch."""
        first = int(np.searchsorted(self.offsets[:, 1], start, side="right"))
        last = int(np.searchsorted(self.offsets[:, 0], end, side="left")) - 1
        return (first, last) if first <= last else None


class TextEncoder:
    def __init__(self, tokenizer: Tokenizer, windowing: Windowing) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # An essay that contains "[SEP]" means those five characters.
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self.windowing = windowing

    def fitted_topic(self, topic: str) -> str:
        """As much of the title or assignment as the model takes as context."""
        offsets = self.tokenizer.encode(topic, add_special_tokens=False).offsets
        limit = self.windowing.topic
        return topic if len(offsets) <= limit else topic[: offsets[limit - 1][1]]

    def encode(self, heading: str, topic: str, text: str) -> EncodedText:
        """Each window opens with the heading and the topic."""
        context = f"{heading}: {self.fitted_topic(topic)}"
        encoding = self.tokenizer.encode(
            context.translate(_PLAIN_PUNCTUATION), text.translate(_PLAIN_PUNCTUATION)
        )
        body = [at for at, sequence in enumerate(encoding.sequence_ids) if sequence == 1]
        if not body:
            return EncodedText((), np.empty((0, 2), np.int64))
        begin, end = body[0], body[-1] + 1
        firsts = np.flatnonzero(np.diff(np.array(encoding.word_ids[begin:end]), prepend=-1))
        lasts = np.append(firsts[1:], len(body)) - 1
        token_offsets = np.array(encoding.offsets[begin:end], np.int64)
        offsets = np.stack([token_offsets[firsts, 0], token_offsets[lasts, 1]], axis=1)
        # SentencePiece counts the space before a word as part of it, or as a word of its own.
        offsets[:, 0] = [stop - len(text[start:stop].lstrip()) for start, stop in offsets.tolist()]
        visible = offsets[:, 0] < offsets[:, 1]
        # One character may become several words, as "…" does. The last stands for them all.
        visible &= offsets[:, 1] <= np.append(offsets[1:, 0], len(text))
        firsts, offsets = firsts[visible], offsets[visible]
        if not len(firsts):
            return EncodedText((), offsets)
        _take_in_accents(offsets, text)

        ids, segments = np.array(encoding.ids, np.int64), np.array(encoding.type_ids, np.int64)
        windows = []
        for seen, owned in window_ranges(len(body), self.windowing):
            kept = np.r_[:begin, begin + seen.start : begin + seen.stop, end : len(ids)]
            words = firsts[(firsts >= owned.start) & (firsts < owned.stop)]
            windows.append(Window(ids[kept], segments[kept], words - seen.start + begin))
        return EncodedText(tuple(windows), offsets, begin)


def _take_in_accents(offsets: Indices, text: str) -> None:
    """A tokenizer that strips accents ends a word before its last letter's combining mark."""
    if not text.isascii():
        for word, limit in zip(offsets, [*offsets[1:, 0], len(text)], strict=True):
            while word[1] < limit and category(text[word[1]]).startswith("M"):
                word[1] += 1


def window_ranges(length: int, windowing: Windowing) -> list[tuple[range, range]]:
    """For each window, the tokens that it sees and the middle ones that it answers for."""
    if length <= windowing.size:
        return [(range(length), range(length))]
    margin = windowing.overlap // 2
    count = -(-length // (windowing.size - 2 * margin))
    cuts = [length * number // count for number in range(count + 1)]
    return [
        (range(max(0, start - margin), min(length, stop + margin)), range(start, stop))
        for start, stop in pairwise(cuts)
    ]

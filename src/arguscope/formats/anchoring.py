"""Finding propositions in a text, each at a place of its own."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from arguscope.document import Span


class Anchors:
    """Hands out stretches of a text that do not overlap."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._taken = bytearray(len(text))

    def take(self, span: Span) -> bool:
        if span.end > len(self.text) or self._taken.find(1, span.start, span.end) >= 0:
            return False
        self._taken[span.start : span.end] = b"\1" * len(span)
        return True

    def take_exact(self, words: str) -> Span | None:
        starts = _occurrences(words, self.text)
        return self._take_first(Span(start, start + len(words)) for start in starts)

    def take_similar(self, words: str) -> Span | None:
        """A place with the same letters and digits, whatever their case and what lies between."""
        return self._take_first(self._similar(words))

    def occurs(self, words: str) -> bool:
        return any(map(self._is_whole_words, self._similar(words)))

    def _take_first(self, places: Iterable[Span]) -> Span | None:
        return next((s for s in places if self._is_whole_words(s) and self.take(s)), None)

    def _similar(self, words: str) -> Iterator[Span]:
        (letters, offsets), (wanted, _) = self._letters, _letters_of(words)
        for start in _occurrences(wanted, letters):
            yield Span(offsets[start], offsets[start + len(wanted) - 1] + 1)

    def _is_whole_words(self, span: Span) -> bool:
        return not any(
            0 < edge < len(self.text) and self.text[edge - 1 : edge + 1].isalnum()
            for edge in (span.start, span.end)
        )

    @cached_property
    def _letters(self) -> tuple[str, list[int]]:
        return _letters_of(self.text)


def _letters_of(text: str) -> tuple[str, list[int]]:
    offsets = [offset for offset, character in enumerate(text) if character.isalnum()]
    return "".join(text[offset].lower()[0] for offset in offsets), offsets


def _occurrences(part: str, whole: str) -> Iterator[int]:
    start = whole.find(part) if part else -1
    while start >= 0:
        yield start
        start = whole.find(part, start + 1)

"""An essay's text and layout, before any analysis."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from arguscope.errors import AnnotationError

PARAGRAPH_BREAK = "\n\n"
_WORDS = re.compile(r"\S(?:.*\S)?", re.DOTALL)


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A stretch of text, in code points, end excluded."""

    start: int
    end: int

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end:
            raise AnnotationError(
                f"The offsets {self.start}-{self.end} hold no text. "
                "Give a start of 0 or more and an end after it."
            )

    @classmethod
    def of_words(cls, text: str, start: int, end: int) -> "Span | None":
        """That stretch of the text without the white space at its ends, if anything is left."""
        words = _WORDS.search(text, start, end)
        return cls(*words.span()) if words else None

    def __len__(self) -> int:
        return self.end - self.start

    def overlap(self, other: "Span") -> int:
        """How many characters the two spans share."""
        return max(0, min(self.end, other.end) - max(self.start, other.start))


class Located:
    """The base of what points at the text from `start` to `end`."""

    __slots__ = ()
    start: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Text of the file that was not analysed, and why."""

    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class HandIn:
    """What a class set says about an essay, beside its author.

    `pupil` is the same for all drafts of one pupil, and differs between namesakes; it is None if
    the set cannot tell. `draft` counts from 1 in order of time, and `latest` marks the last.
    `attachments` names the pupil's other files. `column` and `name_column` are the headings of a
    table's columns that were read, and `passed_over` those of its other prose. `warnings` are
    doubts that the teacher should see.
    """

    pupil: str | None = None
    draft: int = 1
    latest: bool = True
    attachments: tuple[str, ...] = ()
    column: str | None = None
    name_column: str | None = None
    passed_over: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Essay:
    """The text that all offsets refer to. It holds the title; `paragraphs` leaves that out.

    `prompt` is the assignment that it answers, if that is known. `hand_in` is set in a class set.
    `whole_text` is the document that it was read from, as plain text. Records do not store it.
    """

    text: str
    paragraphs: tuple[Span, ...]
    title: str | None = None
    left_out: tuple[LeftOut, ...] = ()
    source: str | None = None
    author: str | None = None
    prompt: str | None = None
    hand_in: HandIn | None = None
    whole_text: str | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if any(before.end > after.start for before, after in pairwise(self.paragraphs)):
            raise AnnotationError(
                "Paragraphs overlap or are out of order. List them in text order."
            )
        if self.paragraphs and self.paragraphs[-1].end > len(self.text):
            raise AnnotationError(
                f"A paragraph ends at {self.paragraphs[-1].end}, but the text has "
                f"{len(self.text)} characters. Count offsets in code points of this text."
            )

    @classmethod
    def from_paragraphs(cls, paragraphs: Iterable[str], title: str | None = None) -> "Essay":
        """Lay out a title and non-empty paragraphs with a blank line between them."""
        pieces = [title] if title else []
        start = len(title) + len(PARAGRAPH_BREAK) if title else 0
        spans = []
        for paragraph in paragraphs:
            pieces.append(paragraph)
            spans.append(Span(start, start + len(paragraph)))
            start += len(paragraph) + len(PARAGRAPH_BREAK)
        return cls(PARAGRAPH_BREAK.join(pieces), tuple(spans), title or None)

    def quote(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def paragraph_at(self, offset: int) -> int | None:
        """The index of the paragraph that holds this offset, if one does."""
        index = bisect_right(self.paragraphs, offset, key=lambda span: span.start) - 1
        return index if index >= 0 and offset < self.paragraphs[index].end else None

"""Text taken as it is: each non-empty line is a paragraph or the title."""

import re

from arguscope.document import Essay, Span

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_LONGEST_TITLE_WORDS = 30


def verbatim_essay(text: str, source: str | None = None, author: str | None = None) -> Essay:
    """An essay whose offsets refer to `text`, unchanged."""
    lines = [Span(*match.span()) for match in _LINE.finditer(text)]
    title = None
    if _opens_with_title(text, lines):
        title = text[lines[0].start : lines[0].end]
        del lines[0]
    return Essay(text, tuple(lines), title, source=source, author=author)


def _opens_with_title(text: str, lines: list[Span]) -> bool:
    if len(lines) < 2:
        return False
    first = text[lines[0].start : lines[0].end]
    gaps = [len(text[a.end : b.start].splitlines()) for a, b in zip(lines, lines[1:], strict=False)]
    stands_apart = len(gaps) > 1 and gaps[0] > max(gaps[1:])
    words = len(first.split())
    if stands_apart:
        return words <= 2 * _LONGEST_TITLE_WORDS
    return words <= _LONGEST_TITLE_WORDS and not first.endswith((".", ","))

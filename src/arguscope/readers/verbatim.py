"""Text taken as it is: each non-empty line is a paragraph or the title."""

import re
from itertools import pairwise

from arguscope.document import Essay, Span
from arguscope.readers.blocks import Block
from arguscope.readers.layout.letters import is_greeting
from arguscope.readers.layout.titles import may_be_title

_LINE = re.compile(r"[^\s\ufeff](?:[^\r\n]*\S)?")
_LINE_END = re.compile(r"\r\n?|\n")


def verbatim_essay(text: str, source: str | None = None) -> Essay:
    """An essay whose offsets refer to `text`, unchanged."""
    lines = [Span(*match.span()) for match in _LINE.finditer(text)]
    title = _title(text, lines)
    return Essay(text, tuple(lines[1:] if title else lines), title, source=source)


def _title(text: str, lines: list[Span]) -> str | None:
    if len(lines) < 2:
        return None
    first, *following = (text[line.start : line.end] for line in lines)
    gaps = [len(_LINE_END.findall(text, a.end, b.start)) for a, b in pairwise(lines)]
    stands_apart = len(gaps) > 1 and gaps[0] > max(gaps[1:])
    is_title = may_be_title(Block(first, emphasised=stands_apart), following)
    return first if is_title and not is_greeting(first) else None

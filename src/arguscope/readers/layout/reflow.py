"""Lines that a page or an editor wrapped, put back into paragraphs.

A paragraph ends at a wider gap, before an indent, at a change of type, and where the next word
would have fitted on the line. All measures are taken from the document itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import median_low

from arguscope.readers.blocks import Block, Role
from arguscope.readers.layout.cues import BULLET, LIST_MARK, ends_sentence, starts_in_lower_case
from arguscope.readers.layout.hyphens import join_lines


@dataclass(slots=True)
class Line:
    """A line and its place, in any one unit. `baseline` grows down the page."""

    text: str
    left: float
    right: float
    first_word_width: float
    baseline: float
    size: float
    page: int = 0
    bold: bool = False
    role: Role = Role.TEXT


def reflow(lines: Sequence[Line]) -> list[Block]:
    if not lines:
        return []
    setting = _Setting(lines)
    paragraphs = [[lines[0]]]
    for index, line in enumerate(lines[1:], 1):
        after = lines[min(index + 1, len(lines) - 1)]
        if setting.starts_paragraph(paragraphs[-1], line, after):
            paragraphs.append([])
        paragraphs[-1].append(line)
    texts = join_lines([[line.text for line in paragraph] for paragraph in paragraphs])
    return [
        Block(text, part[0].role, setting.is_emphasised(part), all(map(setting.is_centred, part)))
        for text, part in zip(texts, paragraphs, strict=True)
    ]


def body_size(lines: Sequence[Line]) -> float:
    """The size of type in which the median word is set."""
    return median_low(line.size for line in lines for _ in range(1 + len(line.text) // 6))


class _Setting:
    """How this document sets its body text."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._size = body_size(lines)
        self._body = [line for line in lines if not _differ(line.size, self._size)]
        self._column = cache(self._find_column)
        self._all_bold = sum(line.bold for line in lines) > 0.7 * len(lines)
        pairs = [(a, b) for a, b in pairwise(self._body) if _follows(a, b)]
        # Line ends within a sentence show how this document spaces and fills its lines.
        wraps = [
            (a, b)
            for a, b in pairs
            if starts_in_lower_case(b.text) and not ends_sentence(a.text) and self._fill(a, b) > 0.7
        ]
        gaps = [b.baseline - a.baseline for a, b in wraps or pairs]
        self._pitch = median_low(gaps) if gaps else 1.2 * self._size
        fills = sorted(self._fill(a, b) for a, b in wraps) or [0.9]
        self._least_fill = min(fills[len(fills) // 4], 1.0)
        # With lines filled to the brim, any room is telling; a ragged edge needs a margin.
        self._least_fill -= 0.005 if self._least_fill == 1 else 0.08
        self._marks_paragraphs = any(
            ends_sentence(a.text) and (self._has_gap(a, b) or self._is_indented(b, a))
            for (before, a), (again, b) in pairwise(pairs)
            if a is again and self._fill(before, a) > 0.7
        )

    def starts_paragraph(self, paragraph: list[Line], line: Line, after: Line) -> bool:
        last = paragraph[-1]
        fill = self._fill(last, line)
        closed, runs_on = ends_sentence(last.text), starts_in_lower_case(line.text)
        if last.role != line.role or line.role == Role.CELL or _differ(last.size, line.size):
            return True
        if self._has_gap(last, line) or BULLET.match(line.text.lstrip("-–")):
            return True
        if self._is_display(last) and self._is_display(line):
            return fill < 0.7 or last.bold != line.bold
        if last.bold != line.bold and not runs_on and (closed or self.is_emphasised(paragraph)):
            return True
        if self.is_centred(last) and fill < self._least_fill:
            return True
        in_list = LIST_MARK.match(paragraph[0].text)
        if LIST_MARK.match(line.text) and (closed or in_list or last.text.endswith(":")):
            return True
        hangs = in_list and len(paragraph) == 1
        if self._is_indented(line, last) and not hangs:
            return closed or not runs_on or fill < self._least_fill or after.left < line.left
        if self._is_indented(last, line) and len(paragraph) > 1 and closed:
            return True
        if self._marks_paragraphs and _follows(last, line):
            return fill < min(0.75, self._least_fill)
        return fill < (self._least_fill if closed or not runs_on else self._least_fill - 0.1)

    def is_emphasised(self, paragraph: list[Line]) -> bool:
        return all(
            line.size > 1.08 * self._size or (line.bold and not self._all_bold)
            for line in paragraph
        )

    def is_centred(self, line: Line) -> bool:
        left, right = self._column(None)
        before, after = line.left - left, right - line.right
        return min(before, after) > self._size and abs(before - after) < 2 * self._size

    def _is_display(self, line: Line) -> bool:
        return line.size > 1.08 * self._size or (line.bold and self.is_centred(line))

    def _has_gap(self, upper: Line, lower: Line) -> bool:
        scale = upper.size / self._size
        usual = max(self._pitch * scale, 1.3 * upper.size) if scale > 1.08 else self._pitch
        return _follows(upper, lower) and lower.baseline - upper.baseline > usual + 0.2 * upper.size

    def _is_indented(self, line: Line, other: Line) -> bool:
        """Whether `line` starts further in than `other`, each within its own column."""
        shift = line.left - other.left
        if abs(shift) > 8 * self._size and (line.left > other.right or other.left > line.right):
            shift -= self._column(round(line.left))[0] - self._column(round(other.left))[0]
        return shift > 0.6 * self._size

    def _fill(self, line: Line, following: Line) -> float:
        """How full the line would be with the next word on it; above 1, that did not fit."""
        left, right = self._column(round(line.left))
        start = line.left if self.is_centred(line) and line.left - left > 4 * self._size else left
        return (line.right + following.first_word_width - start) / max(right - left, self._size)

    def _find_column(self, left: int | None) -> tuple[float, float]:
        """The edges of the body text that starts near `left`, or else of all body text."""
        near = [ln for ln in self._body if left is None or abs(ln.left - left) < 5 * self._size]
        if sum(len(line.text) > 25 for line in near) < 4:
            near = self._body
        rights = sorted(line.right for line in near)
        return min(line.left for line in near), rights[-1 - len(rights) // 25]


def _follows(upper: Line, lower: Line) -> bool:
    """Whether the second line lies below the first, and not in the next column or page."""
    return upper.page == lower.page and lower.baseline > upper.baseline


def _differ(size: float, other: float) -> bool:
    return abs(size - other) > 0.07 * max(size, other)

"""What a PDF page holds beside the essay: headers, page numbers, footnotes, table rows."""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median_low

from arguscope.readers.blocks import Role
from arguscope.readers.layout.cues import LIST_MARK, PAGE_NUMBER, ends_sentence
from arguscope.readers.layout.reflow import Line, body_size
from arguscope.readers.pdf.lines import Page

_ROWS_AT_AN_EDGE = 3
# In points. Word processors put headers and footers within the usual margin of an inch.
_MARGIN = 64
_NOTE_START = re.compile(r"\[?\d{1,3}[\s.)\]A-Z]|[*†‡¹²³⁴-⁹]")
_NUMBERED_HEADER = re.compile(r"Running head:|.*\D \d{1,3}$|.*\bPage \d")


def mark_page_furniture(pages: list[Page]) -> None:
    lines = [line for page in pages for line in page.lines]
    size = body_size(lines)
    gaps = [b.baseline - a.baseline for a, b in pairwise(lines) if b.baseline > a.baseline + 1]
    pitch = median_low(gaps) if gaps else size
    # A document with narrow margins at the sides has them at the top and bottom too.
    margin = min(_MARGIN, *(line.left for line in lines))
    _mark_repeated(pages)
    for page in pages:
        _mark_edges(page, size, pitch, margin)
        _mark_footnotes(page, size)
    _mark_table_rows(lines)


def _rows(page: Page) -> list[Line]:
    """The page's lines that are not yet set aside, from the top down."""
    lines = (line for line in page.lines if line.role in (Role.TEXT, Role.FOOTNOTE))
    return sorted(lines, key=lambda line: line.baseline)


def _mark_repeated(pages: list[Page]) -> None:
    """Running headers recur in the same place, with only their numbers changed."""
    places: defaultdict[tuple[str, int], list[Line]] = defaultdict(list)
    for page in pages:
        rows = _rows(page)
        for index, line in enumerate(rows):
            outermost = index < _ROWS_AT_AN_EDGE or index >= len(rows) - _ROWS_AT_AN_EDGE
            if outermost and not 0.12 < line.baseline / max(page.height, 1) < 0.88:
                places[re.sub(r"\d+", "0", line.text), round(line.baseline / 4)].append(line)
    for (text, _), lines in places.items():
        recurs = len({line.page for line in lines}) >= max(2, len(pages) // 3)
        if recurs and not (lines[0].role == Role.FOOTNOTE or text.lower().endswith("ibid.")):
            for line in lines:
                line.role = Role.PAGE_NUMBER if PAGE_NUMBER.fullmatch(text) else Role.MARGIN


def _mark_edges(page: Page, size: float, pitch: float, margin: float) -> None:
    """A header or footer that does not recur, as on an only page, lies apart in the margin."""
    rows = [line for line in _rows(page) if line.role == Role.TEXT]
    for from_top in (True, False):
        inward = rows if from_top else rows[::-1]
        for line in inward[:_ROWS_AT_AN_EDGE]:
            inner = next((ln for ln in inward if _distance(ln, line, from_top) > size / 2), None)
            if inner is None or line.role != Role.TEXT:
                break
            depth = line.baseline if from_top else page.height - line.baseline + line.size / 2
            gap = _distance(inner, line, from_top)
            if PAGE_NUMBER.fullmatch(line.text) and (depth < 1.5 * _MARGIN or gap > 2 * pitch):
                line.role = Role.PAGE_NUMBER
            elif depth < _MARGIN and _is_running(
                line, size, gap, pitch, depth < margin < depth + gap - size / 2, from_top
            ):
                line.role = Role.MARGIN
            else:
                break


def _distance(inner: Line, outer: Line, from_top: bool) -> float:
    return (inner.baseline - outer.baseline) * (1 if from_top else -1)


def _is_running(
    line: Line, size: float, gap: float, pitch: float, outside: bool, top: bool
) -> bool:
    """With narrow margins, a title or a line of the essay lies as far out as a header does."""
    if line.size > 1.08 * size or (not top and _NOTE_START.match(line.text) and line.size < size):
        return False
    lines_apart = gap / pitch
    if _NUMBERED_HEADER.match(line.text) and len(line.text.split()) <= 10 and lines_apart > 1.05:
        return True
    if line.size < 0.93 * size:
        # A browser's small print stands closer to the text than double-spaced lines do.
        return lines_apart > 1.2 or (line.size < 0.8 * size and gap > 1.6 * line.size)
    if ends_sentence(line.text) or len(line.text.split()) > 10:
        return False
    return (outside and lines_apart > 0.95 and not line.bold) if top else lines_apart > 2.5


def _mark_footnotes(page: Page, size: float) -> None:
    """Notes close a page, in smaller type or behind raised numbers."""
    rows = _rows(page)
    raised = [index for index, line in enumerate(rows) if line.role == Role.FOOTNOTE]
    small = len(rows)
    while small and rows[small - 1].size < 0.93 * size:
        small -= 1
    numbered = [i for i in range(small, len(rows)) if small and _NOTE_START.match(rows[i].text)]
    # Where the notes are in the body's size, only a gap tells them from a raised mark in prose.
    apart = [i for i in raised if i and rows[i].baseline - rows[i - 1].baseline > 2.5 * size]
    start = min(numbered + apart, default=len(rows))
    for index, line in enumerate(rows):
        line.role = Role.FOOTNOTE if index >= start else Role.TEXT


def _mark_table_rows(lines: list[Line]) -> None:
    """PDFium gives a row's cells as one line, which is wide for its few characters."""
    text = [line for line in lines if line.role == Role.TEXT]
    if not text:
        return
    usual = median_low(_spread(line) for line in text for _ in range(1 + len(line.text) // 20))
    sparse = [_spread(line) > 1.5 * usual and " " in line.text for line in text]
    for index, line in enumerate(text):
        beside_another = any(sparse[max(index - 1, 0) : index] + sparse[index + 1 : index + 2])
        is_prose = ends_sentence(line.text) or LIST_MARK.match(line.text) or line.text.isupper()
        if sparse[index] and beside_another and not is_prose:
            line.role = Role.CELL


def _spread(line: Line) -> float:
    return (line.right - line.left) / (line.size * max(len(line.text), 1))

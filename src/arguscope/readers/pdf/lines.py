"""A PDF page's lines and their places."""

import re
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

import pypdfium2 as pdfium

from arguscope.readers.blocks import Block, Role
from arguscope.readers.characters import after_drop_cap
from arguscope.readers.layout.reflow import Line
from arguscope.readers.limits import Limits
from arguscope.readers.pdf.drawing import Drawing
from arguscope.readers.pdf.glyphs import Glyph, Glyphs
from arguscope.readers.pdf.words import Words, is_beside_drop_cap
from arguscope.text import from_utf16_units

# PDFium puts one of these in place of a hyphen that ends a line, and no line break after it.
_LINE_END_HYPHENS = "\ufffe\x02"
_PIECE = re.compile(rf"\S(?:[^\r\n{_LINE_END_HYPHENS}]*[^\s])?")
_WORD = re.compile(r"\S+")
# A raised number after one of these marks a note; after "m" or "10" it is a power.
_ENDS_WORD = re.compile(r"(?:[^\W\d]{3}|[.,;:?!\"”’)])$")


@dataclass(frozen=True, slots=True)
class Page:
    """A page's lines. Distances are in points, with the page turned so that they are upright."""

    number: int
    height: float
    lines: list[Line]
    has_picture: bool
    set_aside: list[Block]


def read_page(page: pdfium.PdfPage, number: int, limits: Limits) -> Page:
    with closing(page.get_textpage()) as text_page:
        glyphs = Glyphs(text_page, page.get_bbox())
        limits.check_whole_text(glyphs.text)
        drawing = Drawing(page)
        words = Words(glyphs, drawing)
        characters = _Characters(glyphs, words.text)
        lines = characters.lines(number)
        for letter, glyph in words.drop_caps:
            _put_back(letter, glyph, lines)
    return Page(number, characters.height, lines, drawing.has_picture, words.set_aside)


def _put_back(letter: str, cap: Glyph, lines: list[Line]) -> None:
    """Start the first line beside a drop cap with its letter, and take away the lines' indent."""
    beside = [line for line in lines if is_beside_drop_cap(cap, line.left, line.baseline)]
    for number, line in enumerate(sorted(beside, key=lambda line: line.baseline)):
        line.left = cap.left
        if number == 0:
            line.text = after_drop_cap(letter, line.text)


class _Characters:
    def __init__(self, glyphs: Glyphs, text: str) -> None:
        self._glyphs, self._glyph, self.text = glyphs, glyphs.__getitem__, text
        self._box = glyphs.box
        self.height = self._box[3] - self._box[1]

    def lines(self, page_number: int) -> list[Line]:
        spans = self._line_spans()
        angles: Counter[int] = Counter()
        for start, end in spans:
            angles[self._glyph(start).angle] += end - start
        upright = max(angles, key=lambda angle: angles[angle], default=0)
        if upright % 180:
            self.height = self._box[2] - self._box[0]
        return [self._line(start, end, page_number, upright) for start, end in spans]

    def _line_spans(self) -> list[tuple[int, int]]:
        """PDFium also breaks at a raised or lowered character; such pieces are one line."""
        spans: list[tuple[int, int]] = []
        for piece in _PIECE.finditer(self.text):
            start, end = piece.span()
            if spans:
                last, first = self._glyph(spans[-1][1] - 1), self._glyph(start)
                size = max(last.size, first.size)
                level = abs(first.baseline - last.baseline) < 0.75 * size
                if level and -size < first.left - last.right < 2 * size:
                    start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def _line(self, start: int, end: int, page_number: int, upright: int) -> Line:
        words = [word.span() for word in _WORD.finditer(self.text, start, end)]
        samples = (words[0][1] - 1, words[len(words) // 2][0], words[-1][0])
        first, last = self._glyph(start), self._glyph(end - 1)
        typical = sorted(map(self._glyph, samples), key=lambda glyph: glyph.size)[1]
        first_word = self._glyph(samples[0]).right - first.left + 0.25 * typical.size
        text = self._without_note_marks(start, end, typical)
        line = Line(text, first.left, last.right, first_word, typical.baseline, typical.size)
        line.page, line.bold = page_number, all(map(self._glyphs.is_bold, samples))
        if abs(first.angle - upright) > 5:
            line.role = Role.MARGIN
        elif self.text[start].isdigit() and _is_raised(first, last) and len(words) > 1:
            line.role = Role.FOOTNOTE
        return line

    def _without_note_marks(self, start: int, end: int, typical: Glyph) -> str:
        pieces, position = [], start
        line = self.text[start:end]
        for digits in re.finditer(r"\d{1,3}", line):
            before = line[: digits.start()].rstrip()
            is_numerator = line[digits.end() :].lstrip().startswith(("/", "⁄"))
            is_mark = _ENDS_WORD.search(before[-3:]) and not is_numerator
            if is_mark and _is_raised(self._glyph(start + digits.start()), typical):
                pieces.append(self.text[position : start + len(before)])
                position = start + digits.end()
        text = "".join(pieces) + self.text[position:end]
        text = re.sub(r"(?<=\d)(?:\r\n)?([/⁄])(?:\r\n)?(?=\d)", r"\1", text)
        text = re.sub(r"\r\n(?=[.,;:)]|(?:st|nd|rd|th)\b)", "", text).replace("\r\n", " ")
        return from_utf16_units(re.sub(" +", " ", re.sub(f"[{_LINE_END_HYPHENS}]", "-", text)))


def _is_raised(glyph: Glyph, beside: Glyph) -> bool:
    return glyph.size < 0.9 * beside.size and glyph.baseline < beside.baseline - 0.15 * beside.size

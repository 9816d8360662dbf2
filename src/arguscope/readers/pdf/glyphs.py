"""A PDF page's characters, with their places and their type."""

import ctypes
import math
import re
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx|-medi", re.IGNORECASE)


class Glyph(NamedTuple):
    """A character's place, in points, with the page turned so that it is upright."""

    left: float
    right: float
    baseline: float
    size: float
    angle: int


class Glyphs:
    """The page's `text`, in which an index is also that of a glyph."""

    def __init__(self, text_page: pdfium.PdfTextPage, box: tuple[float, ...]) -> None:
        self.page, self.box = text_page.raw, box
        count = text_page.count_chars()
        self.text: str = text_page.get_text_range(errors="replace") if count else ""
        if len(self.text) != count:
            # The quick way drops or merges characters here, and an index must mean the same.
            codes = (raw.FPDFText_GetUnicode(self.page, index) for index in range(count))
            self.text = "".join(chr(code if 0 < code < 0x110000 else 0xFFFD) for code in codes)
        self._known: dict[int, Glyph] = {}

    def __getitem__(self, index: int) -> Glyph:
        if index not in self._known:
            self._known[index] = self._glyph(index)
        return self._known[index]

    def _glyph(self, index: int) -> Glyph:
        matrix, box = raw.FS_MATRIX(), raw.FS_RECTF()
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(self.page, index, matrix)
        raw.FPDFText_GetLooseCharBox(self.page, index, box)
        raw.FPDFText_GetCharOrigin(self.page, index, x, y)
        # Many writers set type of size 1 and scale it with the matrix.
        size = abs(raw.FPDFText_GetFontSize(self.page, index)) * math.hypot(matrix.c, matrix.d)
        angle = math.degrees(math.atan2(matrix.b, matrix.a))
        left, bottom, right, top = self.box
        if not math.isfinite(size + angle + x.value + y.value + box.left + box.right + box.top):
            return Glyph(0, 0, 0, 1, 0)
        places = (
            (x.value - left, box.right - left, top - y.value),
            (y.value - bottom, box.top - bottom, x.value - left),
            (right - x.value, right - box.left, y.value - bottom),
            (top - y.value, top - box.bottom, right - x.value),
        )
        return Glyph(*places[round(angle / 90) % 4], max(round(size, 1), 0.1), round(angle))

    def font(self, index: int) -> bytes:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self.page, index, name, len(name), None)
        return name.value

    def is_bold(self, index: int) -> bool:
        return _BOLD_FONT.search(self.font(index)) is not None

"""What a PDF page paints beside its text: pictures, dark grounds and thin rules."""

import ctypes
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from arguscope.readers.characters import shows_white

# In points. A line through words is thinner than this.
_MAX_RULE_HEIGHT = 3
_MAX_SHAPES = 500


class Box(NamedTuple):
    """A rectangle, measured from the page's top left corner, as upright glyphs are."""

    left: float
    top: float
    right: float
    bottom: float


class Drawing:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.has_picture = False
        self.grounds: list[Box] = []
        self.rules: list[Box] = []
        self._left, _, _, self._top = page.get_bbox()
        for index in range(raw.FPDFPage_CountObjects(page.raw)):
            shape = raw.FPDFPage_GetObject(page.raw, index)
            if raw.FPDFPageObj_GetType(shape) != raw.FPDF_PAGEOBJ_TEXT:
                self._add(shape, self._box_of(shape), depth=0)
        del self.grounds[_MAX_SHAPES:], self.rules[_MAX_SHAPES:]

    def _add(self, shape: Any, box: Box, depth: int) -> None:
        """A shape within a form is given the whole form's box, as it has measures of its own."""
        kind = raw.FPDFPageObj_GetType(shape)
        self.has_picture |= kind == raw.FPDF_PAGEOBJ_IMAGE
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < 3:
            for index in range(raw.FPDFFormObj_CountObjects(shape)):
                self._add(raw.FPDFFormObj_GetObject(shape, index), box, depth + 1)
        elif kind == raw.FPDF_PAGEOBJ_PATH and box.bottom - box.top < _MAX_RULE_HEIGHT:
            self.rules.append(box)
        elif kind in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING) or (
            kind == raw.FPDF_PAGEOBJ_PATH and _is_filled(shape) and shows_white(fill_of(shape))
        ):
            self.grounds.append(box)

    def _box_of(self, shape: Any) -> Box:
        left, bottom, right, top = sides = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(shape, *sides)
        x, y = self._left, self._top
        return Box(left.value - x, y - top.value, right.value - x, y - bottom.value)


def fill_of(shape: Any) -> str:
    """The colour of a path or a text, in hexadecimal, or "transparent"."""
    *parts, alpha = channels = [ctypes.c_uint() for _ in range(4)]
    if not raw.FPDFPageObj_GetFillColor(shape, *channels):
        return "000000"
    return "".join(f"{part.value:02x}" for part in parts) if alpha.value else "transparent"


def _is_filled(path: Any) -> bool:
    mode, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, mode, stroked)
    return bool(mode.value != raw.FPDF_FILLMODE_NONE)

"""A PDF page's words, without those that are not the essay's.

PDFium puts whatever stands at one height into one line, so they are blanked out before the
lines are made.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median_low

from pypdfium2 import raw

from arguscope.readers.blocks import Block, Role
from arguscope.readers.characters import in_font, is_white
from arguscope.readers.pdf.drawing import Drawing, fill_of
from arguscope.readers.pdf.glyphs import Glyph, Glyphs
from arguscope.text import from_utf16_units

_WORD = re.compile(r"\S+")
_BALLOON = re.compile(r"\w+ \[\w{1,12}\]:|(?:Formatted|Deleted): ")
_SYMBOL_FONT = re.compile(rb"(?i)symbol|wingdings")
# In points: a number this near the edge is outside the usual margin of an inch.
_MARGIN = 66


class Words:
    """A page's `text`, with spaces in place of what is `set_aside` and of `drop_caps`."""

    def __init__(self, glyphs: Glyphs, drawing: Drawing) -> None:
        self._glyphs, self._drawing = glyphs, drawing
        self._characters = list(glyphs.text)
        self.set_aside: list[Block] = []
        self.drop_caps: list[tuple[str, Glyph]] = []
        for role, find in (
            (Role.HIDDEN, self._hidden),
            (Role.COMMENT, self._margin_comments),
            (Role.STRUCK, self._struck),
            (Role.LINE_NUMBER, self._line_numbers),
        ):
            if words := self._words():
                self._blank_out(list(find(words)), role)
        self._take_drop_caps(self._words())
        self._mend_signs()

    @property
    def text(self) -> str:
        return "".join(self._characters)

    def _words(self) -> list[range]:
        return [range(*word.span()) for word in _WORD.finditer(self.text)]

    def _text_of(self, word: Iterable[int]) -> str:
        return "".join(self._characters[index] for index in word)

    def _blank_out(self, words: list[Iterable[int]], role: Role) -> None:
        found = [indexes for word in words if (indexes := list(word))]
        if found:
            self.set_aside.append(
                Block(from_utf16_units(" ".join(map(self._text_of, found))), role)
            )
        for index in (index for word in found for index in word):
            self._characters[index] = " "

    def _hidden(self, words: list[range]) -> Iterator[Iterable[int]]:
        # OCR lays its words unseen over the scan, and they are all the text that there is.
        unpainted = sum(self._is_unpainted(word[0]) for word in words)
        is_ocr = self._drawing.has_picture and unpainted > len(words) / 2

        def is_hidden(index: int) -> bool:
            if self._is_unpainted(index):
                return not is_ocr
            return self._is_off_the_page(index) or (not is_ocr and self._is_white_on_white(index))

        for word in words:
            if is_hidden(word[0]) or is_hidden(word[-1]):
                yield filter(is_hidden, word)

    def _is_unpainted(self, index: int) -> bool:
        shape = raw.FPDFText_GetTextObject(self._glyphs.page, index)
        return bool(raw.FPDFTextObj_GetTextRenderMode(shape) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)

    def _is_off_the_page(self, index: int) -> bool:
        """Whether its line starts off the page. One that only runs over the edge is the essay's."""
        left, bottom, right, top = self._glyphs.box
        glyph = self._glyphs[index]
        width, height = (
            (top - bottom, right - left) if glyph.angle % 180 else (right - left, top - bottom)
        )
        if not -glyph.size < glyph.baseline < height + glyph.size or glyph.right < 0:
            return True
        if glyph.left < width:
            return False
        # It runs over if it follows closely on the word before.
        before = index - 2
        while before >= 0 and self._glyphs.text[before] not in "\r\n":
            if self._glyphs[before].left < width:
                return self._glyphs[before].right < width - 2 * glyph.size
            before -= 1
        return True

    def _is_white_on_white(self, index: int) -> bool:
        shape = raw.FPDFText_GetTextObject(self._glyphs.page, index)
        colour = fill_of(shape)
        if not (is_white(colour) or colour == "transparent"):
            return False
        glyph = self._glyphs[index]
        outlined = raw.FPDFTextObj_GetTextRenderMode(shape) == raw.FPDF_TEXTRENDERMODE_STROKE
        return not outlined and not any(
            glyph.angle
            or (
                box.left <= glyph.right
                and glyph.left <= box.right
                and box.top <= glyph.baseline <= box.bottom + 2
            )
            for box in self._drawing.grounds
        )

    def _margin_comments(self, words: list[range]) -> Iterable[range]:
        """Word labels its balloons. LibreOffice's are told by small type beside the text."""
        glyphs = self._glyphs
        left, bottom, right, top = glyphs.box
        middle = 0.55 * (right - left)
        starts = {word[0] for word in words}
        edges = [
            glyphs[label.start()].left - 2
            for label in _BALLOON.finditer(self.text)
            if label.start() in starts and glyphs[label.start()].left > middle
        ]
        size = self._body_size(words)
        small = [word for word in words if glyphs[word[0]].size < 0.85 * size]
        within = [w for w in small if 0.1 < glyphs[w[0]].baseline / max(top - bottom, 1) < 0.9]
        beside = [word for word in within if glyphs[word[0]].left > middle]
        body_edge = max(glyphs[w[-1]].right for w in words if glyphs[w[0]].size >= 0.85 * size)
        rows = {round(glyphs[w[0]].baseline) for w in small if glyphs[w[0]].left <= middle}
        beside = [w for w in beside if round(glyphs[w[0]].baseline) not in rows]
        if len([word for word in beside if glyphs[word[0]].left > body_edge + size]) > 2:
            edges.append(max(body_edge + size / 2, middle))
        # A balloon has clear space to its left; "Smith [3]: ..." within a line has not.
        for edge in sorted(edges):
            if not any(
                glyphs[w[0]].left < edge and glyphs[w[-1]].right > edge - size / 2 for w in words
            ):
                return [word for word in words if glyphs[word[0]].left >= edge]
        return []

    def _struck(self, words: list[range]) -> Iterator[Iterable[int]]:
        rows: defaultdict[tuple[float, float], list[range]] = defaultdict(list)
        for word in words if self._drawing.rules else ():
            if not (glyph := self._glyphs[word[0]]).angle:
                rows[round(glyph.baseline, 1), glyph.size].append(word)
        for (baseline, size), row in rows.items():
            start = min(self._glyphs[word[0]].left for word in row) - size
            end = max(self._glyphs[word[-1]].right for word in row) + size
            # The lines of ruled paper run on past the words.
            through = [
                rule
                for rule in self._drawing.rules
                if 0.15 * size < baseline - (rule.top + rule.bottom) / 2 < 0.5 * size
                and start < rule.left < rule.right < end
            ]
            for word in row if through else ():
                middles = ((i, (self._glyphs[i].left + self._glyphs[i].right) / 2) for i in word)
                yield [i for i, x in middles if any(rule.left < x < rule.right for rule in through)]

    def _line_numbers(self, words: list[range]) -> list[range]:
        """Numbers that count up, to the left of all the text."""
        glyphs = self._glyphs
        height = glyphs.box[3] - glyphs.box[1]
        numbers = [word for word in words if re.fullmatch("[0-9]{1,4}", self._text_of(word))]
        prose = (glyphs[word[0]] for word in words if self._characters[word[0]].isalpha())
        edge = min((g.left for g in prose if 0.07 < g.baseline / max(height, 1) < 0.93), default=0)
        outside = [w for w in numbers if glyphs[w[-1]].right < edge - glyphs[w[0]].size / 3]
        outside.sort(key=lambda word: glyphs[word[0]].baseline)
        steps = {b - a for a, b in pairwise(int(self._text_of(word)) for word in outside)}
        in_margin = all(glyphs[word[-1]].right < _MARGIN for word in outside)
        return outside if steps <= {1, 2, 3, 5, 10} and (len(outside) > 2 or in_margin) else []

    def _take_drop_caps(self, words: list[range]) -> None:
        size = self._body_size(words) if words else 0
        glyphs = self._glyphs
        for word in words:
            if (cap := glyphs[word[0]]).size < 1.7 * size:
                continue
            large = [index for index in word if glyphs[index].size == cap.size]
            letter = self._text_of(large)
            if not re.fullmatch(r"\W?[A-Z]", letter):
                continue
            cap = cap._replace(right=glyphs[large[-1]].right)
            starts = (glyphs[i] for i in (*word[len(large) :][:1], *(other[0] for other in words)))
            if any(
                g.size < 1.2 * size and is_beside_drop_cap(cap, g.left, g.baseline) for g in starts
            ):
                self.drop_caps.append((letter, cap))
                for index in large:
                    self._characters[index] = " "

    def _mend_signs(self) -> None:
        """Give the signs of symbol fonts their meaning, and a stacked fraction its stroke."""
        text, glyphs = self.text, self._glyphs
        for sign in re.finditer("[\uf020-\uf0ff]", text):
            if font := _SYMBOL_FONT.search(glyphs.font(sign.start())):
                self._characters[sign.start()] = in_font(sign[0], font[0].decode())
        for found in re.finditer(r"(\d{1,4})(\s+)(?=(\d{1,4}))", text):
            above, below = glyphs[found.end(1) - 1], glyphs[found.end(3) - 1]
            if any(
                above.baseline
                < (rule.top + rule.bottom) / 2
                < below.baseline
                < above.baseline + 2 * above.size
                and rule.left < min(above.right, below.right)
                and max(above.left, below.left) < rule.right < rule.left + 3 * above.size
                for rule in self._drawing.rules
            ):
                start, end = found.span(2)
                self._characters[start:end] = "/".ljust(end - start, "\u200b")

    def _body_size(self, words: list[range]) -> float:
        return median_low(self._glyphs[word[0]].size for word in words)


def is_beside_drop_cap(cap: Glyph, left: float, baseline: float) -> bool:
    is_level = cap.baseline - 0.8 * cap.size < baseline < cap.baseline + 0.2 * cap.size
    return is_level and -0.2 * cap.size < left - cap.right < 0.5 * cap.size

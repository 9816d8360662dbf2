"""Rich Text Format, read here because libraries that strip it keep deleted and hidden text."""

import codecs
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace

from arguscope.errors import InputError
from arguscope.readers.blocks import Block, Pieces, Role, nested_role, role_of_style
from arguscope.readers.characters import in_font, is_white, raised, shows_white
from arguscope.readers.limits import Limits
from arguscope.text import decode_declared, from_utf16_units

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?|(?P<bytes>(?:\\'[0-9a-fA-F]{2})+)"
    r"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}]+)",
    re.DOTALL,
)
_STYLE = re.compile(r"\{\\s(\d{1,5})\\[^{};]{0,2000}? ([A-Za-z][\w ]{0,40});\}")
_FONT = re.compile(
    r"\\f(\d{1,9})(?:\\f[a-z]+ ?\d* ?){0,3}?\\fcharset(\d{1,3})"
    r"(?:\\\w+|\{[^{}]{0,99}\}){0,5} ?([\w ]{0,40})"
)
_COLOUR_TABLE = re.compile(r"\\colortbl([^}]*)")
_COLOUR = re.compile(r"\\red(\d{1,3})\\green(\d{1,3})\\blue(\d{1,3})")
# A font's character set is a code page, which goes before the document's.
_CHARACTER_SETS = {
    0: "cp1252",
    77: "mac-roman",
    128: "cp932",
    129: "cp949",
    134: "cp936",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
    163: "cp1258",
    177: "cp1255",
    178: "cp1256",
    186: "cp1257",
    204: "cp1251",
    222: "cp874",
    238: "cp1250",
    2: "latin-1",
}
_DOCUMENT_ENCODINGS = {"mac": "mac-roman", "pc": "cp437", "pca": "cp850"}
_SKIPPED = re.compile(
    "(font|color|rev|file)tbl|stylesheet|info|pict|nonshppict|objdata|fldinst|listtext|pntext"
    "|list(override)?table|annotation|sp|shprslt|xe|tc|mmathPict|m[a-zA-Z]+Pr"
)
_SYMBOL_FIELD = re.compile(
    r'\{\\field\s*\{\\\*\\fldinst[^{}]{0,9}\{?[^{}]{0,300}?SYMBOL (\d{2,3}) \\\\f "(\w+)"[^{}]*\}+'
)
_DESTINATIONS = {
    **{f"{edge}{page}": Role.MARGIN for edge in ("header", "footer") for page in ("", *"lrf")},
    "footnote": Role.FOOTNOTE,
    "shptxt": Role.BOX,
    "dptxbxtext": Role.BOX,
}
# Groups marked as optional that may still hold text.
_READ_THOUGH_OPTIONAL = {"shpinst", "do", "moMath", "moMathPara", *_DESTINATIONS}
_PARAGRAPH_ENDS = {"par", "cell", "nestcell", "sect", "page", "\n", "\r"}
_CHARACTERS = {
    **{character: character for character in "\\{}"},
    **dict.fromkeys(("~", "emspace", "enspace", "qmspace"), " "),
    "_": "-",
    "line": "\n",
    "tab": "\t",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "mden": "/",
    "mrad": "√",
}
# Control words that switch a kind of formatting on, or with a 0 off.
_SWITCHES = {
    "b": "bold",
    "v": "hidden",
    "deleted": "deleted",
    "mvf": "deleted",
    "strike": "struck",
    "striked": "struck",
    "super": "raised",
    "msup": "raised",
}
_BACKGROUNDS = re.compile(r"\\(?:highlight|cb|cbpat|chcbpat|clcbpat)(\d{1,5})")


def read_rtf(data: bytes, limits: Limits) -> list[Block]:
    text = data.decode("latin-1")  # One character a byte, as pictures are measured in bytes.
    limits.check_markup(sum(map(text.count, "\\{}")))
    text = _SYMBOL_FIELD.sub(_symbol_as_text, text)
    reader = _Reader(text)
    position = text.index("{")
    while token := _TOKEN.match(text, position):
        position = token.end()
        if token["word"] == "bin":
            position += max(0, int(token["number"] or 0))
        reader.take(token)
        if reader.finished:
            if "\\par" in text[position:]:
                break
            return reader.blocks
    raise InputError("The RTF document is damaged or incomplete. Save or download it again.")


def _symbol_as_text(field: re.Match[str]) -> str:
    """Word saves an inserted symbol as a field whose result is empty."""
    sign = in_font(chr(int(field[1])), field[2])
    return f"{{\\uc0\\u{ord(sign)} }}{field[0]}" if ord(sign) < 0x10000 else field[0]


def _white_colours(text: str) -> set[int]:
    """The numbers of the colours that cannot be seen. None, if anything has a dark ground."""
    table = _COLOUR_TABLE.search(text)
    found = map(_COLOUR.search, table[1].split(";") if table else ())
    colours = ["".join(f"{int(part):02x}" for part in c.groups()) if c else "" for c in found]
    grounds = set(map(int, _BACKGROUNDS.findall(text)))
    if "\\background" in text or any(shows_white(c) for n, c in enumerate(colours) if n in grounds):
        return set()
    return {number for number, colour in enumerate(colours) if is_white(colour)}


@dataclass(slots=True)
class _Group:
    """The formatting in force, which a closing brace undoes."""

    destination: Role = Role.TEXT
    role: Role | None = None
    skipped: bool = False
    switches: frozenset[str] = frozenset()
    centred: bool = False
    font: int | None = None
    fallback_length: int = 1

    def switch(self, name: str, on: object) -> None:
        self.switches = self.switches | {name} if on else self.switches - {name}


class _Reader:
    def __init__(self, text: str) -> None:
        self.blocks: list[Block] = []
        self.finished = False
        self._style_names = {int(number): name for number, name in _STYLE.findall(text)}
        self._fonts = {
            int(font): (_CHARACTER_SETS.get(int(number)), name)
            for font, number, name in _FONT.findall(text)
        }
        self._white = _white_colours(text)
        self._groups = [_Group()]
        self._pieces: defaultdict[Role, Pieces] = defaultdict(Pieces)
        self._encoding = "cp1252"
        self._default_font = -1
        self._optional = False
        self._fallback_left = 0
        # A character of two bytes may be half an escape and half a letter.
        self._bytes = bytearray()

    def take(self, token: re.Match[str]) -> None:
        group = self._groups[-1]
        if token["text"] or token["bytes"]:
            if not group.skipped:
                self._take_bytes(token)
            return
        self._write_bytes()
        if token["brace"] == "{":
            self._groups.append(replace(group))
        elif token["brace"]:
            self._close_group()
        elif not group.skipped:
            self._obey(token["word"] or token["symbol"], int(token["number"] or 1), group)

    def _take_bytes(self, token: re.Match[str]) -> None:
        """Each \\u character is followed by a stand-in for old readers, which is skipped."""
        if token["bytes"]:
            data = bytes.fromhex(token["bytes"].replace("\\'", ""))
        else:
            data = token["text"].encode("latin-1").translate(None, b"\r\n")
        self._bytes += data[self._fallback_left :]
        self._fallback_left = max(0, self._fallback_left - len(data))

    def _write_bytes(self) -> None:
        if self._bytes:
            font = self._groups[-1].font
            encoding, name = self._fonts.get(
                self._default_font if font is None else font, (None, "")
            )
            text = decode_declared(bytes(self._bytes), encoding or self._encoding)
            self._bytes.clear()
            self._write(in_font(text, name))

    def _obey(self, word: str, number: int, group: _Group) -> None:
        optional, self._optional = self._optional, word == "*"
        if _SKIPPED.fullmatch(word) or (optional and word not in _READ_THOUGH_OPTIONAL):
            group.skipped = True
        elif word in _DESTINATIONS:
            group.destination = _DESTINATIONS[word]
        elif word in _PARAGRAPH_ENDS:
            if word != "par" or "deleted" not in group.switches:
                self._end_paragraph(group)
        elif word in _CHARACTERS and self._fallback_left:
            self._fallback_left -= 1
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word == "u":
            sign = chr(number % 0x10000)
            _, font = self._fonts.get(group.font or 0, (None, ""))
            self._write(in_font(sign, font) if sign >= "\uf000" else sign)
            self._fallback_left = group.fallback_length
        elif word == "ansicpg":
            with suppress(LookupError):
                self._encoding = codecs.lookup(
                    "mac-roman" if number == 10000 else f"cp{number}"
                ).name
        elif word in _DOCUMENT_ENCODINGS:
            self._encoding = _DOCUMENT_ENCODINGS[word]
        else:
            self._format(word, number, group)

    def _format(self, word: str, number: int, group: _Group) -> None:
        match word:
            case "pard":
                group.role, group.centred = None, False
            case "plain":
                group.switches, group.font = frozenset(), None
            case "f":
                group.font = number
            case "deff":
                self._default_font = number
            case "s":
                group.role = role_of_style(self._style_names.get(number, "")) or group.role
            case "intbl":
                group.role = group.role or Role.CELL
            case "ls" if number:
                group.role = group.role or Role.ITEM
            case "qc" | "ql" | "qj" | "qr":
                group.centred = word == "qc"
            case "cf":
                group.switch("white", number in self._white)
            case "nosupersub" | "sub":
                group.switch("raised", False)
            case "uc":
                group.fallback_length = max(0, number)
            case _ if word in _SWITCHES:
                group.switch(_SWITCHES[word], number)

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if "deleted" in (on := group.switches):
            return
        aside = Role.HIDDEN if on & {"hidden", "white"} else Role.STRUCK if "struck" in on else None
        text = raised(text) if "raised" in on else text
        self._pieces[group.destination].add(text, aside, bold="bold" in on)

    def _close_group(self) -> None:
        group = self._groups.pop()
        self._fallback_left = 0
        self.finished = len(self._groups) == 1
        if self.finished or group.destination != self._groups[-1].destination:
            self._end_paragraph(group)

    def _end_paragraph(self, group: _Group) -> None:
        pieces = self._pieces.pop(group.destination, Pieces())
        for block in pieces.blocks(nested_role(group.destination, group.role), group.centred):
            self.blocks.append(replace(block, text=from_utf16_units(block.text)))

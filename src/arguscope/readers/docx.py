"""Word documents, as they read with all tracked changes accepted."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from arguscope.errors import InputError
from arguscope.readers.blocks import Block, Pieces, Role, nested_role, role_of_style
from arguscope.readers.characters import in_font, is_white, raised, shows_white
from arguscope.readers.equations import equation_text
from arguscope.readers.limits import Limits
from arguscope.readers.package import Element, Package, attribute, local_name
from arguscope.text import encodable

# A Fallback repeats the text box or the emoji before it, for older readers.
_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = {"0", "false", "off"}
_FRACTION_FIELD = re.compile(r"(?i)\s*EQ\s+\\f\s*\(([^,;]+)[,;]([^)]+)\)\s*")
_MAX_STYLE_DEPTH = 20
_MAIN_PART = re.compile(r"word/document\d*\.xml")
_OTHER_PARTS = {
    re.compile(r"word/(?:header|footer)\d*\.xml"): Role.MARGIN,
    re.compile(r"word/(?:foot|end)notes\.xml"): Role.FOOTNOTE,
    re.compile(r"word/diagrams/data\d*\.xml"): Role.PICTURE,
}


def read_docx(data: bytes, limits: Limits) -> list[Block]:
    package = Package(data, limits)
    main = next(filter(_MAIN_PART.fullmatch, package.names))
    document = package.xml(main)
    reader = _Reader(package, attribute(document.find("{*}background"), "color"))
    blocks = list(reader.blocks_in(document, Role.TEXT))
    for pattern, role in _OTHER_PARTS.items():
        for name in filter(pattern.fullmatch, package.names):
            blocks += reader.blocks_in(package.xml(name), role)
    return blocks


# The properties of a run or a style that bear on reading, by the names of their elements.
_Format = dict[str, str]
_VALUE_ATTRIBUTES = {"rFonts": "ascii", "shd": "fill"}


class _Reader:
    def __init__(self, package: Package, page_colour: str) -> None:
        self._page_colour = page_colour
        has_styles = "word/styles.xml" in package.names
        styles = package.xml("word/styles.xml").iterchildren("{*}style") if has_styles else ()
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._style_format = cache(self._format_of_style)

    def blocks_in(self, container: Element, role: Role) -> Iterator[Block]:
        pieces = Pieces()
        boxes: list[Element] = []
        for child in container:
            name = local_name(child)
            if name == "p":
                settings = child.find("{*}pPr")
                self._collect(child, self._paragraph_format(settings), pieces, boxes)
                if not _runs_on(child):
                    yield from self._blocks_of(pieces, settings, role)
                    for box in boxes:
                        yield from self.blocks_in(box, nested_role(role, Role.BOX))
                    pieces, boxes = Pieces(), []
            elif name == "altChunk":
                raise InputError(
                    "The document holds imported text that Word has not yet converted. "
                    "Open it in Word and save it again."
                )
            elif len(child) and name not in _SKIPPED:
                own = Role.PLACEHOLDER if _is_placeholder(child) else None
                yield from self.blocks_in(
                    child, nested_role(role, Role.CELL if name == "tc" else own)
                )

    def _collect(
        self, parent: Element, form: _Format, pieces: Pieces, boxes: list[Element]
    ) -> None:
        for child in parent:
            name = local_name(child)
            if name == "rPr":
                style = attribute(child.find("{*}rStyle"), "val")
                form = form | self._style_format(style) | _format_of(child)
            elif name == "txbxContent":
                boxes.append(child)
            elif text := _text_of(child, name, form):
                follows_digit = name == "oMath" and "".join(pieces.text[-1:])[-1:].isdigit()
                if follows_digit and text[0].isdigit():
                    text = f" {text}"
                pieces.add(text, self._set_aside_as(child, form), bold=_is_on(form, "b"))
            elif name not in _SKIPPED:
                inner = form | {"placeholder": ""} if _is_placeholder(child) else form
                self._collect(child, inner, pieces, boxes)

    def _set_aside_as(self, text: Element, form: _Format) -> Role | None:
        if "placeholder" in form:
            return Role.PLACEHOLDER
        if _is_on(form, "strike") or _is_on(form, "dstrike"):
            return Role.STRUCK
        unseen = is_white(form.get("color", "")) and not self._is_on_colour(text, form)
        return Role.HIDDEN if unseen or _is_on(form, "vanish") else None

    def _is_on_colour(self, text: Element, form: _Format) -> bool:
        """Whether white text can be seen. A text box or a styled table may be filled unseen."""
        fills = [form.get("shd", ""), form.get("highlight", ""), self._page_colour]
        for outer in text.iterancestors("{*}tc", "{*}tbl", "{*}txbxContent"):
            style = attribute(outer.find("{*}tblPr/{*}tblStyle"), "val")
            if local_name(outer) == "txbxContent" or style not in ("", "TableGrid"):
                return True
            fills.append(attribute(outer.find("*/{*}shd"), "fill"))
        return any(map(shows_white, fills))

    def _paragraph_format(self, settings: Element | None) -> _Format:
        if settings is None:
            return {}
        return self._style_format(attribute(settings.find("{*}pStyle"), "val")) | _shading(settings)

    def _format_of_style(self, style_id: str) -> _Format:
        form: _Format = {}
        for _ in range(_MAX_STYLE_DEPTH):
            if (style := self._styles.get(style_id)) is None:
                break
            form = _shading(style.find("{*}pPr")) | _format_of(style.find("{*}rPr")) | form
            style_id = attribute(style.find("{*}basedOn"), "val")
        return form

    def _blocks_of(self, pieces: Pieces, settings: Element | None, role: Role) -> Iterator[Block]:
        if settings is None:
            return pieces.blocks(role)
        centred = attribute(settings.find("{*}jc"), "val") == "center"
        return pieces.blocks(nested_role(role, self._role_of(settings)), centred)

    def _role_of(self, settings: Element) -> Role | None:
        style_id = attribute(settings.find("{*}pStyle"), "val")
        # Word translates the ids of styles, but not their names.
        style = self._styles.get(style_id)
        name = "" if style is None else attribute(style.find("{*}name"), "val")
        # List 0 takes the numbering off a paragraph.
        listed = attribute(settings.find("{*}numPr/{*}numId"), "val") not in ("", "0")
        return role_of_style(style_id) or role_of_style(name) or (Role.ITEM if listed else None)


def _text_of(element: Element, name: str, form: _Format) -> str:
    match name:
        case "t":
            text = in_font(element.text or "", form.get("rFonts", ""))
            return raised(text) if form.get("vertAlign") == "superscript" else text
        case "sym" | "symEx":
            with suppress(ValueError, OverflowError):
                sign = chr(int(attribute(element, "char"), 16))
                return encodable(in_font(sign, attribute(element, "font")))
        case "oMath":
            return equation_text(element)
        case "instrText":
            if fraction := _FRACTION_FIELD.fullmatch(element.text or ""):
                return fraction.expand(r"\1/\2")
    return _CHARACTERS.get(name, "")


def _format_of(properties: Element | None) -> _Format:
    named = () if properties is None else ((local_name(child), child) for child in properties)
    return {name: attribute(child, _VALUE_ATTRIBUTES.get(name, "val")) for name, child in named}


def _shading(settings: Element | None) -> _Format:
    return {name: value for name, value in _format_of(settings).items() if name == "shd"}


def _is_on(form: _Format, name: str) -> bool:
    return form.get(name, "0") not in _OFF


def _is_placeholder(element: Element) -> bool:
    """Whether this is a content control that nobody has typed into."""
    return local_name(element) == "sdt" and _is_on(
        _format_of(element.find("{*}sdtPr")), "showingPlcHdr"
    )


def _runs_on(paragraph: Element) -> bool:
    """Whether this is a drop cap, or the break after it was deleted or moved away."""
    if (settings := paragraph.find("{*}pPr")) is None:
        return False
    mark = _format_of(settings.find("{*}rPr"))
    drop_cap = attribute(settings.find("{*}framePr"), "dropCap") in ("drop", "margin")
    if not (drop_cap or "del" in mark or "moveFrom" in mark):
        return False
    following = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
    return following is not None and local_name(following) == "p"

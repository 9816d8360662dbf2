"""XML in and out: no entity is expanded, and no character makes a file unreadable."""

import re
from typing import TYPE_CHECKING, TypeAlias

from arguscope.errors import InputError

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_text(text: str) -> str:
    """Replace what XML cannot hold, one for one, so that offsets stay right."""
    return _ILLEGAL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def parse_xml(data: bytes) -> Element:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"The XML is damaged ({error.msg}). Mend or export it again.") from None
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():  # type: ignore[union-attr]
        raise InputError(
            "The XML declares entities, which are not expanded. Write their text out in full."
        )
    return root


def attribute(element: Element, name: str) -> str:
    if (value := element.get(name)) is None:
        raise wrong_element(element, f"has no {name}")
    return value


def content(element: "Element | None") -> str:
    return "" if element is None else "".join(map(str, element.itertext()))


def wrong_element(element: Element, fault: str) -> InputError:
    return InputError(
        f"<{element.tag!s}> on line {element.sourceline} {fault}. Mend it, or export it again."
    )

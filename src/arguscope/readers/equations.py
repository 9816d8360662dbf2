"""An equation as a line of text, from Word's markup or from MathML."""

import re

from arguscope.readers.characters import raised
from arguscope.readers.package import Element, attribute, local_name

_SKIPPED = re.compile(".*Pr|del|moveFrom|annotation.*")


def equation_text(element: Element) -> str:
    name = local_name(element)
    if name in ("t", "mi", "mn", "mo", "mtext"):
        return element.text or ""
    parts = [equation_text(part) for part in element if not _SKIPPED.fullmatch(local_name(part))]
    match name, parts:
        case "f" | "mfrac", [above, below]:
            # The space keeps "1 1/2" from becoming "11/2".
            before = element.getprevious()
            text_before = "" if before is None else "".join(map(str, before.itertext()))
            gap = " " if text_before[-1:].isdigit() else ""
            return f"{gap}{_grouped(above)}/{_grouped(below)}"
        case "sSup" | "msup", [base, power]:
            return base + (raised(power) if power.isdecimal() else f"^{_grouped(power)}")
        case "rad", [degree, radicand]:
            return f"{raised(degree)}√{_grouped(radicand)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "d", _:
            return _sign(element, "begChr", "(") + ", ".join(parts) + _sign(element, "endChr", ")")
        case "nary", _:
            return " ".join(filter(None, [_sign(element, "chr", "∫"), *parts]))
    return "".join(parts)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w.,]*|\(.*\)", text) else f"({text})"


def _sign(element: Element, name: str, default: str) -> str:
    setting = element.find(f"*/{{*}}{name}")
    return default if setting is None else attribute(setting, "val")

"""Characters that typesetting and pasting leave in a text."""

import re
import unicodedata

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060"
    "\u2066-\u2069\ufeff\ufffc\ufffe\uffff]"
)


def encodable(text: str) -> str:
    """The text with each lone surrogate, which UTF-8 cannot hold, replaced. Offsets stay."""
    return _LONE_SURROGATE.sub("\ufffd", text)


def from_utf16_units(units: str) -> str:
    """Join the surrogate pairs of a text that was read one UTF-16 unit at a time."""
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def tidy(text: str) -> str:
    """The words as a reader sees them, with one space between them."""
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())

"""Characters that typesetting and pasting leave in a text."""

import re
import unicodedata

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_C1_CONTROL = re.compile("[\x80-\x9f]")
_WINDOWS_1252 = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060"
    "\u2066-\u2069\ufeff\ufffc\ufffe\uffff]"
)


def encodable(text: str) -> str:
    """The text with each lone surrogate, which UTF-8 cannot hold, replaced. Offsets stay."""
    return _LONE_SURROGATE.sub("\ufffd", text)


def from_utf16_units(units: str) -> str:
    """Join the surrogate pairs of a text that was read one UTF-16 unit at a time."""
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def with_windows_punctuation(text: str) -> str:
    """Quotes and dashes that some program took for control characters, as browsers show them."""
    return text.translate(_WINDOWS_1252) if _C1_CONTROL.search(text) else text


def raised(text: str) -> str:
    """Superscript text. A number keeps its raised form, so that a note's mark stays one."""
    return text.translate(_SUPERSCRIPTS) if text.strip().isdecimal() else text


def tidy(text: str) -> str:
    """The words as a reader sees them, with one space between them."""
    text = with_windows_punctuation(text)
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())

"""Bytes into text: by the byte-order mark, else as UTF-8, else as Windows-1252.

Encoding guessers misread short Windows-1252 text, so nothing is guessed.
"""

import codecs
import re

from arguscope.errors import InputError

# UTF-32 comes first, as its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 8192


def marked_encoding(head: bytes) -> str | None:
    """The encoding that a byte-order mark names, if there is one."""
    return next((name for mark, name in _MARKS if head.startswith(mark)), None)


def decode_text(data: bytes) -> str:
    """The text of a file, without its byte-order mark and with its line ends unchanged."""
    marked = marked_encoding(data)
    try:
        text = data.decode(marked or "utf-8")
    except UnicodeDecodeError:
        if marked:
            raise InputError(
                "The text is damaged: it is not in the encoding that its first bytes name. "
                "Save it again as UTF-8."
            ) from None
        text = data.decode("cp1252", errors="replace")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > len(sample) / 50:
        raise InputError(
            "The file is binary data, not a text document. Save it as docx, PDF or UTF-8 text."
        )
    return text

"""Plain text: decoding it from bytes, tidying it, and finding its sentences."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import IO

import charset_normalizer
import sentencex

from arguscope.document import Essay, Span
from arguscope.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]
# In bytes. A piece is a whole number of UTF-16 or UTF-32 units.
_PIECE, _CHUNK, _EXCERPT = 32, 65_536, 16_384
# The library takes "€5" for a garbled word, but not "€ ". These bytes are € on Windows and Mac.
_DIGIT_BY_EURO = re.compile(rb"\d(?=[\x80\xdb])|(?<=[\x80\xdb])\d")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_MAY_BE_GARBLED = re.compile("[\x80-\x9f]|[^\x00-\x7f]{2}")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    "\u2060\u2066-\u2069\ufeff\ufffc\ufffe\uffff]"
)
# The library makes sentences of these, but they belong to the one after, and the one before.
_LIST_NUMBER = re.compile(r"\s*\d+\.\s*")
_CITATION = re.compile(r"\s*\([^()]*\)\.?\s*")


def decode_text(data: bytes) -> str:
    """The text of a file, without its byte-order mark and with its line ends unchanged."""
    text = data.decode(encoding_of(io.BytesIO(data)), "replace")
    check_not_binary(text)
    return text


def decode_verbatim(data: bytes) -> str:
    """The text of a file that will not be tidied, as offsets refer to it."""
    text = decode_text(data)
    # One stray byte makes UTF-8 look like a code page. True UTF-8 stays as it is.
    return text if encoding_of(io.BytesIO(data)).startswith("utf") else repair_encoding(text)


def decode_lines(stream: IO[bytes], max_length: int = 2**31) -> Iterator[str]:
    """A seekable file's lines with their ends, decoded as they are read.

    Of a line longer than `max_length`, only enough is kept to show that it is too long.
    """
    text = io.TextIOWrapper(stream, encoding_of(stream), "replace", newline="")
    while line := text.readline(max_length + 1):
        rest = line
        while len(rest) > max_length and not rest.endswith(("\r", "\n")):
            rest = text.readline(max_length + 1)
        yield line


def decode_declared(data: bytes, encoding: str) -> str:
    """Bytes in the code page that their format declares, unless they are UTF-8 all the same."""
    is_utf8 = data.isascii() or encoding_of(io.BytesIO(data)) == "utf_8"
    return data.decode("utf-8" if is_utf8 else encoding, "replace")


def encoding_of(stream: IO[bytes]) -> str:
    """The encoding of a seekable file, which is left at its start."""
    excerpt = _DIGIT_BY_EURO.sub(b" ", b"".join(_non_ascii_pieces(stream)))
    stream.seek(0)
    if excerpt.startswith(codecs.BOM_UTF8):
        return "utf_8_sig"
    # The whole excerpt is weighed, by how garbled it looks. Letter frequencies and a charset
    # that the text mentions are left out: both misread essays.
    matches = charset_normalizer.from_bytes(
        excerpt,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=_EXCERPT,
        threshold=100,
        language_threshold=1,
        preemptive_behaviour=False,
    )
    # Emoji look garbled to the library, but no other encoding is valid UTF-8 by chance.
    return min((match.encoding for match in matches), key="utf_8".__ne__, default="utf_8")


def _non_ascii_pieces(stream: IO[bytes]) -> Iterator[bytes]:
    """What tells encodings apart. In pages of plain English, the library would overlook it."""
    size = 0
    for chunk in iter(partial(stream.read, _CHUNK), b""):
        for at in range(0, 0 if chunk.isascii() else len(chunk), _PIECE):
            if not (piece := chunk[at : at + _PIECE]).isascii():
                yield piece
                size += _PIECE
                if (size > _EXCERPT and piece[-4:].isascii()) or size > 100 * _EXCERPT:
                    return


def check_not_binary(text: str) -> None:
    sample = text[:8192]
    if len(_CONTROL.findall(sample)) > len(sample) / 50:
        raise InputError(
            "The file is binary data, not text. "
            "Save an essay as docx, PDF or UTF-8 text, and a table as XLSX or UTF-8 CSV."
        )


def repair_encoding(text: str) -> str:
    """The text without the garbling of a wrong decoding, such as "â€™" for an apostrophe."""
    if text.isascii() or not _MAY_BE_GARBLED.search(text):
        return text
    import ftfy  # It takes longer to import than an essay takes to read.

    fix = partial(
        ftfy.fix_text,
        unescape_html=False,
        remove_terminal_escapes=False,
        fix_latin_ligatures=False,
        fix_character_width=False,
        uncurl_quotes=False,
        fix_line_breaks=False,
        fix_surrogates=False,
        remove_control_chars=False,
        normalization=None,
    )
    # ftfy gives up on a line with a stray byte, but not on that line's other words.
    return " ".join(fix(w) if _MAY_BE_GARBLED.search(w) else w for w in fix(text).split(" "))


def without_invisibles(text: str) -> str:
    """The text without control characters, a terminal's colours and marks of direction."""
    return _INVISIBLE.sub("", text)


def tidy(text: str) -> str:
    """The words as a reader sees them, with one space between them."""
    text = repair_encoding(text)
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return " ".join(unicodedata.normalize("NFC", without_invisibles(text)).split())


def encodable(text: str) -> str:
    """The text with each lone surrogate, which UTF-8 cannot hold, replaced. Offsets stay."""
    return _LONE_SURROGATE.sub("\ufffd", text)


def from_utf16_units(units: str) -> str:
    """The text with its surrogate pairs joined, after it was read one UTF-16 unit at a time."""
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def sentences_of(essay: Essay) -> list[Span]:
    """At least one for each paragraph."""
    return [s for span in essay.paragraphs for s in sentences_in(essay.text, span) or [span]]


def sentences_in(text: str, within: Span) -> list[Span]:
    """The sentences of one stretch of `text`. Only white space lies between them."""
    stretch = text[within.start : within.end]
    found = sentencex.get_sentence_boundaries("en", stretch)
    starts = {
        piece["start_index"]
        for before, piece in pairwise(found)
        if not (_LIST_NUMBER.fullmatch(before["text"]) or _CITATION.fullmatch(piece["text"]))
    }
    cuts = sorted(starts - {0})
    edges = [within.start + at for at in (0, *cuts, len(stretch))]
    return [span for start, end in pairwise(edges) if (span := Span.of_words(text, start, end))]

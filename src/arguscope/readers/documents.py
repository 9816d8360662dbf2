"""One document, recognised by its content, read into an `Essay`."""

from pathlib import Path

from arguscope.document import Essay
from arguscope.readers.decoding import decode_text
from arguscope.readers.limits import DEFAULT_LIMITS, Limits
from arguscope.readers.verbatim import verbatim_essay


def read_document(
    data: bytes,
    source: str | None = None,
    author: str | None = None,
    *,
    limits: Limits = DEFAULT_LIMITS,
    verbatim: bool = False,
) -> Essay:
    return read_text(decode_text(data), source, author, limits=limits, verbatim=verbatim)


def read_text(
    text: str,
    source: str | None = None,
    author: str | None = None,
    *,
    limits: Limits = DEFAULT_LIMITS,
    verbatim: bool = False,
) -> Essay:
    return verbatim_essay(text, source, author)


def read_file(path: Path, *, limits: Limits = DEFAULT_LIMITS, verbatim: bool = False) -> Essay:
    return read_document(path.read_bytes(), str(path), limits=limits, verbatim=verbatim)

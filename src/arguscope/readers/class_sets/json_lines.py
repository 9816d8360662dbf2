"""JSON Lines as a table: one object a line, its keys the headings."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from arguscope.errors import InputError
from arguscope.readers.class_sets.header import Row
from arguscope.readers.class_sets.tables import (
    SAMPLE_CHARACTERS,
    SAMPLE_ROWS,
    BadRow,
    sample_of,
    too_large,
)
from arguscope.readers.limits import Limits
from arguscope.text import decode_lines, encodable

# Blank lines, and the brackets of an array that has one object a line.
_NO_DATA = re.compile(r"\s*+[\[\]]?\s*+")
_REMEDY = 'Write one object on each line, such as {"name": "...", "text": "..."}.'


def json_lines_table(stream: IO[bytes], limits: Limits) -> tuple[Row, Iterator[Row | BadRow]]:
    """The keys of the first objects, and a row for each line."""
    objects = _objects(stream, limits)
    sample = sample_of(objects, _length, SAMPLE_ROWS, SAMPLE_CHARACTERS)
    headings: dict[str, str] = {}
    for key in (key for fields in sample if isinstance(fields, dict) for key in fields):
        headings.setdefault(key.casefold(), key)
    if not headings:
        raise InputError(f"The file is not JSON Lines. {_REMEDY}")

    def row_of(fields: dict[str, str] | BadRow) -> Row | BadRow:
        if isinstance(fields, BadRow):
            return fields
        folded = {key.casefold(): value for key, value in fields.items()}
        row = [folded.get(key, "") for key in headings]
        # Unlike a blank line, an object was meant as a submission.
        return row if any(map(str.strip, row)) else BadRow(f"The object has no essay. {_REMEDY}")

    return list(headings.values()), map(row_of, chain(sample, objects))


def _length(fields: dict[str, str] | BadRow) -> int:
    return 0 if isinstance(fields, BadRow) else sum(map(len, (*fields, *fields.values())))


def _objects(stream: IO[bytes], limits: Limits) -> Iterator[dict[str, str] | BadRow]:
    for number, line in enumerate(decode_lines(stream, limits.document_bytes), 1):
        if len(line) > limits.document_bytes:
            yield too_large(f"Line {number}", limits)
        elif not _NO_DATA.fullmatch(line):
            yield _fields(line) or BadRow(f"Line {number} is not a JSON object. {_REMEDY}")


def _fields(line: str) -> dict[str, str] | None:
    bare = line.lstrip("\ufeff").rstrip().removesuffix(",")
    try:
        # Numbers stay as they were written, since an id may be one.
        parsed = json.loads(bare, parse_int=str, parse_float=str, strict=False)
    except (ValueError, RecursionError):
        return None
    if not isinstance(parsed, dict):
        return None
    return {
        encodable(key): encodable(value) if isinstance(value, str) else ""
        for key, value in parsed.items()
    }

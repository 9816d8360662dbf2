"""An XLSX workbook's cells, read by openpyxl within the limits."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import IO, Any
from zipfile import ZipFile

from arguscope.errors import InputError
from arguscope.readers.class_sets.header import Row
from arguscope.readers.class_sets.tables import BadRow, too_large
from arguscope.readers.limits import MEGABYTE, Limits
from arguscope.readers.zips import check_unpacked_size, open_member, open_zip
from arguscope.text import from_utf16_units

# Real cells differ, if only in their addresses. Only padding packs into under half a byte a tag.
_FREE_TAGS = 500_000
_MAX_RATIO = 500
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


def sheets_of(stream: IO[bytes], limits: Limits) -> Iterator[tuple[str, Iterator[Row | BadRow]]]:
    """The name and the rows of each visible sheet."""
    import openpyxl

    _check_parts(open_zip(stream, limits), limits)
    with _damage_refused():
        workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    with closing(workbook):
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs declare a single cell.
                yield sheet.title, _rows(sheet.iter_rows(values_only=True), limits)


def _check_parts(archive: ZipFile, limits: Limits) -> None:
    """openpyxl believes the sizes that a zip declares, and builds a tree of any number of tags."""
    check_unpacked_size(archive, limits)
    allowance = _FREE_TAGS + 2 * archive.start_dir
    for member in archive.infolist():
        if member.file_size > max(limits.document_bytes, _MAX_RATIO * member.compress_size):
            raise _damaged()
        with open_member(archive, member) as part:
            for chunk in iter(partial(part.read, MEGABYTE), b""):
                if (allowance := allowance - chunk.count(b"<")) < 0:
                    raise _damaged()


def _rows(rows: Iterator[Iterable[Any]], limits: Limits) -> Iterator[Row | BadRow]:
    while True:
        with _damage_refused():
            if (values := next(rows, None)) is None:
                return
        row = ["" if value is None else _shown(value) for value in values]
        fits = sum(map(len, row)) <= limits.document_bytes
        yield row if fits else too_large("The row", limits)


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return from_utf16_units(_ESCAPE.sub(lambda match: chr(int(match[1], 16)), str(value)))


@contextmanager
def _damage_refused() -> Iterator[None]:
    """openpyxl has no error of its own for damage, and warns of each feature that it drops."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception:
        raise _damaged() from None


def _damaged() -> InputError:
    return InputError("The workbook is damaged or incomplete. Save it again, as XLSX or CSV.")

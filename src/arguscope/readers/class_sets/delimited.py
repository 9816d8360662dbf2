"""CSV and TSV, with any usual separator. A damaged row costs that row alone."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO

from arguscope.readers.class_sets.header import Row
from arguscope.readers.class_sets.tables import BadRow, sample_of, too_large
from arguscope.readers.limits import Limits
from arguscope.readers.table_headings import is_known_heading
from arguscope.text import check_not_binary, decode_lines

_SEPARATORS = (",", ";", "\t", "|")
_ONE_COLUMN = "\x1f"
_HEAD_CHARACTERS = 200_000
_HEAD_ROWS = 30
_MAX_CELLS = 16_384
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
# What stands around a table that was copied from Markdown.
_CODE_FENCE = re.compile(r"```\w*\s*")
_QUOTING = "Put quotation marks around the essay and double those inside it, or save as XLSX."
_STRAY_QUOTE = "The row at {} has a stray or unclosed quotation mark. " + _QUOTING
_EXTRA_CELLS = "The row at {} has more cells than the rows above. " + _QUOTING


def delimited_rows(stream: IO[bytes], limits: Limits) -> Iterator[Row | BadRow]:
    # The module's limit is one for the whole process; `_Feed` keeps ours, row by row.
    csv.field_size_limit(2**31 - 1)
    lines = decode_lines(stream, limits.document_bytes)
    head = sample_of(lines, len, None, _HEAD_CHARACTERS)
    check_not_binary("".join(head))
    if head and (hint := _EXCEL_HINT.fullmatch(head[0])) and hint[1] in _SEPARATORS:
        separator, head[0] = hint[1], "\n"
    else:
        separator = _separator(head)
    feed = _Feed(chain(head, lines), limits.document_bytes)
    return _rows(feed, separator, _is_spaced(head, separator), limits)


def _first_rows(head: list[str], separator: str, spaced: bool = False) -> list[Row]:
    rows: list[Row] = []
    lines = (line[:_HEAD_CHARACTERS] for line in head)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced)
    with suppress(csv.Error):
        rows.extend(islice(filter(any, reader), _HEAD_ROWS))
    return rows


def _separator(head: list[str]) -> str:
    """csv.Sniffer goes by how often a character occurs, which the commas of prose defeat."""

    def evidence(separator: str) -> tuple[int, int]:
        rows = _first_rows(head, separator)
        headings = max((sum(map(is_known_heading, row)) for row in rows if row[1:]), default=0)
        # Prose has a space after each comma; a separator seldom has.
        split_rows = sum(any(cell[:1].strip() for cell in row[1:]) for row in rows)
        return (headings if headings > 1 else 0), split_rows

    best = max(_SEPARATORS, key=evidence)
    if any(evidence(best)) or _is_spaced(head, best):
        return best
    return _ONE_COLUMN


def _is_spaced(head: list[str], separator: str) -> bool:
    """Whether the header was typed as `Name, Essay`."""
    for row in _first_rows(head, separator):
        if row[1:] and any(map(is_known_heading, row)):
            return all(cell.startswith(" ") for cell in row[1:])
    return False


class _RowTooLargeError(Exception):
    pass


class _Feed:
    """Lines for the csv module, which can go back to the second line of a row that failed."""

    def __init__(self, lines: Iterator[str], max_length: int) -> None:
        self.row: list[str] = []
        self.first_line = 1
        self._lines = lines
        self._again: deque[str] = deque()
        self._max_length = max_length
        self._size = 0

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self.row.append(line)
        self._size += len(line)
        if self._size > self._max_length:
            raise _RowTooLargeError
        return line

    def start_row(self) -> None:
        self.first_line += len(self.row)
        self.row, self._size = [], 0

    def put_back(self) -> None:
        self._again.extendleft(reversed(self.row[1:]))
        del self.row[1:]


def _rows(feed: _Feed, separator: str, spaced: bool, limits: Limits) -> Iterator[Row | BadRow]:
    reader = csv.reader(feed, delimiter=separator, skipinitialspace=spaced, strict=True)
    row_start = re.compile(re.escape(separator) + ("" if spaced else "(?! )"))
    width, seen_header = 0, False  # The width is that of the widest sound row so far.
    damage: tuple[int, BadRow] | None = None  # Its first line, and what is wrong.
    while True:
        feed.start_row()
        try:
            row = next(reader)
        except StopIteration:
            break
        except _RowTooLargeError:
            feed.put_back()
            damage = damage or (feed.first_line, too_large("The row at {}", limits))
            continue
        except csv.Error:
            feed.put_back()
            row = feed.row[0].rstrip("\r\n").split(separator, _MAX_CELLS)
            # Tab-separated files often do not quote at all, and an essay may open with a quotation.
            if not (separator == "\t" and len(row) == width and _quotes_pair_up(row)):
                damage = damage or (feed.first_line, BadRow(_STRAY_QUOTE))
                continue
        if not seen_header and (seen_header := sum(map(is_known_heading, row[:100])) > 1):
            width = len(row)  # A title above it may have been wider.
        if damage:
            # Until a line looks like the start of a row, it is the rest of the damaged essay.
            if len(row) < width or (width > 1 and not row_start.search(feed.row[0])):
                continue
            yield _damaged(*damage, feed.first_line - 1)
            damage = None
        if _overflows(row, width):
            damage = (feed.first_line, BadRow(_EXTRA_CELLS))
        else:
            width = max(width, len(row))
            if not _CODE_FENCE.fullmatch(feed.row[0]):
                yield row
    if damage:
        yield _damaged(*damage, feed.first_line - 1)


def _quotes_pair_up(row: Row) -> bool:
    return all(cell.count('"') % 2 == 0 for cell in row)


def _overflows(row: Row, width: int) -> bool:
    """Whether an unquoted essay was split at its commas. Reading one cell would cut it short."""
    extra = row[max(width, 2) :] if width > 1 else []
    spills = any(cell.startswith(" ") and cell.strip() for cell in extra)
    return len(row) > _MAX_CELLS or spills


def _damaged(first: int, row: BadRow, last: int) -> BadRow:
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    return BadRow(row.error.format(lines), row.setting)

"""Rows of any table format, turned into submissions."""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TypeVar

from arguscope.document import HandIn, Refusal, Source
from arguscope.errors import InputError, Setting
from arguscope.readers.class_sets.columns import (
    Columns,
    NoEssayColumnError,
    Wanted,
    choose_columns,
)
from arguscope.readers.class_sets.header import Header, Row, split_header
from arguscope.readers.class_sets.submission import Submission
from arguscope.readers.class_sets.times import time_order
from arguscope.readers.limits import Limits
from arguscope.text import tidy

T = TypeVar("T")
# The header and the columns are chosen on the first rows, so that the rest can stream.
SAMPLE_ROWS = 100
SAMPLE_CHARACTERS = 4_000_000
# A form's responses are looked through for second drafts. No class has more than this.
_MAX_RESPONSES = 5_000
_MAX_RESPONSE_CHARACTERS = 16_000_000
_SUMMARY = re.compile(r"(?:grand |class )?(?:totals?|sum|average|mean|median):?", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:[biup]|em|strong|span|div|br)(?: [^<>]{0,200})?/?>|\*\*")
_EXCEL_CELL_LENGTH = 32_767
_PROBABLY_CUT = (
    "The cell has exactly 32,767 characters, the most that Excel keeps, so the essay was probably "
    "cut. Download the responses again as CSV, or ask for the file."
)
# Excel can save a sheet's every row. More than that is padding, which a zip packs by the billion.
_MAX_BLANKS_IN_A_ROW = 2**20


@dataclass(frozen=True, slots=True)
class BadRow:
    error: str
    setting: Setting | None = None


def too_large(what: str, limits: Limits) -> BadRow:
    message = f"{what} is larger than {limits.document_mb:g} MB. Make it smaller."
    return BadRow(message, "max_document_mb")


def submissions_in_rows(
    source: Source, rows: Iterable[Row | BadRow], wanted: Wanted, headings: Row | None = None
) -> Iterator[Submission | Refusal]:
    """One item a row of data. Without `headings`, they are looked for among the first rows.

    Sources count submissions, not lines, so titles and empty rows do not change them.
    """
    remaining = _without_blanks(rows)
    sample = sample_of(remaining, _length, SAMPLE_ROWS, SAMPLE_CHARACTERS)
    sound = [row for row in sample if not isinstance(row, BadRow)]
    if not sound:
        first = sample[0] if sample else None
        raise InputError(first.error, first.setting) if isinstance(first, BadRow) else _no_rows()
    header = Header(headings or [], [])
    if headings is None:
        header, start = split_header(sound, [name for name in (wanted.text, wanted.name) if name])
        if start:
            places = [i for i, row in enumerate(sample) if not isinstance(row, BadRow)]
            sample, sound = sample[places[start - 1] + 1 :], sound[start:]
    if wanted.on_headings:
        wanted.on_headings(source, header.headings)
    columns = choose_columns(header, sound, wanted)
    if not sample:
        raise _no_rows()
    # Tables that were pasted together repeat their header.
    data = (row for row in chain(sample, remaining) if row not in (header.headings, header.codes))
    data = (row for row in data if not _is_summary(row, columns))
    responses = (
        sample_of(data, _length, _MAX_RESPONSES, _MAX_RESPONSE_CHARACTERS) if columns.time else []
    )
    drafts = _drafts(responses, columns)
    for index, row in enumerate(chain(responses, data)):
        yield _submission(source.at_row(index + 1), row, columns, drafts.get(index, HandIn()))


def _drafts(responses: list[Row | BadRow], columns: Columns) -> dict[int, HandIn]:
    """A form's responses by pupil, in order of time. An address or an id tells namesakes apart."""
    rows = [
        (index, row)
        for index, row in enumerate(responses)
        if not isinstance(row, BadRow) and columns.text.cell(row).strip()
    ]
    times = [columns.time.cell(row) for _, row in rows] if columns.time else []
    by_pupil: defaultdict[str, list[int]] = defaultdict(list)
    for index, row in map(rows.__getitem__, time_order(times)):
        identity = columns.identity.name_in(row) if columns.identity else ""
        # An anonymous form numbers its responses, and the numbers say nothing of who wrote them.
        if (pupil := identity or _author(row, columns)) and (identity or not pupil.isdigit()):
            by_pupil[pupil.casefold()].append(index)
    return {
        index: HandIn(pupil, number, number == len(indexes))
        for pupil, indexes in by_pupil.items()
        for number, index in enumerate(indexes, 1)
    }


def _without_blanks(rows: Iterable[Row | BadRow]) -> Iterator[Row | BadRow]:
    blanks = 0
    for row in rows:
        if isinstance(row, BadRow) or any(map(str.strip, row)):
            blanks = 0
            yield row
        elif (blanks := blanks + 1) > _MAX_BLANKS_IN_A_ROW:
            raise InputError("The table has over a million empty rows together. Delete them.")


def _no_rows() -> InputError:
    return NoEssayColumnError(
        "The table has no rows of data. Put one essay in each row, under a row of headings."
    )


def sample_of(
    items: Iterator[T], length: Callable[[T], int], max_items: int | None, max_characters: int
) -> list[T]:
    """The first items, up to the one that reaches either limit. The rest are left unread."""
    sample, characters = [], 0
    for item in islice(items, max_items):
        sample.append(item)
        if (characters := characters + length(item)) > max_characters:
            break
    return sample


def _length(row: Row | BadRow) -> int:
    return 0 if isinstance(row, BadRow) else sum(map(len, row)) + len(row)


def _author(row: Row, columns: Columns) -> str | None:
    name = " ".join(column.name_in(row) for column in columns.name)
    return tidy(html.unescape(_MARKUP.sub("", name))) or None


def _is_summary(row: Row | BadRow, columns: Columns) -> bool:
    """Whether this is the row in which a teacher adds up the marks."""
    if isinstance(row, BadRow) or columns.text.cell(row).strip():
        return False
    return _SUMMARY.fullmatch(next(filter(None, map(str.strip, row)))) is not None


def _submission(
    source: Source, row: Row | BadRow, columns: Columns, hand_in: HandIn
) -> Submission | Refusal:
    if isinstance(row, BadRow):
        return Refusal.of(source, InputError(row.error, row.setting))
    author, text = _author(row, columns), columns.text.cell(row)
    if not text.strip():
        return Refusal.of(source, "The essay cell is empty. Ask for the essay again.", author)
    was_cut = _EXCEL_CELL_LENGTH in (len(text), len(text.encode("utf-16-le")) // 2)
    hand_in = replace(
        hand_in,
        column=columns.text.label,
        name_column=", ".join(column.label for column in columns.name) or None,
        passed_over=tuple(column.label for column in columns.passed_over),
        warnings=(_PROBABLY_CUT,) if was_cut else (),
    )
    prompt = tidy(columns.prompt.cell(row)) if columns.prompt else ""
    return Submission(source, text, author, prompt=prompt or None, hand_in=hand_in)

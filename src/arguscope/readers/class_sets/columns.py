"""Which columns of a table hold the essay, the name, the prompt and the time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median_high

from arguscope.document import Source
from arguscope.errors import InputError, Setting
from arguscope.readers import table_headings as known
from arguscope.readers.class_sets.header import PROSE_WORDS, Header, Row, cell_at
from arguscope.readers.layout.cues import is_assignment, may_be_name

_ESSAY_WORDS = 80
_MAX_COUNTED_WORDS = 2_000
# A column is a rival of the longest if it has this share of its words.
_CLOSE = 0.5
_MAX_LISTED = 30
_MAX_SHOWN_LENGTH = 40
_NO_NAME = {"", "anonymous"}


class NoEssayColumnError(InputError):
    """The table holds no essays, like a workbook's sheet of notes."""


@dataclass(frozen=True, slots=True)
class Wanted:
    """Columns that the user chose, each by its heading or by its number from 1.

    `on_headings` is told each table's headings, so that a user can be offered the choice.
    """

    text: str | None = None
    name: str | None = None
    on_headings: Callable[[Source, Row], None] | None = None


@dataclass(frozen=True)
class Column:
    """A column, with the cells of its first rows."""

    index: int
    heading: str
    code: str
    cells: Sequence[str]

    def cell(self, row: Row) -> str:
        return cell_at(row, self.index)

    def name_in(self, row: Row) -> str:
        name = " ".join(self.cell(row).split())
        return "" if name.lower() in _NO_NAME else name

    def is_headed(self, pattern: re.Pattern[str]) -> bool:
        return pattern.fullmatch(known.plain(self.heading)) is not None

    @property
    def label(self) -> str:
        """What chooses this column: its heading or, without one, its number."""
        return " ".join(self.heading.split()) or str(self.index + 1)

    @cached_property
    def lengths(self) -> list[int]:
        return [len(cell.split(maxsplit=_MAX_COUNTED_WORDS)) for cell in self.cells] or [0]

    @property
    def words(self) -> float:
        return fmean(self.lengths)

    @property
    def is_prose(self) -> bool:
        filled = [length for length in self.lengths if length] or [0]
        return median_high(filled) >= PROSE_WORDS or max(filled) >= _ESSAY_WORDS

    @property
    def repeats(self) -> bool:
        filled = [cell for cell in self.cells if cell.strip()]
        return len(set(filled)) <= max(1, len(filled) * 2 / 3)


@dataclass(frozen=True, slots=True)
class Columns:
    """The columns to read. `passed_over` is other prose, if the essay was chosen by length."""

    text: Column
    name: tuple[Column, ...]
    identity: Column | None
    prompt: Column | None
    time: Column | None
    passed_over: tuple[Column, ...]


def choose_columns(header: Header, rows: Sequence[Row], wanted: Wanted) -> Columns:
    columns = [
        Column(i, heading, cell_at(header.codes, i), [cell_at(row, i) for row in rows])
        for i, heading in enumerate(header.headings)
    ]
    answers = [column for column in columns if not known.is_marking(column.heading)]
    if wanted.text:
        text, passed_over = _named(columns, wanted.text, "text_column"), []
    else:
        text = _essay_column(answers, columns)
        passed_over = [c for c in answers if c.is_prose and c is not text and not _holds_prompt(c)]
    others = [
        column
        for column in answers
        if column is not text and any(cell.strip().lower() not in _NO_NAME for cell in column.cells)
    ]
    if wanted.name:
        name: tuple[Column, ...] = (_named(columns, wanted.name, "name_column"),)
    else:
        name = _name_columns(others, columns)
    prompts = [column for column in others if _holds_prompt(column)]
    return Columns(
        text,
        name,
        _first(others, *known.LABELS[:2]),
        max(prompts, key=lambda column: column.words, default=None),
        _first(others, known.TIME),
        tuple(passed_over),
    )


def _essay_column(answers: list[Column], columns: list[Column]) -> Column:
    """The column with the longest answers, whatever its heading."""
    prose = [column for column in answers if column.is_prose]
    prose = [column for column in prose if not _stands_beside(column, prose)]
    prose.sort(key=lambda column: -column.words)
    hinted = [column for column in answers if known.hints_at_essay(column.heading)]
    if not prose:
        titled = [column for column in hinted if known.is_essay_heading(column.heading)]
        short = [column for column in hinted if not column.is_headed(known.LABELS[-1])]
        found = titled or (short if len(columns) > 1 else [])
    else:
        found = [column for column in prose if column.words >= _CLOSE * prose[0].words]
        if [c for c in found if c in hinted] == [found[0]] and known.asks_for_essay(
            found[0].heading
        ):
            del found[1:]
        # Essays that were uploaded leave links in their column, and the prose is then a remark.
        if prose[0].words < _ESSAY_WORDS:
            found += [c for c in hinted if known.asks_for_essay(c.heading) and not c.is_prose]
    if not found:
        raise NoEssayColumnError(_choice(columns, "No column holds essays"), "text_column")
    if len(found) > 1:
        raise InputError(_choice(columns, "Several columns could hold the essay"), "text_column")
    return found[0]


def _stands_beside(column: Column, prose: list[Column]) -> bool:
    """Whether a column of prose holds what the teacher set, or remarks, however long."""
    others = [other for other in prose if other is not column]
    has_rival = any(
        other.words >= min(_ESSAY_WORDS, _CLOSE * column.words)
        or known.is_essay_heading(other.heading)
        for other in others
        if not (
            other.is_headed(known.SET_BY_TEACHER) and other.repeats and other.words < column.words
        )
    )
    if column.is_headed(known.REMARK):
        return has_rival or column.words < _ESSAY_WORDS
    if column.is_headed(known.SET_BY_TEACHER):
        return column.repeats and (has_rival or column.words < _ESSAY_WORDS)
    # A reading passage under any heading is the same in every row.
    is_constant = len(column.cells) > 2 and len(set(column.cells)) == 1
    return is_constant and any(o.words >= _ESSAY_WORDS and not o.repeats for o in others)


def _holds_prompt(column: Column) -> bool:
    cells = [f"{column.heading}: {cell}" for cell in column.cells if cell.strip()]
    return column.is_headed(known.PROMPT) and sum(map(is_assignment, cells)) > len(cells) / 2


def _name_columns(others: list[Column], columns: list[Column]) -> tuple[Column, ...]:
    if not any(column.heading for column in columns):
        return tuple(column for column in others if _holds_full_names(column.cells))[:1]
    first, last = _first(others, known.FIRST_NAME), _first(others, known.LAST_NAME)
    if first and last:
        return first, last
    short = [column for column in others if not column.is_prose]
    for pattern in known.NAMES:
        names = [column for column in short if column.is_headed(pattern)]
        if len(names) > 1:
            raise InputError(_choice(columns, "Several columns could hold the name"), "name_column")
        if names:
            return (names[0], last) if last and last is not names[0] else (names[0],)
    label = _first(others, *known.LABELS)
    return (label,) if label else ()


def _first(columns: list[Column], *patterns: re.Pattern[str]) -> Column | None:
    return next((c for pattern in patterns for c in columns if c.is_headed(pattern)), None)


def _named(columns: list[Column], name: str, setting: Setting) -> Column:
    found = (
        [c for c in columns if name.strip() in (c.heading.strip(), c.code.strip())]
        or [
            c
            for c in columns
            if known.plain(name) in map(known.plain, filter(None, (c.heading, c.code)))
        ]
        # Long headings are listed by their opening words.
        or [c for c in columns if _shown(c.heading) == name]
        or [c for c in columns if str(c.index + 1) == name]
    )
    if not found:
        raise NoEssayColumnError(_choice(columns, f'There is no column "{name}"'), setting)
    if len(found) > 1:
        raise InputError(_choice(columns, f'Several columns are headed "{name}"'), setting)
    return found[0]


def _choice(columns: list[Column], cause: str) -> str:
    listed = [f'{column.index + 1} "{_shown(column.heading)}"' for column in columns[:_MAX_LISTED]]
    if len(columns) > _MAX_LISTED:
        listed.append(f"and {len(columns) - _MAX_LISTED} more")
    return f"{cause}. The columns are {', '.join(listed)}. Choose one by its heading or number."


def _shown(heading: str) -> str:
    line = " ".join(heading[: 10 * _MAX_SHOWN_LENGTH].split())
    return line if len(line) <= _MAX_SHOWN_LENGTH else line[:_MAX_SHOWN_LENGTH] + "..."


def _holds_full_names(cells: Sequence[str]) -> bool:
    """Unlike a topic or a teacher, a student's name changes from row to row."""
    names = {cell for cell in cells if len(cell.split()) > 1 and may_be_name(cell)}
    return len(names) > len(cells) / 2

"""A class at a glance: one row for each submission, as a page and as CSV."""

import codecs
import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from arguscope.document import Analysis, Refusal
from arguscope.report.dismissal import is_dismissed, without_dismissed
from arguscope.report.names import file_name_of
from arguscope.report.wording import listed, one_line

Finding = Literal["Yes", "No", "Yes (teacher)"]

_CSV_HEADER = (
    "Student",
    "Source",
    "Status",
    "Title",
    "Words",
    "Thesis found",
    "Claims",
    "Premises",
    "Weak paragraphs",
    "Which paragraphs",
    "Counter-argument",
    "Why refused",
)
# Where a list separator is ";", Excel starts a new cell there too, quoted or not.
_FORMULA_START = re.compile(r'(^|;)(?=[ "]*[=+\-@＝＋－＠])')


@dataclass(frozen=True, slots=True)
class ClassRow:
    """A refused submission has only a student, a source and an error.

    `weak_paragraphs` counts from 1, and is None where no argument has a verdict to give.
    """

    student: str
    source: str | None
    error: str | None = None
    title: str | None = None
    words: int | None = None
    thesis: Finding | None = None
    claims: int | None = None
    premises: int | None = None
    weak_paragraphs: tuple[int, ...] | None = None
    counter_argument: Finding | None = None

    @property
    def which_paragraphs(self) -> str:
        # "2 and 3", because a spreadsheet may read "2, 3" as a number or a date.
        return listed([str(number) for number in self.weak_paragraphs or ()])


def row_of(result: Analysis | Refusal, dismissed: Collection[int] = ()) -> ClassRow:
    """`dismissed` holds the indexes of the flags that a teacher has rejected."""
    origin = result if isinstance(result, Refusal) else result.essay
    student = origin.author or file_name_of(origin.source or "") or "Unnamed"
    if isinstance(result, Refusal):
        return ClassRow(student, result.source, result.error)

    def finding(found: bool, flag: str) -> Finding:
        if found:
            return "Yes"
        return "Yes (teacher)" if is_dismissed(result, dismissed, flag) else "No"

    essay, arguments = result.essay, without_dismissed(result, dismissed).arguments
    weak = tuple(a.paragraph + 1 for a in arguments if a.verdict == "insufficient")
    return ClassRow(
        student,
        essay.source,
        title=essay.title,
        words=sum(len(essay.quote(paragraph).split()) for paragraph in essay.paragraphs),
        thesis=finding(result.thesis is not None, "no_thesis"),
        claims=sum(component.type == "claim" for component in result.components),
        premises=sum(component.type == "premise" for component in result.components),
        weak_paragraphs=weak if any(argument.verdict for argument in result.arguments) else None,
        counter_argument=finding(result.has_counter_argument, "no_opposing_view"),
    )


def render_index(rows_with_links: Iterable[tuple[ClassRow, str | None]]) -> str:
    """The class page. A link is the URL of that student's report, or None."""
    from arguscope.report.templating import render  # The CSV does without Jinja.

    return render("index.html", rows=list(rows_with_links))


def class_csv(rows: Iterable[ClassRow]) -> Iterator[bytes]:
    """The table, a line at a time. Excel needs the byte-order mark to read it as UTF-8."""
    yield codecs.BOM_UTF8 + csv_line(_CSV_HEADER)
    for row in rows:
        yield csv_line(
            (
                row.student,
                row.source,
                "analysed" if row.error is None else "refused",
                row.title,
                row.words,
                row.thesis,
                row.claims,
                row.premises,
                None if row.weak_paragraphs is None else len(row.weak_paragraphs),
                row.which_paragraphs,
                row.counter_argument,
                row.error,
            )
        )


def csv_line(cells: Iterable[str | int | None]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(
        _FORMULA_START.sub(r"\1'", one_line(cell)) if isinstance(cell, str) else cell
        for cell in cells
    )
    return line.getvalue().encode()

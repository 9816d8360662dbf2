"""A class at a glance: one row for each essay, for the page, the report and the CSV."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from arguscope.document import Analysis, Refusal, origin_of
from arguscope.feedback import STRENGTH, heading_of
from arguscope.report.class_entry import Entry, as_entry
from arguscope.report.names import file_name_of
from arguscope.report.passages import own_passages
from arguscope.report.wording import listed, one_line

# "Dismissed" says only that the teacher does not ask for it.
Finding = Literal["Yes", "No", "Yes (teacher)", "No (teacher)", "Dismissed"]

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
    "Draft",
    "Passages",
    "Weak passages",
    "To mend",
    "Latest draft",
    "Attachments",
)
# Where a list separator is ";", Excel starts a new cell there too, quoted or not.
_FORMULA_START = re.compile(r'(^|;)(?=[ "]*[=+\-@＝＋－＠])')


@dataclass(frozen=True, slots=True)
class ClassRow:
    """What the class table says of one essay. A refused one has a student, source and error.

    `weak` has the paragraph, from 1, in which each weak passage begins; it is None where no passage
    is judged either way. `passages` counts the writer's own.
    `faults` are the kinds of the report's feedback in its order, and `leading` those that lead.
    `before` is the row of the previous draft, and a row that `is_superseded` has a later one that
    was analysed. A draft whose successor was refused is neither that nor `is_latest`.
    """

    student: str
    source: str | None
    error: str | None = None
    title: str | None = None
    words: int | None = None
    thesis: Finding | None = None
    claims: int | None = None
    premises: int | None = None
    weak: tuple[int, ...] | None = None
    counter_argument: Finding | None = None
    passages: int = 0
    faults: tuple[str, ...] = ()
    leading: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    draft: int = 1
    before: "ClassRow | None" = None
    is_superseded: bool = False
    is_latest: bool = True
    attachments: tuple[str, ...] = ()

    @property
    def weak_paragraphs(self) -> tuple[int, ...] | None:
        return self.weak and tuple(sorted(set(self.weak)))

    @property
    def which_paragraphs(self) -> str:
        # "2 and 3", because a spreadsheet may read "2, 3" as a number or a date.
        return listed([str(number) for number in self.weak_paragraphs or ()])

    @property
    def weak_share(self) -> float | None:
        return None if self.weak is None else len(self.weak) / self.passages

    @property
    def need(self) -> float:
        """From 0 to 1. Work that nobody has judged, or that misses the question, needs most."""
        share = self.weak_share
        return 1.0 if share is None or "off_question" in self.faults else share


def row_of(entry: Entry | Analysis | Refusal) -> ClassRow:
    entry = as_entry(entry)
    result, teacher = entry.result, entry.teacher
    origin = origin_of(result)
    student = origin.author or file_name_of(origin.source or "") or "Unnamed"
    if isinstance(result, Refusal):
        return ClassRow(
            student, result.source, result.error, draft=entry.draft, attachments=entry.attachments
        )

    def finding(found: bool, by_teacher: bool, kind: str) -> Finding:
        if found:
            return "Yes (teacher)" if by_teacher else "Yes"
        if kind in teacher.dismissed:
            return "Dismissed"
        return "No (teacher)" if by_teacher else "No"

    essay = result.essay
    verdicts = [argument.verdict for argument in result.arguments if argument.verdict]
    weak = tuple(a.paragraph + 1 for a in result.arguments if a.verdict == "insufficient")
    other = result.other_side()
    gave_sides = bool(teacher.components & other if other else teacher.components)
    faults = [item for item in result.feedback if item.kind != STRENGTH]
    return ClassRow(
        student,
        essay.source,
        title=essay.title,
        words=sum(len(essay.quote(paragraph).split()) for paragraph in essay.paragraphs),
        thesis=finding(result.thesis is not None, teacher.thesis, "no_thesis"),
        claims=sum(component.type == "claim" for component in result.components),
        premises=sum(component.type == "premise" for component in result.components),
        weak=weak if set(verdicts) - {"unsure"} else None,
        counter_argument=finding(bool(other), gave_sides, "no_opposing_view"),
        passages=len(own_passages(result)),
        faults=tuple(dict.fromkeys(item.kind for item in faults)),
        leading=tuple(dict.fromkeys(item.kind for item in faults if item.leads)),
        warnings=essay.hand_in.warnings if essay.hand_in else (),
        draft=entry.draft,
        before=row_of(entry.before) if entry.before else None,
        is_latest=entry.is_latest,
        attachments=entry.attachments,
    )


def neediest_first(row: ClassRow) -> tuple[object, ...]:
    """The key of the table's first order."""
    is_unread = row.error is not None
    lacks_thesis = "no_thesis" in row.faults
    ties = (is_unread, not lacks_thesis, row.weak is None, -len(row.faults), row.student.casefold())
    return (row.is_superseded, -row.need, *ties)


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
                row.draft,
                row.passages if row.error is None else None,
                None if row.weak is None else len(row.weak),
                " / ".join(map(heading_of, row.faults)),
                ("Yes" if row.is_latest else "No") if row.error is None else None,
                " / ".join(row.attachments),
            )
        )


def csv_line(cells: Iterable[str | int | None]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(
        _FORMULA_START.sub(r"\1'", one_line(cell)) if isinstance(cell, str) else cell
        for cell in cells
    )
    return line.getvalue().encode()

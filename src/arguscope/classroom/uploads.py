"""Uploaded files, read into essays before any of them joins a class."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from arguscope.batch import Options, Result, read_submission
from arguscope.document import Analysis, HandIn, Refusal, Source
from arguscope.errors import InputError
from arguscope.readers.class_sets import Submission, submissions_in_uploads
from arguscope.readers.limits import DEFAULT_LIMITS, MEGABYTE
from arguscope.text import encodable

MAX_ESSAYS = 1000

Upload = tuple[str, bytes]


@dataclass(slots=True)
class UploadedTable:
    """A file that holds a table. `problem` says why its columns could not be chosen."""

    name: str
    content: bytes = field(repr=False)
    headings: list[str]
    text_column: str | None = None
    name_column: str | None = None
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Work:
    """An essay that is read but not analysed, with what came along. A row has its `table`."""

    result: Result
    attachments: tuple[Result, ...]
    table: str | None

    @property
    def hand_in(self) -> HandIn:
        if isinstance(self.result, Refusal):
            return HandIn(self.result.author)
        return self.result.essay.hand_in or HandIn()


@dataclass(frozen=True, slots=True)
class Received:
    work: list[Work]
    tables: list[UploadedTable]


def read_uploads(
    uploads: Sequence[Upload], text_column: str | None = None, name_column: str | None = None
) -> Received:
    """Too many essays are refused, not cut."""
    # So "Ana" comes before "Ana draft 2", and that before "Ana final".
    uploads = sorted(uploads, key=lambda upload: upload[0].rpartition(".")[0].casefold())
    contents = {encodable(name): content for name, content in uploads}
    seen: dict[str, list[str]] = {}
    tables: dict[str, UploadedTable] = {}

    def table_of(source: str) -> UploadedTable | None:
        inside = (name for name in seen if f"{source}/".startswith((f"{name}#", f"{name}/")))
        if (name := next(inside, None)) is None:
            return None
        return tables.setdefault(name, UploadedTable(name, contents[name], seen[name]))

    def read(item: Submission | Refusal) -> Result:
        essay = read_submission(item, Options())
        return essay if isinstance(essay, Refusal) else Analysis(essay)

    found = submissions_in_uploads(
        uploads,
        text_column=text_column,
        name_column=name_column,
        on_headings=lambda source, headings: seen.update({source.file: headings}),
    )
    work: list[Work] = []
    size = 0
    for item in found:
        source = str(item.source)
        asks = isinstance(item, Refusal) and item.setting in ("text_column", "name_column")
        table = table_of(source) if asks or Source.parse(source).row else None
        if table and isinstance(item, Refusal) and asks:
            # The page offers the columns, so the error's list of them is not needed.
            table.problem = item.error.partition(" The columns are ")[0]
            continue
        if isinstance(item, Submission):
            size += len(item.content)
            if table and item.hand_in and not table.text_column:
                table.text_column = text_column or item.hand_in.column
                table.name_column = name_column or item.hand_in.name_column
        if len(work) == MAX_ESSAYS or size > DEFAULT_LIMITS.zip_mb * MEGABYTE:
            raise InputError(
                f"Up to {MAX_ESSAYS:,} essays and {DEFAULT_LIMITS.zip_mb:g} MB can be added "
                "at once. Add one class at a time."
            )
        others = item.attachments if isinstance(item, Submission) else ()
        work.append(Work(read(item), tuple(map(read, others)), table.name if table else None))
    if not work and not tables:
        raise InputError("There is no essay in this upload. Choose a zip, a table or essay files.")
    for table in tables.values():
        # A zip's other tables, such as a list of grades, are no problem beside one with essays.
        if table.text_column:
            table.problem = None
    return Received(work, list(tables.values()))

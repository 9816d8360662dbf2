"""A saved class as it is read: its pupils, their drafts and the files of each."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from sqlite3 import Connection, Row

from arguscope.classroom.database import NotFoundError
from arguscope.classroom.marks import Mark, Marks
from arguscope.document import Analysis, Refusal, Source, origin_of
from arguscope.formats.record import from_record

# Two drafts of the largest class.
MAX_CACHED_ESSAYS = 2048


@dataclass(frozen=True, slots=True)
class File:
    """One thing that a pupil handed in. `draft` is shared by those that came together."""

    id: int
    draft: int
    table: int | None
    added: datetime
    is_chosen: bool
    is_pending: bool
    is_read: bool
    failure: str | None
    prompt: str | None
    marks: Marks
    record: bytes = field(repr=False)

    @property
    def result(self) -> Analysis | Refusal:
        """The model's analysis, without marks. Until there is one, it has only the essay."""
        return parse_record(self.record)

    @property
    def source(self) -> Source:
        return Source.parse(origin_of(self.result).source)

    @property
    def is_waiting(self) -> bool:
        """Whether its first analysis is still to come."""
        result = self.result
        return isinstance(result, Analysis) and result.model is None and not self.failure


@dataclass(frozen=True, slots=True)
class Draft:
    """An essay with the files that came along. `number` counts a pupil's drafts from 1."""

    number: int
    essay: File
    attachments: tuple[File, ...]


@dataclass(frozen=True, slots=True)
class Pupil:
    id: int
    name: str
    drafts: tuple[Draft, ...]

    @property
    def files(self) -> list[File]:
        return [file for draft in self.drafts for file in (draft.essay, *draft.attachments)]


@dataclass(frozen=True, slots=True)
class Table:
    """An uploaded table, and the columns that were read. `problem` says why none could be."""

    id: int
    name: str
    headings: tuple[str, ...]
    text_column: str | None
    name_column: str | None
    problem: str | None

    @property
    def columns(self) -> list[str]:
        """What chooses each column: its heading or, where that does not tell, its number."""
        headings = [" ".join(heading.split()) for heading in self.headings]
        return [h if h and headings.count(h) == 1 else str(n) for n, h in enumerate(headings, 1)]

    @property
    def single_name_column(self) -> str | None:
        """None if there are no names, or if a first and a last name were joined."""
        return self.name_column if self.name_column in self.columns else None


@dataclass(frozen=True, slots=True)
class SavedClass:
    """A class. `prompt` is the assignment that the teacher gave, which wins over an essay's."""

    id: int
    name: str
    prompt: str | None
    conclusions: bool
    pupils: tuple[Pupil, ...]
    tables: tuple[Table, ...]

    @property
    def essays(self) -> list[File]:
        return [draft.essay for pupil in self.pupils for draft in pupil.drafts]

    @property
    def prompt_of_essays(self) -> str | None:
        """The assignment that most of the essays came with."""
        prompts = Counter(file.prompt for file in self.essays if file.prompt)
        return max(prompts, key=prompts.__getitem__, default=None)

    def pupil(self, pupil_id: int) -> Pupil:
        for pupil in self.pupils:
            if pupil.id == pupil_id:
                return pupil
        raise NotFoundError("pupil")


@dataclass(frozen=True, slots=True)
class Listed:
    """A line in the list of classes. `read` counts the pupils whose latest draft has been read."""

    id: int
    name: str
    changed: datetime
    pupils: int
    read: int


@lru_cache(MAX_CACHED_ESSAYS)
def parse_record(record: bytes) -> Analysis | Refusal:
    return from_record(json.loads(record))


def list_classes(db: Connection) -> list[Listed]:
    """The one that was changed last comes first."""
    rows = db.execute(
        """SELECT classes.id, classes.name, changed, count(pupils.id), total((
               SELECT is_read FROM files WHERE pupil_id = pupils.id AND chosen
               ORDER BY draft DESC LIMIT 1))
           FROM classes LEFT JOIN pupils ON class_id = classes.id
           GROUP BY classes.id ORDER BY changed DESC, classes.id DESC"""
    )
    return [
        Listed(number, name, datetime.fromisoformat(changed), pupils, int(read))
        for number, name, changed, pupils, read in rows
    ]


def load_class(db: Connection, class_id: int) -> SavedClass:
    own = db.execute("SELECT * FROM classes WHERE id = ?", [class_id]).fetchone()
    if own is None:
        raise NotFoundError("class")
    drafts: defaultdict[int, dict[int, list[File]]] = defaultdict(dict)
    for row in db.execute(
        """SELECT files.* FROM pupils JOIN files ON pupil_id = pupils.id
           WHERE class_id = ? ORDER BY draft, chosen DESC, files.id""",
        [class_id],
    ):
        file = _file(db, row)
        drafts[row["pupil_id"]].setdefault(file.draft, []).append(file)
    pupils = tuple(
        Pupil(
            number,
            name,
            tuple(Draft(n, f[0], tuple(f[1:])) for n, f in enumerate(drafts[number].values(), 1)),
        )
        for number, name in db.execute("SELECT id, name FROM pupils WHERE class_id = ?", [class_id])
    )
    tables = tuple(
        Table(number, name, tuple(json.loads(headings)), *rest)
        for number, name, headings, *rest in db.execute(
            """SELECT id, name, headings, text_column, name_column, problem
               FROM tables WHERE class_id = ?""",
            [class_id],
        )
    )
    return SavedClass(
        class_id, own["name"], own["prompt"], bool(own["conclusions"]), pupils, tables
    )


def load_file(db: Connection, class_id: int, file_id: int) -> File:
    row = db.execute(
        """SELECT files.* FROM files JOIN pupils ON pupil_id = pupils.id
           WHERE files.id = ? AND class_id = ?""",
        [file_id, class_id],
    ).fetchone()
    if row is None:
        raise NotFoundError("file")
    return _file(db, row)


def _file(db: Connection, row: Row) -> File:
    query = "SELECT kind, start, end, value FROM marks WHERE file_id = ? ORDER BY rowid"
    return File(
        row["id"],
        row["draft"],
        row["table_id"],
        datetime.fromisoformat(row["added"]),
        bool(row["chosen"]),
        bool(row["pending"]),
        bool(row["is_read"]),
        row["failure"],
        row["prompt"],
        tuple(Mark(*mark) for mark in db.execute(query, [row["id"]])),
        row["record"],
    )

"""Every class of one teacher, and the model that reads their essays."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection

from arguscope.batch.one import EssayAnalyzer
from arguscope.classroom import handing_back, roster
from arguscope.classroom.backlog import Backlog
from arguscope.classroom.database import Database, NotFoundError
from arguscope.classroom.edits import MAX_NAME_CHARACTERS, Edits, checked_name, now
from arguscope.classroom.intake import Added, add_work, replace_rows
from arguscope.classroom.uploads import Upload, read_uploads
from arguscope.document import Refusal, Source
from arguscope.errors import InputError


class Classroom:
    """A teacher's classes. With a `folder`, every change is saved there before its call returns.

    It may be shared between threads. Essays are analysed on `threads` of its own.
    """

    def __init__(self, folder: Path | None, analyzer: EssayAnalyzer, *, threads: int = 1) -> None:
        self._database = Database(folder)
        self._backlog = Backlog(self._database, analyzer, threads)
        self.folder = self._database.path and self._database.path.parent
        for listed in self.classes():
            self._backlog.start(listed.id)

    def classes(self) -> list[roster.Listed]:
        with self._database.transaction() as db:
            return roster.list_classes(db)

    def open(self, class_id: int) -> roster.SavedClass:
        with self._database.transaction() as db:
            return roster.load_class(db, class_id)

    def waiting(self, class_id: int) -> int:
        """How many of its essays are still to be analysed."""
        count = self._backlog.start(class_id)
        if count and self._backlog.error:
            raise self._backlog.error
        return count

    def create(
        self,
        uploads: Sequence[Upload],
        name: str | None = None,
        prompt: str | None = None,
        conclusions: bool = False,
    ) -> int:
        """The id of a new class. Without a `name`, it takes that of its zip, table or folder."""
        received = read_uploads(uploads)
        results = [work.result for work in received.work]
        if len(results) == 1 and isinstance(results[0], Refusal) and not received.tables:
            raise InputError(f"{results[0].source}: {results[0].error}")
        name = checked_name(name or _name_of(uploads))
        with self._database.transaction(writes=True) as db:
            added = db.execute(
                "INSERT INTO classes (name, conclusions, changed) VALUES (?, 0, ?)", [name, now()]
            )
            edits = Edits(db, added.lastrowid or 0)
            edits.set_assignment(prompt, conclusions)
            add_work(edits, received)
        self._backlog.start(edits.class_id)
        return edits.class_id

    def add(self, class_id: int, uploads: Sequence[Upload], pupil_id: int | None = None) -> Added:
        """Late work and later drafts. What the class already has is passed over.

        A single essay goes to the pupil with `pupil_id`, whatever its name.
        """
        received = read_uploads(uploads)
        # A form that is downloaded again is read from the columns that were read before.
        headings = [tuple(table.headings) for table in received.tables]
        tables = self.open(class_id).tables
        if same := [t for t in tables if [t.headings] == headings and t.text_column]:
            columns = same[-1].text_column, same[-1].single_name_column
            received = read_uploads(uploads, *columns)
        with self.editing(class_id) as edits:
            return add_work(edits, received, pupil_id)

    def choose_columns(
        self, class_id: int, table_id: int, text_column: str | None, name_column: str | None
    ) -> None:
        """Read a table again. A column that is None is looked for."""
        with self._database.transaction() as db:
            upload = _table(db, class_id, table_id)
        received = read_uploads([upload], text_column, name_column)
        for table in received.tables:
            if table.problem:
                raise InputError(f"{table.problem} Choose it from the list.")
            with self.editing(class_id) as edits:
                _table(edits.db, class_id, table_id)
                replace_rows(edits, table_id, table, [row for row in received.work if row.table])

    @contextmanager
    def editing(self, class_id: int) -> Iterator[Edits]:
        """The block's changes are saved together, and any essay that they touch is analysed."""
        with self._database.transaction(writes=True) as db:
            touched = db.execute("UPDATE classes SET changed = ? WHERE id = ?", [now(), class_id])
            if not touched.rowcount:
                raise NotFoundError("class")
            yield Edits(db, class_id)
        self._backlog.start(class_id)

    def delete(self, class_id: int) -> None:
        """For good: its text is overwritten in the file."""
        with self._database.transaction(writes=True) as db:
            db.execute("DELETE FROM classes WHERE id = ?", [class_id])
        roster.parse_record.cache_clear()
        handing_back.entry_of.cache_clear()

    def close(self) -> None:
        self._backlog.close()
        self._database.close()


def _table(db: Connection, class_id: int, table_id: int) -> Upload:
    query = "SELECT name, content FROM tables WHERE id = ? AND class_id = ?"
    if (row := db.execute(query, [table_id, class_id]).fetchone()) is None:
        raise NotFoundError("table")
    return row["name"], row["content"]


def _name_of(uploads: Sequence[Upload]) -> str:
    folder, *others = {name.partition("/")[0] for name, _ in uploads}
    name = folder if "/" in uploads[0][0] else Source(folder).stem
    return "New class" if others or not name.strip() else name.strip()[:MAX_NAME_CHARACTERS]

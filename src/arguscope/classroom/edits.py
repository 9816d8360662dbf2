"""The changes that a teacher makes to one class, within a transaction."""

from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime
from sqlite3 import Connection

from arguscope.classroom.database import NotFoundError
from arguscope.classroom.identity import Identity
from arguscope.classroom.marks import Mark, Marks, with_mark, without_mark
from arguscope.classroom.roster import File, load_file
from arguscope.document import Analysis, Refusal
from arguscope.errors import InputError
from arguscope.formats.record import record_line
from arguscope.text import encodable

MAX_NAME_CHARACTERS = 200

_IN_CLASS = "pupil_id IN (SELECT id FROM pupils WHERE class_id = ?)"


def now() -> str:
    return datetime.now(UTC).isoformat()


def checked_name(name: str) -> str:
    name = " ".join(encodable(name).split())
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise InputError(f"A name needs from 1 to {MAX_NAME_CHARACTERS} characters. Type another.")
    return name


@dataclass(frozen=True, slots=True)
class Edits:
    """The changes to one class. Each can be sent twice, as after a lost reply, with no harm."""

    db: Connection
    class_id: int

    def rename_class(self, name: str) -> None:
        self.db.execute(
            "UPDATE classes SET name = ? WHERE id = ?", [checked_name(name), self.class_id]
        )

    def set_assignment(self, prompt: str | None, conclusions: bool) -> None:
        """The essays are analysed again if this changes anything."""
        changed = self.db.execute(
            """UPDATE classes SET prompt = :prompt, conclusions = :conclusions
               WHERE id = :id AND (prompt IS NOT :prompt OR conclusions != :conclusions)""",
            {
                "prompt": prompt and encodable(prompt),
                "conclusions": conclusions,
                "id": self.class_id,
            },
        )
        if changed.rowcount:
            self.analyse_again()

    def analyse_again(self) -> None:
        self.db.execute(
            f"UPDATE files SET pending = pending + 1 WHERE {_IN_CLASS}", [self.class_id]
        )

    def remove_table(self, table_id: int) -> None:
        """The table goes, and with it the essays that were read from it."""
        self.db.execute(
            "DELETE FROM tables WHERE id = ? AND class_id = ?", [table_id, self.class_id]
        )
        self.tidy()

    def add_pupil(self, name: str) -> int:
        name = checked_name(name.strip()[:MAX_NAME_CHARACTERS] or "Unnamed")
        added = self.db.execute(
            "INSERT INTO pupils (class_id, name) VALUES (?, ?)", [self.class_id, name]
        )
        return added.lastrowid or 0

    def rename_pupil(self, pupil_id: int, name: str) -> None:
        self._require_pupil(pupil_id)
        self.db.execute("UPDATE pupils SET name = ? WHERE id = ?", [checked_name(name), pupil_id])

    def merge_pupils(self, pupil_id: int, into: int) -> None:
        """Their drafts go together, in the order in which they were added."""
        self._require_pupil(pupil_id)
        self._require_pupil(into)
        self.db.execute("UPDATE files SET pupil_id = ? WHERE pupil_id = ?", [into, pupil_id])
        self.tidy()

    def remove_pupil(self, pupil_id: int) -> None:
        self.db.execute(
            "DELETE FROM pupils WHERE id = ? AND class_id = ?", [pupil_id, self.class_id]
        )

    def new_draft(self) -> int:
        number: int = self.db.execute("SELECT ifnull(max(draft), 0) + 1 FROM files").fetchone()[0]
        return number

    def add_file(
        self, pupil_id: int, draft: int, result: Analysis | Refusal, table_id: int | None = None
    ) -> int:
        """It is an attachment until it is chosen."""
        prompt = result.essay.prompt if isinstance(result, Analysis) else None
        added = self.db.execute(
            """INSERT INTO files (pupil_id, table_id, draft, chosen, added, prompt, pending, record)
               VALUES (?, ?, ?, 0, ?, ?, 1, ?)""",
            [pupil_id, table_id, draft, now(), prompt and encodable(prompt), record_line(result)],
        )
        return added.lastrowid or 0

    def choose_file(self, file_id: int) -> None:
        """Make it the essay of its draft."""
        draft = self._file(file_id).draft
        self.db.execute("UPDATE files SET chosen = (id = ?) WHERE draft = ?", [file_id, draft])

    def make_latest(self, file_id: int) -> None:
        """Make it the pupil's latest draft. An essay takes its attachments along."""
        self._move(self._file(file_id), "draft", self.new_draft())

    def attach_file(self, file_id: int, beside: int) -> None:
        """Make it an attachment of the draft whose essay is `beside`."""
        file, essay = self._file(file_id), self._file(beside)
        if file.draft != essay.draft:
            self.db.execute(
                """UPDATE files SET (pupil_id, draft, chosen) =
                   (SELECT pupil_id, draft, 0 FROM files WHERE id = ?) WHERE id = ?""",
                [beside, file_id],
            )
            self.tidy()

    def separate_file(self, file_id: int) -> int:
        """Give it a row of its own, as another pupil's work. This undoes a merge."""
        file = self._file(file_id)
        pupil_id = self.add_pupil(Identity(file.result).name)
        self._move(file, "pupil_id", pupil_id)
        return pupil_id

    def remove_file(self, file_id: int) -> None:
        self.db.execute(f"DELETE FROM files WHERE id = ? AND {_IN_CLASS}", [file_id, self.class_id])
        self.tidy()

    def set_read(self, file_id: int, is_read: bool) -> None:
        self._file(file_id)
        self.db.execute("UPDATE files SET is_read = ? WHERE id = ?", [is_read, file_id])

    def mark(self, file_id: int, mark: Mark) -> None:
        file = self._file(file_id)
        if not isinstance(file.result, Analysis):
            raise InputError("This file could not be read, so it cannot be marked. Choose another.")
        self._save_marks(file, with_mark(file.result, file.marks, mark))

    def unmark(self, file_id: int, mark: Mark) -> None:
        """Take back the marks that this one would replace."""
        file = self._file(file_id)
        self._save_marks(file, without_mark(file.marks, mark))

    def comment(self, file_id: int, start: int, end: int, text: str, replacing: str = "") -> str:
        """The comment as it is saved. If another tab has changed `replacing`, both are kept."""
        mark = Mark("comment", start, end, encodable(text).strip())
        marks = self._file(file_id).marks
        saved = "".join(old.value for old in marks if old not in without_mark(marks, mark))
        if saved != replacing.strip() and saved not in mark.value:
            mark = replace(mark, value=f"{saved}\n\n{mark.value}".strip())
        (self.mark if mark.value else self.unmark)(file_id, mark)
        return mark.value

    def tidy(self) -> None:
        """Leave no draft without an essay, and no pupil without a draft."""
        self.db.execute(
            f"""UPDATE files SET chosen = 1 WHERE id IN (SELECT min(id) FROM files
                WHERE {_IN_CLASS} GROUP BY draft HAVING NOT max(chosen))""",
            [self.class_id],
        )
        self.db.execute(
            """DELETE FROM pupils WHERE class_id = ?
               AND NOT EXISTS (SELECT 1 FROM files WHERE pupil_id = pupils.id)""",
            [self.class_id],
        )

    def _move(self, file: File, column: str, value: int) -> None:
        draft = file.draft
        if not file.is_chosen:
            draft = self.new_draft()
            self.db.execute("UPDATE files SET draft = ? WHERE id = ?", [draft, file.id])
        self.db.execute(f"UPDATE files SET {column} = ? WHERE draft = ?", [value, draft])
        self.tidy()

    def _save_marks(self, file: File, marks: Marks) -> None:
        self.db.execute("DELETE FROM marks WHERE file_id = ?", [file.id])
        rows = [(file.id, *astuple(mark)) for mark in marks]
        self.db.executemany("INSERT INTO marks VALUES (?, ?, ?, ?, ?)", rows)

    def _file(self, file_id: int) -> File:
        return load_file(self.db, self.class_id, file_id)

    def _require_pupil(self, pupil_id: int) -> None:
        query = "SELECT 1 FROM pupils WHERE id = ? AND class_id = ?"
        if not self.db.execute(query, [pupil_id, self.class_id]).fetchone():
            raise NotFoundError("pupil")

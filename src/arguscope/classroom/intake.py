"""New work joins a class: as a new pupil, as a later draft, or not at all if it is there."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from arguscope.batch import Result
from arguscope.classroom.edits import Edits
from arguscope.classroom.identity import MIN_LIKENESS_WITHOUT_NAME, Identity, Known, owner_of
from arguscope.classroom.roster import File, load_class
from arguscope.classroom.uploads import Received, UploadedTable, Work
from arguscope.document import Analysis, Refusal, origin_of
from arguscope.formats.record import record_line


@dataclass(slots=True)
class Added:
    """How many pupils are new, how many later drafts came, and how much was there already.

    `is_for_one` says that it went to the pupil whom the teacher named.
    """

    pupils: int = 0
    drafts: int = 0
    attachments: int = 0
    unchanged: int = 0
    is_for_one: bool = False


def add_work(edits: Edits, received: Received, pupil_id: int | None = None) -> Added:
    edits.db.execute(
        """DELETE FROM tables WHERE class_id = ? AND problem IS NULL
           AND NOT EXISTS (SELECT 1 FROM files WHERE table_id = tables.id)""",
        [edits.class_id],
    )
    tables = {table.name: _add_table(edits, table) for table in received.tables}
    return _Intake(edits).add(received.work, tables, pupil_id if len(received.work) == 1 else None)


def replace_rows(edits: Edits, table_id: int, table: UploadedTable, rows: list[Work]) -> None:
    """Put a table's rows, read from other columns, in place of the earlier ones.

    A text that was marked stays as an attachment, and is the essay again if its column is.
    """
    _describe_table(edits, table_id, table)
    earlier: defaultdict[str, list[tuple[int, File]]] = defaultdict(list)
    for pupil in load_class(edits.db, edits.class_id).pupils:
        for file in pupil.files:
            if file.table == table_id:
                earlier[str(file.source)].append((pupil.id, file))
    fresh: list[Work] = []
    renamed: dict[int, Work] = {}
    for row in rows:
        if not (files := earlier.get(origin_of(row.result).source or "")):
            fresh.append(row)
            continue
        pupil_id, shown = max(files, key=lambda pair: pair[1].is_chosen)
        _replace_row(edits, pupil_id, shown, [file for _, file in files], row.result)
        if Identity(shown.result).name != Identity(row.result).name:
            renamed[shown.draft] = row
    edits.tidy()
    intake = _Intake(edits, without=set(renamed))
    for draft, owner in zip(renamed, intake.owners(list(renamed.values())), strict=True):
        edits.db.execute("UPDATE files SET pupil_id = ? WHERE draft = ?", [owner.id, draft])
    edits.tidy()
    _Intake(edits).add(fresh, {table.name: table_id})


def _replace_row(edits: Edits, pupil_id: int, shown: File, files: list[File], new: Result) -> None:
    same = next((f for f in files if Identity(f.result).content == Identity(new).content), None)
    if same:
        if isinstance(same.result, Analysis) and isinstance(new, Analysis):
            new = replace(same.result, essay=replace(new.essay, prompt=same.result.essay.prompt))
        edits.db.execute("UPDATE files SET record = ? WHERE id = ?", [record_line(new), same.id])
    edits.choose_file(same.id if same else edits.add_file(pupil_id, shown.draft, new, shown.table))
    unmarked = [[file.id] for file in files if file is not same and not file.marks]
    edits.db.executemany("DELETE FROM files WHERE id = ?", unmarked)


class _Intake:
    """The class's pupils, kept up to date while one upload is added. `without` omits drafts."""

    def __init__(self, edits: Edits, without: set[int] | None = None) -> None:
        self._edits = edits
        self._pupils: list[Known] = []
        self._drafts: dict[tuple[int, str], int] = {}  # By pupil and content.
        self._unreadable: dict[int, int] = {}  # Latest drafts that were refused, by pupil.
        for pupil in load_class(edits.db, edits.class_id).pupils:
            if files := [file for file in pupil.files if file.draft not in (without or ())]:
                known = Known(pupil.id, pupil.name, [Identity(file.result) for file in files])
                self._pupils.append(known)
                for file, identity in zip(files, known.files, strict=True):
                    self._drafts[pupil.id, identity.content] = file.draft
                if isinstance((latest := pupil.drafts[-1].essay).result, Refusal):
                    self._unreadable[pupil.id] = latest.draft

    def owners(self, work: Sequence[Work]) -> list[Known]:
        """The pupil of each, who is added if need be."""
        identities = [Identity(item.result) for item in work]
        # Where the download says which files are one pupil's, that holds.
        groups = [(item.hand_in.pupil or "").casefold() or at for at, item in enumerate(work)]
        firsts: dict[str | int, Identity] = {}
        for group, identity in zip(groups, identities, strict=True):
            firsts.setdefault(group, identity)
        owners: dict[str | int, Known] = {}
        for group, identity in firsts.items():
            pupil = owner_of(identity, self._pupils, list(firsts.values()))
            if pupil is None:
                pupil = Known(self._edits.add_pupil(identity.name), identity.name, [])
                self._pupils.append(pupil)
            pupil.files.append(identity)
            pupil.is_new = True
            owners[group] = pupil
        return [owners[group] for group in groups]

    def add(
        self, work: Sequence[Work], tables: dict[str, int], pupil_id: int | None = None
    ) -> Added:
        added, before = Added(), {pupil.id for pupil in self._pupils}
        work = sorted(work, key=lambda item: item.hand_in.draft)
        named = [pupil for pupil in self._pupils if pupil.id == pupil_id]
        added.is_for_one = bool(named)
        for item, pupil in zip(work, named or self.owners(work), strict=True):
            essay, *others = map(Identity, (item.result, *item.attachments))
            others = [file for file in others if (pupil.id, file.content) not in self._drafts]
            draft = self._drafts.get((pupil.id, essay.content))
            # A revision may be put beside the old file, and be taken for its attachment.
            revisions = [f for f in others if f.likeness(essay) >= MIN_LIKENESS_WITHOUT_NAME]
            if draft and revisions:
                draft, essay = None, revisions[-1]
                others = [file for file in others if file is not essay]
            if draft is None:
                draft = self._add_draft(pupil.id, essay, tables.get(item.table or ""))
                added.drafts += pupil.id in before
                added.pupils += pupil.id not in before
                before.add(pupil.id)
            else:
                added.attachments += len(others)
                added.unchanged += 1
            for file in others:
                self._edits.add_file(pupil.id, draft, file.result)
                self._drafts[pupil.id, file.content] = draft
        return added

    def _add_draft(self, pupil_id: int, essay: Identity, table_id: int | None) -> int:
        """A file that is sent in place of an unreadable one is the same draft."""
        draft = self._unreadable.pop(pupil_id, None) or self._edits.new_draft()
        self._edits.choose_file(self._edits.add_file(pupil_id, draft, essay.result, table_id))
        self._drafts[pupil_id, essay.content] = draft
        return draft


def _add_table(edits: Edits, table: UploadedTable) -> int:
    added = edits.db.execute(
        "INSERT INTO tables (class_id, name, content) VALUES (?, ?, ?)",
        [edits.class_id, table.name, table.content],
    )
    _describe_table(edits, added.lastrowid or 0, table)
    return added.lastrowid or 0


def _describe_table(edits: Edits, table_id: int, table: UploadedTable) -> None:
    edits.db.execute(
        """UPDATE tables SET headings = ?, text_column = ?, name_column = ?, problem = ?
           WHERE id = ?""",
        [json.dumps(table.headings), table.text_column, table.name_column, table.problem, table_id],
    )

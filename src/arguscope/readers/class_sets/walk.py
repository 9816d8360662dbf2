"""From paths to submissions, in a stable order. What cannot be read becomes a `Refusal`."""

import io
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO
from zipfile import ZipFile

from arguscope.document import Refusal, Source
from arguscope.errors import InputError
from arguscope.files.inputs import STANDARD_INPUT
from arguscope.readers.blackboard import name_on_receipt
from arguscope.readers.class_sets.columns import NoEssayColumnError, Wanted
from arguscope.readers.class_sets.course_sites import Pupil, attempt_of
from arguscope.readers.class_sets.delimited import delimited_rows
from arguscope.readers.class_sets.file_names import is_junk, is_junk_path, member_path
from arguscope.readers.class_sets.folders import files_under
from arguscope.readers.class_sets.json_lines import json_lines_table
from arguscope.readers.class_sets.pupils import RECEIPT_NAME, submissions_of_pupil
from arguscope.readers.class_sets.submission import Submission
from arguscope.readers.class_sets.tables import submissions_in_rows
from arguscope.readers.class_sets.workbook import sheets_of
from arguscope.readers.limits import DEFAULT_LIMITS, MEGABYTE, Limits
from arguscope.readers.recognition import HEAD_BYTES, Clues, recognise
from arguscope.readers.zips import check_unpacked_size, open_member, open_zip
from arguscope.text import decode_text, encodable

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".jsonl", ".ndjson", ".xlsx", ".xlsm")

_Items = Iterator[Submission | Refusal]


def source_of(path: Path) -> Source:
    return Source("standard input" if path == STANDARD_INPUT else encodable(str(path)))


def submissions_in(
    paths: Iterable[Path],
    *,
    limits: Limits = DEFAULT_LIMITS,
    text_column: str | None = None,
    name_column: str | None = None,
    skip: Path | None = None,
) -> _Items:
    """Every submission in files, folders, zips and tables. Folders are read without `skip`."""
    walk = _Walk(limits, Wanted(text_column, name_column), skip)
    paths = [Path(path) for path in paths]
    # `corpus/*` names brat's own files along with the texts.
    wanted = [path for path in paths if not (path.name and is_junk(path.name))]
    if wanted and any(path.suffix == ".ann" for path in paths):
        paths = wanted
    files = [walk.on_disk(path) for path in paths]
    yield from walk.files(lambda: files)


def submissions_in_uploads(
    uploads: Sequence[tuple[str, bytes]],
    *,
    limits: Limits = DEFAULT_LIMITS,
    text_column: str | None = None,
    name_column: str | None = None,
    on_headings: Callable[[Source, list[str]], None] | None = None,
) -> _Items:
    """Every submission in files that are held in memory, each with its name or relative path.

    Several are read as a folder is, so that a pupil's files come together.
    """
    several = len(uploads) > 1
    files = [
        _File(Source(encodable(name)), name, partial(io.BytesIO, data), in_set=several)
        for name, data in uploads
        if not (several and is_junk_path(name))
    ]
    return _Walk(limits, Wanted(text_column, name_column, on_headings)).files(lambda: files)


@dataclass(frozen=True, slots=True)
class _File:
    """A file that is not yet opened. `full_name` has its folders, with forward slashes."""

    source: Source
    full_name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    path: Path | None = None
    author: str | None = None
    is_folder: bool = False
    in_set: bool = False
    """It was found in a folder or a zip, and not named by the user."""
    single: bool = False
    """It is known not to be a class set, and is never taken apart."""

    @property
    def is_named_as_set(self) -> bool:
        """A class set's own name may look like a pupil's file, as "survey_12_345_a.csv" does."""
        name = self.full_name.lower()
        return name.endswith(_TABLE_SUFFIXES) or (name.endswith(".zip") and not self.in_set)


@dataclass(frozen=True, slots=True)
class _Walk:
    limits: Limits
    wanted: Wanted
    skip: Path | None = None

    def files(self, listing: Callable[[], Iterable[_File]]) -> _Items:
        """The files are listed twice, so that a huge folder need not be held in memory."""
        by_pupil: defaultdict[Pupil, list[tuple[str, _File]]] = defaultdict(list)
        for file in listing():
            if attempt := attempt_of(file.full_name):
                by_pupil[attempt.pupil].append((attempt.when, file))
        authors = self._authors(by_pupil)
        for file in listing():
            if (attempt := attempt_of(file.full_name)) is None:
                # Brightspace adds a page that lists what was handed in.
                if not (authors and file.source.name == "index.html"):
                    yield from self._file(file)
            elif own := by_pupil.pop(attempt.pupil, None):
                if all(file.is_named_as_set for _, file in own):
                    for _, table in own:
                        yield from self._file(replace(table, author=authors[attempt.pupil]))
                else:
                    yield from self._pupil(own, authors[attempt.pupil])

    def _authors(self, by_pupil: Mapping[Pupil, list[tuple[str, _File]]]) -> dict[Pupil, str]:
        """Each pupil's name. Namesakes get their ids added."""
        names = {
            pupil: pupil.name or self._name_on_receipt(file for _, file in own) or pupil.id
            for pupil, own in by_pupil.items()
        }
        bearers = Counter(name for name, _ in {(name, p.id) for p, name in names.items()})
        return {p: f"{name} ({p.id})" if bearers[name] > 1 else name for p, name in names.items()}

    def _name_on_receipt(self, files: Iterable[_File]) -> str | None:
        for file in files:
            if RECEIPT_NAME.search(file.full_name):
                with suppress(InputError, OSError), file.open() as stream:
                    return name_on_receipt(decode_text(self.limits.read(stream)))
        return None

    def _pupil(self, own: list[tuple[str, _File]], author: str) -> _Items:
        files = [
            (when, item)
            for when, file in own
            for item in self._file(replace(file, author=author, single=True))
        ]
        return submissions_of_pupil(author, files, self.limits) if files else iter(())

    def on_disk(self, path: Path, problem: str | None = None, *, in_set: bool = False) -> _File:
        @contextmanager
        def opened() -> Iterator[IO[bytes]]:
            if problem:
                raise InputError(problem)
            with path.open("rb") as stream:
                if stream.seekable():
                    yield stream
                else:
                    with self.spooled(path.name, stream) as copy:
                        yield copy

        if path == STANDARD_INPUT and not in_set:
            return _File(source_of(path), "", lambda: self.spooled("", sys.stdin.buffer))
        # A folder is no hand-in, whatever its name, but its files may be.
        is_folder = not in_set and os.path.isdir(path)  # noqa: PTH112 (Path raises for a long name)
        full_name = "" if is_folder else path.absolute().as_posix()
        return _File(source_of(path), full_name, opened, path, in_set=in_set, is_folder=is_folder)

    def _folder(self, folder: Path) -> _Items:
        def listing() -> Iterator[_File]:
            return (self.on_disk(*found, in_set=True) for found in files_under(folder, self.skip))

        return _at_least_one(self.files(listing), "The folder is empty. Put the essays in it.")

    @contextmanager
    def spooled(self, name: str, pipe: IO[bytes]) -> Iterator[IO[bytes]]:
        """A seekable copy of a pipe. Of a document, only as much as shows it to be too large."""
        with SpooledTemporaryFile(self.limits.document_bytes + MEGABYTE) as copy:
            head = pipe.read(HEAD_BYTES)
            is_set = head.startswith(b"PK") or recognise(Clues(name, io.BytesIO(head))).holds
            # A short read is the end; a terminal would wait for a second Ctrl-D.
            more = copy.write(head) == HEAD_BYTES
            while more and (is_set or copy.tell() <= self.limits.document_bytes):
                more = copy.write(pipe.read(MEGABYTE)) == MEGABYTE
            copy.seek(0)
            yield copy

    def _file(self, file: _File) -> _Items:
        try:
            if file.path and file.is_folder:
                yield from self._folder(file.path)
                return
            with file.open() as stream:
                yield from self._content(file, stream)
        except InputError as error:
            yield Refusal.of(file.source, error, file.author)
        except FileNotFoundError:
            yield Refusal.of(file.source, "The file does not exist. Check its name.", file.author)
        except OSError as error:
            cause = f"The file cannot be read ({error.strerror or error})."
            yield Refusal.of(file.source, f"{cause} Check its name and permissions.", file.author)

    def _content(self, file: _File, stream: IO[bytes]) -> _Items:
        file_type = recognise(Clues(file.source.name, stream, self.limits))
        if file_type.is_result and file.in_set:
            return
        match None if file.single else file_type.holds:
            case "rows":
                rows = delimited_rows(stream, self.limits)
                yield from submissions_in_rows(file.source, rows, self.wanted)
            case "objects":
                header, rows = json_lines_table(stream, self.limits)
                yield from submissions_in_rows(file.source, rows, self.wanted, header)
            case "sheets":
                yield from self._workbook(file.source, stream)
            case "files":
                yield from self._archive(file, open_zip(stream, self.limits))
            case _ if file_type.refusal and not file.single:
                raise InputError(file_type.refusal)
            case _:
                yield Submission(file.source, self.limits.read(stream), file.author, file.path)

    def _archive(self, file: _File, archive: ZipFile) -> _Items:
        check_unpacked_size(archive, self.limits)
        # A form's responses are downloaded as a zipped table. Zips in zips stay shut.
        members = [
            _File(
                file.source.inside(name),
                name,
                partial(open_member, archive, member),
                in_set=True,
                single=not name.lower().endswith(_TABLE_SUFFIXES),
            )
            for member in archive.infolist()
            if not (name := member_path(member)).endswith("/") and not is_junk_path(name)
        ]
        items = self.files(lambda: members)
        return _at_least_one(items, "The zip holds no essays. Download it again.")

    def _workbook(self, source: Source, stream: IO[bytes]) -> _Items:
        """Each sheet that holds essays. Those after the first are named in the source."""
        found = False
        without_essays: InputError | None = None
        for name, rows in sheets_of(stream, self.limits):
            sheet = source.inside(name) if found else source
            try:
                yield from submissions_in_rows(sheet, rows, self.wanted)
            except NoEssayColumnError as error:
                without_essays = without_essays or error
                continue
            except InputError as error:
                yield Refusal.of(sheet, error)
            found = True
        if not found:
            raise without_essays or InputError("The workbook has no visible sheet. Unhide one.")


def _at_least_one(items: _Items, refusal: str) -> _Items:
    if (first := next(items, None)) is None:
        raise InputError(refusal)
    yield first
    yield from items

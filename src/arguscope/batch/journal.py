"""JSON Lines written so that an interrupted run can go on.

Records are added to OUT.partial, which takes the name OUT once the last one is written.
"""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, zip_longest
from pathlib import Path
from typing import BinaryIO

from arguscope.batch.one import Result
from arguscope.batch.ordering import WORKER_LOST
from arguscope.document import Analysis
from arguscope.errors import ArguscopeError, OutputError
from arguscope.files import Inputs, Output, file_hash, whole_file
from arguscope.files.ledger import Ledger, Run, locked_ledger, value_hash
from arguscope.files.whole import is_device, open_private
from arguscope.formats.record import from_record, record_line

_RECORD_OPENING = b'{"schema"'


def can_journal(out: Path) -> bool:
    return not is_device(out) and not os.path.isdir(out)  # noqa: PTH112 (Path's own can raise)


def cannot_resume(path: Path, cause: str) -> OutputError:
    return OutputError(
        f"Cannot resume from {path}: {cause}. Give the inputs, model and options of the first run.",
        "resume",
    )


class Journal:
    """A run's records. `resume` starts from OUT.partial, or else OUT, complete or cut short."""

    def __init__(self, output: Output, *, resume: bool) -> None:
        self._output, self._resume = output, resume
        self._out = output.real
        self._partial = self._out.with_name(f"{self._out.name}.partial")
        found = filter(_has_content, (self._partial, self._out))
        self.earlier = next(found, None) if resume else None
        self._kept_bytes = 0
        self._analysed = False

    def check(self) -> None:
        """Refuse, before any work, to replace a file whose content would be lost."""
        Inputs([*filter(os.path.isfile, self._output.inputs)]).protect(self._partial)
        with self._as_output_error():
            replace(self._output, overwrite=self._may_replace(self.earlier)).check()

    def changed_options(self, options: Mapping[str, object]) -> list[str] | None:
        """Those that differ from the earlier run's, or None if its options are not stored."""
        run = self.earlier and Ledger(self._out.parent).run_of(self.earlier.name)
        if not run or not run.options:
            return None
        return [name for name, now in _hashed(options).items() if run.options.get(name, now) != now]

    def earlier_results(self) -> Iterator[Result]:
        """The whole records of the earlier run. Those that are read here are kept."""
        if self.earlier is None:
            return
        with self._as_output_error():
            for number, line in enumerate(_whole_lines(self.earlier), 1):
                if (result := _result_in(line)) is None:
                    raise cannot_resume(self.earlier, f"line {number} is not a record")
                self._kept_bytes += len(line)
                self._analysed |= isinstance(result, Analysis)
                yield result

    def set_aside(self) -> Path | None:
        """Before a fresh start, move an interrupted run's records to a free name."""
        if self._resume or not _has_content(self._partial):
            return None
        with self._as_output_error():
            with self._locked():
                names = (self._partial.with_suffix(f".{number}.partial") for number in count(1))
                free = next(name for name in names if not os.path.lexists(name))
            return self._partial.rename(free)

    def finish(
        self, results: Iterable[Result], options: Mapping[str, object], again: Iterable[int] = ()
    ) -> None:
        """Add each result as it comes, then give the file its name.

        The first results take the places of the earlier records with the numbers in `again`.
        """
        lines = map(self._line, results)
        with self._as_output_error():
            self._out.parent.mkdir(parents=True, exist_ok=True)
            replaced = dict(zip(again, lines, strict=False))
            if self.earlier and (replaced or self.earlier == self._out):
                self._copy(self.earlier, replaced)
            with self._locked() as file:
                with locked_ledger(self._out.parent) as ledger:
                    ledger.save(Run({self._partial.name: ""}, options=_hashed(options)))
                # The last record that is kept may lack its line break.
                file.truncate(max(0, self._kept_bytes - 1))
                file.write(b"\n" if self._kept_bytes else b"")
                for line in lines:
                    file.write(line)
                    file.flush()
                file.flush()
                os.fsync(file.fileno())
            self._put_in_place(options)

    def _line(self, result: Result) -> bytes:
        self._analysed |= isinstance(result, Analysis)
        return record_line(result)

    def _copy(self, earlier: Path, replaced: Mapping[int, bytes]) -> None:
        self._locked().close()  # It makes the file, and the copy keeps its permissions.
        with whole_file(self._partial) as copy:
            lines = enumerate(_whole_lines(earlier), 1)
            copy.writelines(replaced.get(number, line) for number, line in lines)
            self._kept_bytes = copy.tell()

    def _put_in_place(self, options: Mapping[str, object]) -> None:
        if not self._analysed and self._out.exists():
            self._partial.unlink()
            return
        # Records that somebody edited stay theirs, so no later run replaces them unasked.
        edited = self._resume and _has_content(self._out) and not self._is_unchanged()
        run = Run({self._out.name: "" if edited else file_hash(self._partial)})
        run.options = _hashed(options)
        output = replace(self._output, overwrite=self._may_replace(self._partial))
        output.replace_with(self._partial, run)

    def _is_unchanged(self) -> bool:
        return Ledger(self._out.parent).is_unchanged(self._out.name)

    def _may_replace(self, source: Path | None) -> bool:
        """Whether replacing OUT was asked for, or loses nothing as `source` has its records."""
        if self._output.overwrite or not self._resume:
            return self._output.overwrite
        if not _has_content(self._out):
            return True
        return source is not None and all(
            old is None or old == new or WORKER_LOST.encode() in old
            for old, new in zip_longest(_whole_lines(self._out), _whole_lines(source))
        )

    def _locked(self) -> BinaryIO:
        file = open_private(self._partial)
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                file.close()
                raise OutputError(
                    f"Another run is writing {self._out}. Let it end, or choose another place.",
                    "out",
                ) from None
            except OSError:
                pass  # Some network file systems have no locks.
        return file

    @contextmanager
    def _as_output_error(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OutputError(
                f"Cannot write {self._output.path}: {error.strerror or error}. "
                "Mend that and resume the run, or choose another place.",
                "out",
            ) from None


def _has_content(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > 0  # noqa: PTH113 (Path's own can raise)


def _hashed(options: Mapping[str, object]) -> dict[str, str]:
    return {name: value_hash(value) for name, value in options.items()}


def _whole_lines(path: Path) -> Iterator[bytes]:
    """Each with its line break, and without a last record that was cut off."""
    with path.open("rb") as file:
        for line in file:
            # A machine that loses power can leave zeros for the last bytes.
            opening = line.rstrip(b"\0")[: len(_RECORD_OPENING)]
            if line.endswith(b"\n"):
                yield line
            elif _result_in(line) or not _RECORD_OPENING.startswith(opening):
                yield line + b"\n"


def _result_in(line: bytes) -> Result | None:
    try:
        return from_record(json.loads(line))
    except (ArguscopeError, ValueError, RecursionError):
        return None

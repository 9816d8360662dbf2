"""A folder that gets a file or more for each essay, among whatever else it holds."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from arguscope.errors import OutputError
from arguscope.files.inputs import Inputs
from arguscope.files.ledger import Ledger, Run, locked_ledger
from arguscope.files.whole import draft_in, file_hash, open_private, put_in_place, write_errors


@dataclass(frozen=True, slots=True)
class OutputFolder:
    """A folder of outputs. A file in it is replaced only by a run over much the same essays.

    So one class never takes a namesake's report from another. With `is_class`, the files include
    an index of the essays: the folder then holds one class, and no report that the index lacks.
    """

    path: Path
    inputs: Sequence[Path] = ()
    overwrite: bool = False
    is_class: bool = False

    @property
    def real(self) -> Path:
        return Path(os.path.realpath(self.path))

    def check(self, names: Iterable[str], essays: Collection[str]) -> None:
        """Refuse to write files of these names, about the essays with these hashes."""
        with write_errors(self.path):
            self._check(Ledger(self.real), names, set(essays))

    def write(
        self,
        files: Iterable[tuple[str, bytes]],
        essays: Collection[str],
        worth_replacing: Callable[[], bool],
        shared: Mapping[str, str],
    ) -> None:
        """No file arrives before all are made, so that a refused or stopped run changes nothing.

        `essays` and `worth_replacing` are consulted only then. `shared` files belong to no essay,
        and are added where the folder has none of their name.
        """
        real = self.real
        with write_errors(self.path), draft_in(real) as drafts:
            drafts.mkdir(0o700)
            names = [_draft(drafts, name, content) for name, content in files]
            if not names:
                return
            with locked_ledger(real) as ledger:
                if not worth_replacing() and any(os.path.lexists(real / name) for name in names):
                    return
                self._check(ledger, names, set(essays))
                for name, text in shared.items():
                    if not os.path.lexists(real / name):
                        put_in_place(drafts / _draft(drafts, name, text.encode()), real / name)
                run = Run({}, sorted(essays), self.is_class)
                try:
                    for name in names:
                        hashed = file_hash(drafts / name)
                        put_in_place(drafts / name, real / name)
                        run.files[name] = hashed
                    if self.is_class and worth_replacing():
                        self._remove_stale(ledger, run)
                finally:
                    ledger.save(run)

    def _check(self, ledger: Ledger, names: Iterable[str], essays: set[str]) -> None:
        taken = [name for name in names if os.path.lexists(ledger.folder / name)]
        inputs = Inputs(self.inputs)
        for name in taken:
            inputs.protect(ledger.folder / name)
            if (ledger.folder / name).is_dir():
                raise OutputError(f"{self.path / name} is a folder. Choose another place.", "out")
        if self.overwrite:
            return
        for name in taken:
            ledger.require_unchanged(name, self.path / name)
        for run in set(filter(None, map(ledger.run_of, taken))):
            if not self._continues(run, essays):
                name = next(name for name in taken if name in run.files)
                raise OutputError(
                    f"{self.path / name} holds results for other essays than these. "
                    "Give each class a folder of its own.",
                    "overwrite",
                )

    def _continues(self, earlier: Run, essays: set[str]) -> bool:
        """Whether this is an earlier run again, give or take late and withdrawn work."""
        before = set(earlier.essays)
        if not before:
            return False
        if before <= essays or (essays <= before and not self.is_class):
            return True
        return 2 * len(before & essays) >= len(before | essays)

    def _remove_stale(self, ledger: Ledger, run: Run) -> None:
        inputs, essays = Inputs(self.inputs), set(run.essays)
        for earlier in ledger.runs:
            if earlier.is_class and (self.overwrite or self._continues(earlier, essays)):
                for name in earlier.files.keys() - run.files.keys():
                    path = ledger.folder / name
                    # Where case is ignored, an old name may lead to a new file.
                    is_new = any(name.casefold() == new.casefold() for new in run.files)
                    if ledger.is_unchanged(name) and not is_new and path not in inputs:
                        path.unlink()


def _draft(folder: Path, name: str, content: bytes) -> str:
    with open_private(folder / name) as file:
        file.write(content)
    return name

"""One file, or one folder that is replaced whole, which a user named as an output."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from arguscope.errors import OutputError
from arguscope.files.inputs import Inputs
from arguscope.files.ledger import Ledger, Run, content_hash, locked_ledger
from arguscope.files.whole import (
    draft_in,
    is_device,
    open_private,
    put_in_place,
    whole_folder,
    write_errors,
)


@dataclass(frozen=True, slots=True)
class Output:
    """An output that replaces only our own unchanged work, or with `overwrite` anything.

    None of `inputs` is ever replaced. Call `check` before the work, and `write` or `folder` after.
    """

    path: Path
    inputs: Sequence[Path] = ()
    overwrite: bool = False

    @property
    def real(self) -> Path:
        """Where links and `..` lead, even through folders that do not exist yet."""
        return Path(os.path.realpath(self.path))

    def check(self) -> None:
        real = self.real
        with write_errors(self.path):
            if is_device(self.path) or not os.path.lexists(real):
                return
            if real.is_dir():
                Inputs(self.inputs).protect_within(real)
            else:
                Inputs(self.inputs).protect(real)
            ledger = Ledger(real.parent)
            # As `mktemp` or `mkdir` leaves it. But a file of ours may be emptied by hand.
            is_free = _is_empty(real) and (real.is_dir() or not ledger.run_of(real.name))
            if not (self.overwrite or is_free):
                ledger.require_unchanged(real.name, self.path)

    def write(
        self,
        content: str | bytes | Iterable[bytes],
        worth_replacing: Callable[[], bool] = lambda: True,
    ) -> None:
        """Write the file whole. Its pieces may be made as they are asked for.

        Once they are, `worth_replacing` says whether they may take an earlier file's place.
        """
        content = content.encode() if isinstance(content, str) else content
        pieces = [content] if isinstance(content, bytes) else content
        real = self.real
        with write_errors(self.path):
            if is_device(self.path):
                with self.path.open("ab") as stream:
                    stream.writelines(pieces)
                return
            if real.is_dir():
                raise OutputError(f"{self.path} is a folder. Name a file.", "out")
            with draft_in(real.parent) as draft:
                with open_private(draft) as file:
                    file.writelines(pieces)
                    file.flush()
                    os.fsync(file.fileno())
                if worth_replacing() or not (_is_empty(draft) or real.exists()):
                    self.replace_with(draft, Run({real.name: content_hash(draft)}))

    def replace_with(self, draft: Path, run: Run) -> None:
        with locked_ledger(self.real.parent) as ledger:
            self.check()  # Again, as the work took time.
            put_in_place(draft, self.real)
            ledger.save(run)

    @contextmanager
    def folder(self) -> Iterator[Path]:
        """A draft that replaces the folder once the block has ended without an error."""
        real = self.real
        with whole_folder(real) as draft:
            yield draft
            self.check()
        with locked_ledger(real.parent) as ledger:
            ledger.save(Run({real.name: content_hash(real)}))


def _is_empty(path: Path) -> bool:
    return not any(path.iterdir()) if path.is_dir() else path.stat().st_size == 0

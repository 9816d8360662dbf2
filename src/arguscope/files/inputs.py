"""A run's inputs, which are never replaced."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from arguscope.errors import OutputError
from arguscope.files.whole import is_device

STANDARD_INPUT = Path("-")
# A file's device and inode.
FileId = tuple[int, int]

# An annotation file and its text are one input, whichever of the two was named.
_COMPANIONS = {".txt": ".ann", ".ann": ".txt", ".json": ".txt", ".xml": ".txt"}
_ELSEWHERE = "Choose another place."


class Inputs:
    """The files that a run reads, however they are spelled or linked to."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths

    @classmethod
    def of_source(cls, source: str | None) -> "Inputs":
        """The file that a result names as its source, if there is one."""
        return cls([Path(source)] if source and not _is_folder(Path(source)) else [])

    def __contains__(self, path: Path) -> bool:
        return os.path.isfile(path) and (  # noqa: PTH113 (Path's own can raise)
            _identity(path) in self._file_identities or self._inside_a_folder(path)
        )

    def protect(self, path: Path) -> None:
        """Refuse a path at which writing would replace an input."""
        if Path(os.path.realpath(path)) in self:
            raise OutputError(
                f"{path} is one of the inputs, or belongs to one. {_ELSEWHERE}", "out"
            )

    def protect_within(self, folder: Path) -> None:
        """Refuse to replace a whole folder that is an input, or holds one."""
        real = folder.resolve()
        if any(path.resolve().is_relative_to(real) for path in (*self._paths, *self._files)):
            raise OutputError(f"{folder} is one of the inputs, or holds one. {_ELSEWHERE}", "out")

    def protect_folder(self, folder: Path, suffixes: Sequence[str]) -> None:
        """Refuse a folder in which files with these suffixes could replace inputs."""
        if (identity := _identity(folder)) is None:
            return
        if any(
            file.suffix.lower() in suffixes and _identity(file.parent) == identity
            for file in self._files
        ) or (self._inside_a_folder(folder) and any(folder.glob("*"))):
            raise OutputError(
                f"{folder} holds inputs, which the results could replace. {_ELSEWHERE}", "out"
            )

    def _inside_a_folder(self, path: Path) -> bool:
        real = path.resolve()
        return any(_identity(place) in self._folders for place in (real, *real.parents))

    @cached_property
    def _folders(self) -> dict[FileId | None, Path]:
        return {_identity(path): path for path in self._paths if _is_folder(path)}

    @cached_property
    def _files(self) -> list[Path]:
        named = [path for path in self._paths if not _is_folder(path)]
        companions = [
            path.with_suffix(suffix)
            for path in named
            if (suffix := _COMPANIONS.get(path.suffix.lower()))
        ]
        linked = [link for folder in self._folders.values() for link in _links_in(folder)]
        return [path for path in (*named, *companions, *linked) if _identity(path)]

    @cached_property
    def _file_identities(self) -> set[FileId | None]:
        identities = {_identity(path) for path in self._files}
        if STANDARD_INPUT in self._paths:
            with suppress(OSError, ValueError):
                status = os.fstat(sys.stdin.fileno())
                identities.add((status.st_dev, status.st_ino))
        return identities


def can_be_read_twice(paths: Sequence[Path]) -> bool:
    """Whether none of them is a pipe."""
    return not any(path == STANDARD_INPUT or is_device(path) for path in paths)


def _identity(path: Path) -> FileId | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path's own can raise)


def _links_in(folder: Path) -> Iterator[Path]:
    """What the symbolic links below a folder point at."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_symlink():
                yield Path(os.path.realpath(entry.path))
            elif entry.is_dir():
                yield from _links_in(Path(entry.path))

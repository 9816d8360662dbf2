"""The files of a folder and its subfolders."""

import os
from collections.abc import Iterator
from pathlib import Path

from arguscope.readers.class_sets.file_names import is_junk


def files_under(folder: Path, skip: Path | None = None) -> Iterator[tuple[Path, str | None]]:
    """Each file, by name and without junk, with what is wrong if it must not be opened."""
    return _entries(folder, Path(os.path.realpath(skip)) if skip else None, ())


def _entries(
    folder: Path, skip: Path | None, above: tuple[Path, ...]
) -> Iterator[tuple[Path, str | None]]:
    real = folder.resolve()
    if real in above:  # A link back up: these files are being listed already.
        return
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (a Path for each would triple the memory)
    except OSError as error:
        yield folder, f"The folder cannot be read ({error.strerror}). Check its permissions."
        return
    for name in names:
        if is_junk(name) or (skip and name == skip.name and real == skip.parent):
            continue
        path = folder / name
        try:
            is_folder, is_file = path.is_dir(), path.is_file()
        except OSError as error:
            yield path, f"The file cannot be read ({error.strerror}). Check its permissions."
            continue
        if is_folder:
            yield from _entries(path, skip, (*above, real))
        elif is_file:
            yield path, None
        else:
            yield path, "This is a broken link, a pipe or a device. Put the essay in its place."

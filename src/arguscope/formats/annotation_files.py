"""Which files, among those named and those in folders, hold annotations."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from arguscope.document import Refusal
from arguscope.files.inputs import STANDARD_INPUT
from arguscope.formats.registry import FORMATS, READERS
from arguscope.formats.texts import text_path


@dataclass(slots=True)
class AnnotationFiles:
    """The files `found`, in the order given and each folder by name, and the folders' others."""

    found: list[Path | Refusal] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)


def annotation_suffixes(format: str | None = None) -> set[str]:
    return {
        Path(f"name{suffix}").suffix
        for name in ([format] if format else READERS)
        for suffix in FORMATS[name].suffixes
    }


def annotation_files(paths: Sequence[Path], format: str | None = None) -> AnnotationFiles:
    suffixes = annotation_suffixes(format)
    files = AnnotationFiles()
    texts = _texts_of([path for path in paths if path.suffix.lower() in suffixes])
    for path in paths:
        if path == STANDARD_INPUT or not os.path.isdir(path):  # noqa: PTH112 (it never raises)
            if path not in texts:
                files.found.append(path)
            continue
        inside = list(_walk(path))
        wanted = [f for f in inside if isinstance(f, Refusal) or f.suffix.lower() in suffixes]
        if not wanted:
            kinds = ", ".join(sorted(suffixes))
            error = f"The folder holds no annotation file ({kinds}). For essays, use analyze."
            files.found.append(Refusal(str(path), error))
            continue
        files.found += wanted
        used = {*wanted, *_texts_of([file for file in wanted if isinstance(file, Path)])}
        files.passed_over += [
            f for f in inside if isinstance(f, Path) and f not in used and f.suffix != ".conf"
        ]
    return files


def _texts_of(annotations: Sequence[Path]) -> set[Path]:
    """A .txt beside an annotation file is its text, not an input of its own."""
    return {text_path(path) for path in annotations}


def _walk(folder: Path) -> Iterator[Path | Refusal]:
    try:
        with os.scandir(folder) as scan:
            entries = sorted(scan, key=lambda entry: entry.name)
    except OSError as error:
        yield Refusal(
            str(folder), f"The folder cannot be read: {error.strerror}. Check its rights."
        )
        return
    for entry in entries:
        if entry.name.startswith(".") or entry.name == "__MACOSX":
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(Path(entry.path))
        elif entry.is_file() or entry.is_symlink():
            yield Path(entry.path)

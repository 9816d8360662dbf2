"""The NAME.ann and NAME.txt pairs of a folder, or of a zip such as `brat-project-final.zip`."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from arguscope.corpora.tables import read_side_file
from arguscope.document import Analysis
from arguscope.errors import ArguscopeError, InputError
from arguscope.formats.brat import read_brat
from arguscope.formats.label_map import NO_MAP, LabelMap, UnknownLabelsError

_MAX_UNPACKED_BYTES = 512 * 2**20


@dataclass(frozen=True, slots=True)
class BratFolder:
    """The brat files in `folder`, which the user called `given`."""

    folder: Path
    given: Path
    names: list[str]
    labels: LabelMap = NO_MAP

    def read(self, name: str, text: str | None = None) -> Analysis:
        """One essay's annotations. `text` stands in for NAME.txt where that is missing."""
        annotations = self.folder / f"{name}.ann"
        if text is not None and not annotations.with_suffix(".txt").exists():
            with TemporaryDirectory() as both:
                Path(both, annotations.name).write_bytes(read_side_file(annotations).encode())
                Path(both, f"{name}.txt").write_bytes(text.encode())
                return replace(self, folder=Path(both)).read(name)
        source = str(self.given / f"{name}.ann")
        try:
            analysis = read_brat(annotations, labels=self.labels)
        except UnknownLabelsError:
            raise
        except ArguscopeError as error:
            message = str(error).replace(str(self.folder), str(self.given))
            raise InputError(message if name in message else f"{source}: {message}") from None
        return replace(analysis, essay=replace(analysis.essay, source=source))


@contextmanager
def brat_folder(path: Path) -> Iterator[BratFolder]:
    if path.is_dir():
        yield _listed(path, path)
    elif not path.exists():
        raise InputError(f"{path} does not exist. Give a folder or zip of .ann and .txt files.")
    else:
        with TemporaryDirectory() as folder:
            _unpack(path, Path(folder))
            yield _listed(Path(folder), path)


def _listed(folder: Path, given: Path) -> BratFolder:
    names = sorted(path.stem for path in folder.glob("*.ann") if not path.name.startswith("."))
    if not names:
        raise InputError(
            f"{given} holds no .ann file. Give the folder that has NAME.ann beside each NAME.txt."
        )
    return BratFolder(folder, given, names)


def _unpack(path: Path, folder: Path) -> None:
    """Write the pairs side by side, under their bare names, so none can leave the folder."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = _pairs_in(archive)
            if sum(member.file_size for member in members) > _MAX_UNPACKED_BYTES:
                raise InputError(f"{path} is too large to read as a zip. Unpack it first.")
            for member in members:
                target = folder / Path(PurePosixPath(member.filename).name).name
                if target.exists():
                    raise InputError(
                        f"{path} holds {target.name} twice. Unpack it and name one of its folders."
                    )
                target.write_bytes(archive.read(member))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError):
        raise InputError(
            f"{path} is not a folder or a readable zip. "
            "Give a folder or zip of .ann and .txt files."
        ) from None


def _pairs_in(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    # macOS adds a hidden copy of each file's attributes.
    stems = {
        name.removesuffix(".ann")
        for name in archive.namelist()
        if name.endswith(".ann") and not PurePosixPath(name).name.startswith(".")
    }
    wanted = {stem + suffix for stem in stems for suffix in (".ann", ".txt")}
    return [member for member in archive.infolist() if member.filename in wanted]

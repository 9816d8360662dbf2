"""Files are written whole or not at all, and never over an input."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from arguscope.errors import OutputError


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes its name only once the block has ended without an error."""
    partial = path.parent / f".{secrets.token_hex(6)}.partial"
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must be written to, not replaced.
            with path.open("wb") as stream:
                yield stream
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("xb") as file:
            yield file
        partial.replace(path)
    except OSError as error:
        raise OutputError(
            f"Cannot write {path}: {error.strerror or error}. Choose another place with --out."
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_whole(path: Path, content: str | bytes) -> None:
    with whole_file(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def check_not_an_input(path: Path, inputs: Iterable[Path]) -> None:
    for given in inputs:
        with suppress(OSError):  # What does not exist cannot be overwritten.
            if path.samefile(given):
                raise OutputError(f"{path} is one of the inputs. Choose another place with --out.")

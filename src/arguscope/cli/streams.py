"""Standard output and error that may be full or closed."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from arguscope.errors import OutputError


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Output that cannot be written is an `OutputError`, and such a message is dropped."""
    for descriptor in range(3):
        try:
            os.fstat(descriptor)
        except OSError:
            # Else the next file to be opened would get this number. Writing to it still fails.
            os.set_inheritable(os.open(os.devnull, os.O_RDONLY), True)
    output = _guarded(sys.stdout or _opened(1), quiet=False)
    with redirect_stdout(output), redirect_stderr(_guarded(sys.stderr or _opened(2), quiet=True)):
        yield


def _opened(descriptor: int) -> TextIO:
    return io.TextIOWrapper(io.FileIO(descriptor, "w", closefd=False), errors="replace")


def _guarded(stream: TextIO, *, quiet: bool) -> TextIO:
    return io.TextIOWrapper(
        io.BufferedWriter(_Guard(stream, quiet)),
        stream.encoding,
        stream.errors,
        line_buffering=bool(quiet or stream.isatty() or getattr(stream, "write_through", False)),
    )


class _Guard(io.RawIOBase):
    """A stream that drops everything after one failure, so Python reports nothing at its exit."""

    def __init__(self, stream: TextIO, quiet: bool) -> None:
        self._stream, self._quiet = stream, quiet
        self._raw: Any = getattr(stream.buffer, "raw", stream.buffer)
        self._failed = False

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, data: Any) -> int | None:
        try:
            written: int | None = len(data) if self._failed else self._raw.write(data)
        except OSError as error:
            self._failed = True
            if self._quiet:
                return len(data)
            if isinstance(error, BrokenPipeError):
                raise  # The reader has seen enough; the command ends quietly.
            raise OutputError(
                f"Cannot write to standard output: {error.strerror}. Send it somewhere else."
            ) from None
        return written

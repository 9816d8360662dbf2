"""Results are written as they come, so memory does not grow with their number."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from arguscope.document import Analysis, Refusal
from arguscope.errors import OutputError
from arguscope.files import whole_file, write_whole
from arguscope.output.destination import Inputs, check_destination, writes_a_folder
from arguscope.output.rendering import chunks_of, files_of, print_text


def write_results(
    results: Iterable[Analysis | Refusal],
    format: str,
    out: Path | None,
    *,
    inputs: Sequence[Path],
    many: bool,
) -> None:
    """Write to `out`, or to standard output. `many` says that the run is a batch.

    A destination that cannot work is refused before the first result is asked for.
    """
    check_destination(format, out, inputs=inputs, many=many)
    if not many:
        results = _at_most_one(results)
    if out is None:
        _to_standard_output(results, format, many)
    elif writes_a_folder(format, out, many):
        _to_folder(results, format, out, Inputs(inputs), many)
    else:
        _to_file(chunks_of(results, format, many), out, many)


def _at_most_one(results: Iterable[Analysis | Refusal]) -> Iterator[Analysis | Refusal]:
    for count, result in enumerate(results):
        if count:
            raise OutputError("The input holds several essays. Write them as a batch.")
        yield result


def _to_folder(
    results: Iterable[Analysis | Refusal], format: str, out: Path, inputs: Inputs, many: bool
) -> None:
    # Files are named after their source, so a saved record's could replace the essay it came from.
    original = Inputs([])

    def watched() -> Iterator[Analysis | Refusal]:
        nonlocal original
        for result in results:
            source = result.essay.source if isinstance(result, Analysis) else result.source
            original = Inputs.of_source(source)
            yield result

    for name, content in files_of(watched(), format, many):
        inputs.protect(out / name)
        original.protect(out / name)
        write_whole(out / name, content)


def _to_file(chunks: Iterator[bytes], out: Path, many: bool) -> None:
    if not many:
        # An essay that was refused must not leave an empty file in place of an earlier result.
        if (first := next(chunks, None)) is None:
            return
        chunks = chain([first], chunks)
    with whole_file(out) as file:
        file.writelines(chunks)


def _to_standard_output(results: Iterable[Analysis | Refusal], format: str, many: bool) -> None:
    if format == "text":
        from rich.console import Console

        # Text is for the terminal, so it keeps the terminal's encoding, however narrow.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        print_text(results, Console(file=sys.stdout), many)
        return
    sys.stdout.flush()
    for chunk in chunks_of(results, format, many):
        try:
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            raise  # The reader has seen enough; the command ends quietly.
        except OSError as error:
            raise OutputError(
                f"Cannot write to standard output: {error.strerror}. Name a file with --out."
            ) from None

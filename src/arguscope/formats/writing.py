"""Results go to standard output, a file or a folder, in the format that was asked for.

They are written as they come, so memory does not grow with their number.
"""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from arguscope.document import Analysis, Refusal, Source, origin_of
from arguscope.errors import OutputError
from arguscope.files import Inputs, Output, OutputFolder
from arguscope.files.ledger import value_hash
from arguscope.formats.registry import FORMATS, WRITERS, format_named_by
from arguscope.formats.reports import Results, print_text
from arguscope.report.names import FileNames


class Expected(Protocol):
    """What names a result's files before there is a result: a submission, essay or refusal."""

    @property
    def source(self) -> Source | str | None: ...

    @property
    def author(self) -> str | None: ...


@dataclass(frozen=True, slots=True)
class Destination:
    """Where a run's results go. No `out` is standard output; `many` says that it is a batch."""

    format: str
    out: Path | None
    inputs: Sequence[Path] = ()
    many: bool = False
    overwrite: bool = False

    def check(self) -> None:
        """Refuse, before any work is done, a place that cannot take the results."""
        out, format = self.out, FORMATS[self.format]
        if not self.is_folder:
            if out is not None:
                Output(out, self.inputs, self.overwrite).check()
            return
        why = "writes several files" if format.companions else "writes a file for each essay"
        if out is None or (not _is_folder(out) and format_named_by(out)):
            raise OutputError(
                f"The {self.format} format {why}. Name a folder, such as results.", "out"
            )
        if format.table:
            example = out / f"results{format.suffixes[0]}"
            raise OutputError(f"{out} is a folder. Name a file, such as {example}.", "out")
        real = self._folder(out).real
        if os.path.lexists(real) and not _is_folder(real):
            raise OutputError(
                f"{out} is a file, but the {self.format} format {why}. Name a folder."
            )
        index = (".csv",) if self._is_class else ()
        Inputs(self.inputs).protect_folder(real, (*self._suffixes, *index))

    def check_files(self, expected: Iterable[Expected]) -> None:
        """Refuse a folder in which the files for these essays would do harm.

        `expected` is read only if the folder holds something.
        """
        if not (self.out and self.is_folder and any(self._folder(self.out).real.glob("*"))):
            return
        stems, names, essays, has_work = FileNames(), [], set(), False
        for item in expected:
            source = Source.parse(str(item.source or ""))
            stem = stems.stem_for(source, item.author)
            names += [stem + suffix for suffix in self._suffixes]
            essays.add(_essay_hash(source, item.author))
            has_work |= not isinstance(item, Refusal)
        if not has_work:
            return
        if self.many and (class_files := FORMATS[self.format].class_files):
            names += [name for name, _ in class_files([])]
        self._folder(self.out).check(names, essays)

    def write(self, results: Results) -> None:
        """A run that analysed nothing replaces nothing."""
        self.check()
        if not self.many:
            results = _at_most_one(results)
        if self.out is None:
            self._to_standard_output(results)
        elif self.is_folder:
            self._to_folder(results, self.out)
        else:
            watch = _Watch()
            pieces = WRITERS[self.format](map(watch.see, results), self.many)
            Output(self.out, self.inputs, self.overwrite).write(pieces, lambda: watch.analysed)

    @property
    def is_folder(self) -> bool:
        format = FORMATS[self.format]
        if format.companions or (self.many and not format.joins):
            return True
        return self.out is not None and _is_folder(self.out)

    @property
    def _is_class(self) -> bool:
        return self.many and FORMATS[self.format].class_files is not None

    @property
    def _suffixes(self) -> tuple[str, ...]:
        """Those of one essay's files."""
        return (FORMATS[self.format].suffixes[0], *FORMATS[self.format].companions)

    def _folder(self, out: Path) -> OutputFolder:
        return OutputFolder(out, self.inputs, self.overwrite, self._is_class)

    def _to_folder(self, results: Results, out: Path) -> None:
        folder, watch, essays = self._folder(out), _Watch(), set[str]()

        def listed() -> Iterator[Analysis | Refusal]:
            for result in map(watch.see, results):
                origin = origin_of(result)
                essays.add(_essay_hash(Source.parse(origin.source), origin.author))
                yield result

        def files() -> Iterator[tuple[str, bytes]]:
            for name, content in self._files(listed()):
                # Files are named after their source, so a saved record's could replace its essay.
                Inputs.of_source(watch.source).protect(folder.real / name)
                yield name, content

        folder.write(files(), essays, lambda: watch.analysed, FORMATS[self.format].shared_files)

    def _files(self, results: Results) -> Iterator[tuple[str, bytes]]:
        format = FORMATS[self.format]
        if format.class_files and self.many:
            yield from format.class_files(results)
            return
        names = FileNames()
        for result in results:
            if not (content := list(WRITERS[self.format]([result], False))):
                continue
            origin = origin_of(result)
            stem = names.stem_for(Source.parse(origin.source), origin.author)
            yield stem + format.suffixes[0], b"".join(content)
            for suffix, writer in format.companions.items():
                yield stem + suffix, b"".join(writer([result], False))

    def _to_standard_output(self, results: Results) -> None:
        if self.format == "text":
            from rich.console import Console

            # Text is for the terminal, so it keeps the terminal's encoding, however narrow.
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(errors="replace")
            print_text(results, Console(file=sys.stdout), self.many)
            return
        sys.stdout.flush()
        for piece in WRITERS[self.format](results, self.many):
            sys.stdout.buffer.write(piece)
            sys.stdout.buffer.flush()


class _Watch:
    """Whether any result so far was an analysis, and the source of the last."""

    analysed = False
    source: str | None = None

    def see(self, result: Analysis | Refusal) -> Analysis | Refusal:
        self.analysed |= isinstance(result, Analysis)
        self.source = origin_of(result).source
        return result


def _essay_hash(source: Source, author: str | None) -> str:
    """The same for one essay from run to run, however its file is spelled or its table sorted."""
    source = replace(source, file=os.path.realpath(source.file.replace("\0", "")))
    return value_hash([source.file, author] if author else str(source))


def _is_folder(path: Path) -> bool:
    return os.path.isdir(os.path.realpath(path))  # noqa: PTH112 (Path's own can raise)


def _at_most_one(results: Results) -> Iterator[Analysis | Refusal]:
    for count, result in enumerate(results):
        if count:
            raise OutputError("The input holds several essays. Write them as a batch.")
        yield result

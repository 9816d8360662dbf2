"""`arguscope convert`: annotations from one format to another, without the model."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arguscope.cli.messages import as_wrong_usage, tell
from arguscope.cli.options import LabelMapOption, OverwriteOption
from arguscope.document import Analysis, Refusal, origin_of
from arguscope.errors import InputError
from arguscope.files.inputs import can_be_read_twice
from arguscope.formats.annotation_files import annotation_files
from arguscope.formats.label_map import LabelMap, UnknownLabelsError
from arguscope.formats.losses import Losses
from arguscope.formats.registry import FORMATS, READERS, WRITERS, resolve_format
from arguscope.formats.writing import Destination

if TYPE_CHECKING:
    from arguscope.formats.reading import ReadResult


def convert(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="Annotation files or saved records, or folders of them; - is standard input.",
            readable=False,
        ),
    ],
    format: Annotated[
        str | None,
        typer.Option(
            "--format", help=f"One of {', '.join(WRITERS)}. Default: by --out's extension, or text."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="A file, or a folder for brat and for many documents. Default: stdout."),
    ] = None,
    overwrite: OverwriteOption = False,
    from_format: Annotated[
        str | None,
        typer.Option("--from", help=f"One of {', '.join(READERS)}. Default: by content."),
    ] = None,
    label_map: LabelMapOption = None,
) -> None:
    """Convert annotations or saved records to another format or a report, without the model."""
    with as_wrong_usage():
        if from_format is not None and from_format not in READERS:
            known = ", ".join(READERS)
            raise InputError(f"The format {from_format!r} cannot be read. Use one of: {known}.")
        files = annotation_files(paths, from_format)
        read = partial(_read_all, files.found, from_format, LabelMap.of(label_map))
        documents = read()
        format = resolve_format(format, out)
        # One file may hold a batch, and only reading on tells.
        first = list(islice(documents, 2))
        documents = chain(first, documents)
        many = len(first) > 1 or any(map(os.path.isdir, paths))
        destination = Destination(
            format, out, [*paths, *filter(None, [label_map])], many, overwrite
        )
        destination.check()
        ahead = read()
        if not can_be_read_twice(paths):
            # A pipe is read once, so what the check reads ahead waits in memory.
            documents, ahead = tee(documents)
        destination.check_files(origin_of(document.result) for document in ahead)
        del ahead  # Or it would keep every document that it has not read.
    account = _Account(format, many)
    destination.write(account.results(documents))
    if files.passed_over:
        tell(
            f"Passed over {len(files.passed_over)} file(s) without annotations to read "
            f"(first: {files.passed_over[0]})."
        )
    account.tell_changes()
    if account.refused:
        raise typer.Exit(1)


def _read_all(
    files: Iterable[Path | Refusal], format: str | None, labels: LabelMap
) -> Iterator["ReadResult"]:
    from arguscope.formats.reading import ReadResult, read_annotations

    for file in files:
        if isinstance(file, Refusal):
            yield ReadResult(file, failed=True)
        else:
            yield from read_annotations(file, format, labels)


class _Account:
    """Tells each refusal as it comes, and at the end, once, what was changed or lost."""

    def __init__(self, format: str, many: bool) -> None:
        self.refused = False
        self._format = format
        self._holds_refusals = FORMATS[format].holds_refusals(many)
        self._losses = Losses(FORMATS[format].lacks)
        self._documents = 0
        self._proposals: list[dict[str, str]] = []
        self._first_unknown: str | None = None
        self._warnings = Counter[str]()
        self._first_sources: dict[str, str | None] = {}

    def results(self, documents: Iterable["ReadResult"]) -> Iterator[Analysis | Refusal]:
        for document in documents:
            if isinstance(result := document.result, Analysis):
                self._documents += 1
                self._losses.add(result)
                self._warnings.update(document.warnings)
                for warning in document.warnings:
                    self._first_sources.setdefault(warning, result.essay.source)
                # brat holds no feedback, and its annotations may have been corrected.
                if document.is_brat and "feedback" not in FORMATS[self._format].lacks:
                    result = result.with_feedback()
            elif document.proposal:  # Told at the end, with one map for all the documents.
                self.refused = True
                self._proposals.append(document.proposal)
                self._first_unknown = self._first_unknown or result.source
            elif document.failed or not self._holds_refusals:
                self.refused = True
                source = result.source or "A saved record"
                error = result.error if document.failed else f"It was not analysed. {result.error}"
                tell(error if error.startswith(source) else f"{source}: {error}")
            yield result

    def tell_changes(self) -> None:
        for warning, count in self._warnings.items():
            where = self._first_sources[warning]
            if count > 1:
                where = f"{count} of {self._documents} documents (first: {where})"
            tell(f"In {where}, {warning}.")
        if lost := self._losses.found():
            tell(
                f"The {self._format} format cannot hold: {'; '.join(lost)}. json keeps everything."
            )
        if self._proposals:
            cause = (
                f"{len(self._proposals)} document(s) have labels that are unknown, and were not "
                f"converted (first: {self._first_unknown})."
            )
            tell(UnknownLabelsError.of(cause, self._proposals))

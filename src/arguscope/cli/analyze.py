"""`arguscope analyze`."""

import os
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from arguscope.analyzer import Analyzer
from arguscope.batch.one import Options, Result
from arguscope.batch.pipeline import Batch, Intake, is_resumable
from arguscope.batch.progress import progress_bar
from arguscope.batch.runner import Runner
from arguscope.cli.conclude import AdapterOption, BaseModelOption
from arguscope.cli.messages import as_wrong_usage, tell, with_flag, wrong_usage
from arguscope.cli.options import OverwriteOption
from arguscope.conclusions import own_premises, prepare
from arguscope.document import HandIn, Refusal, Source
from arguscope.formats.registry import FORMATS, WRITERS, resolve_format
from arguscope.readers.limits import DEFAULT_LIMITS, Limits
from arguscope.report.conclusions import NO_CONCLUSION


def _option(panel: str, text: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=panel, **settings)


def _checked_limit(value: float) -> float:
    if not 0 < value <= 10**9:
        raise typer.BadParameter("Give a number above 0, up to a billion.")
    return value


_output = partial(_option, "Output")
_reading = partial(_option, "Reading")
_batches = partial(_option, "Batches")
_limit = partial(_option, "Limits", callback=_checked_limit, metavar="N")

_PATHS = "Essays, folders, zips or tables. - is standard input."
_FORMATS = f"{', '.join(WRITERS)}. By default it follows the extension of --out, or is text."
_OUT = "A file, or a folder for brat and for many reports. By default, standard output."
_VERBATIM = "Take the decoded file as it is, so that offsets refer to it."
_GOLD_SPANS = "Verbatim, with component boundaries from the .ann beside each .txt."
_PROMPT = "The assignment, for essays whose title does not state it."
_COLUMN = "The heading or number of a table's column of"
_CONCLUSIONS = "Add the conclusion that each argument's premises point to, machine-written."
_JOBS = "How many essays are analysed at once. By default, one on each core."
_RAY = "Run on the Ray cluster at this address. `local` starts one."
_RESUME = "Continue an interrupted run into a JSONL file."

Text = str | None


def analyze(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help=_PATHS)],
    format_name: Annotated[Text, _output(_FORMATS, "--format", metavar="F")] = None,
    out: Annotated[Path | None, _output(_OUT)] = None,
    overwrite: OverwriteOption = False,
    verbatim: Annotated[bool, _reading(_VERBATIM, "--verbatim")] = False,
    gold_spans: Annotated[bool, _reading(_GOLD_SPANS, "--gold-spans")] = False,
    text_column: Annotated[Text, _reading(f"{_COLUMN} essays.", metavar="COLUMN")] = None,
    name_column: Annotated[Text, _reading(f"{_COLUMN} names.", metavar="COLUMN")] = None,
    prompt: Annotated[Text, _option("Analysis", _PROMPT, metavar="TEXT")] = None,
    model: Annotated[Path | None, _option("Analysis", "A trained bundle.", metavar="DIR")] = None,
    conclusions: Annotated[bool, _option("Conclusions", _CONCLUSIONS, "--conclusions")] = False,
    adapter: AdapterOption = None,
    base_model: BaseModelOption = None,
    jobs: Annotated[int | None, _batches(_JOBS, min=1, metavar="N")] = None,
    ray: Annotated[Text, _batches(_RAY, metavar="ADDRESS")] = None,
    resume: Annotated[bool, _batches(_RESUME, "--resume")] = False,
    max_words: Annotated[int, _limit("Words in an essay.")] = DEFAULT_LIMITS.words,
    max_document_mb: Annotated[float, _limit("MB of a document.")] = DEFAULT_LIMITS.document_mb,
    max_pdf_pages: Annotated[int, _limit("Pages in a PDF.")] = DEFAULT_LIMITS.pdf_pages,
    max_zip_members: Annotated[int, _limit("Files in a zip.")] = DEFAULT_LIMITS.zip_members,
    max_zip_mb: Annotated[float, _limit("MB of a zip, unpacked.")] = DEFAULT_LIMITS.zip_mb,
) -> None:
    """Show the argument of each essay: thesis, claims, premises and weak paragraphs."""
    inputs = _inputs(paths)
    with as_wrong_usage():
        format_name = resolve_format(format_name, out)
    if resume and not is_resumable(format_name, out):
        raise wrong_usage("--resume continues a JSONL file. Add --out FILE.jsonl.")
    if (adapter or base_model) and not conclusions:
        raise wrong_usage("--adapter and --base-model are for conclusions. Add --conclusions.")

    limits = Limits(max_words, max_document_mb, max_pdf_pages, max_zip_members, max_zip_mb)
    # An argument may hold bytes that are not text.
    prompt = os.fsencode(prompt or "").decode(errors="replace").strip() or None
    concluding = adapter.absolute() if adapter else conclusions
    options = Options(limits, verbatim or gold_spans, prompt, concluding)
    runner = Runner(Analyzer, options, model, jobs, ray)
    if prompt:
        _warn_if_shortened(prompt, runner.analyzer.fitted_prompt(prompt))

    intake = Intake(inputs, limits, text_column, name_column, gold_spans)
    with as_wrong_usage():
        batch = Batch(intake, runner, format_name, out, resume=resume, overwrite=overwrite)
    if conclusions:
        if not FORMATS[format_name].holds_conclusions:
            tell(f"{format_name} has no place for conclusions. Use text, html, json or brat.")
        prepare(adapter, base_model)  # Here, so that one process downloads, with a bar in sight.

    # Results on the terminal show the progress themselves, and a bar would garble them.
    with_bar = batch.many and sys.stderr.isatty() and (out is not None or not sys.stdout.isatty())
    with progress_bar(batch.second_pass()) if with_bar else nullcontext() as advance:
        tally = _Tally(advance, conclusions)
        try:
            batch.run(tally.count, _tell_set_aside)
        except KeyboardInterrupt:
            if batch.journal:
                tell("Interrupted. Run the same command with --resume to continue.")
            raise
    if tally.refused:
        raise typer.Exit(1)


class _Tally:
    def __init__(self, advance: Callable[[], None] | None, conclusions: bool) -> None:
        self.refused = 0
        self._conclusions = conclusions
        self._advance = advance
        self._table: Source | None = None

    def count(self, result: Result) -> Result:
        if isinstance(result, Refusal):
            self.refused += 1
            result = replace(result, error=with_flag(result.error, result.setting))
            # A row's number says little, and a file's name already holds its author.
            is_named = result.author and result.author.split(" (")[0] not in (result.source or "")
            author = f" ({result.author})" if is_named else ""
            tell(f"{result.source}{author}: {result.error}")
        elif self._conclusions:
            for argument in result.arguments:
                if argument.conclusion is None and own_premises(result, argument):
                    place = f"{result.essay.source}, paragraph {argument.paragraph + 1}"
                    tell(f"{place}: {NO_CONCLUSION}")
        if not isinstance(result, Refusal) and result.essay.hand_in:
            self._tell_of(Source.parse(result.essay.source), result.essay.hand_in)
        if self._advance:
            self._advance()
        return result

    def _tell_of(self, source: Source, hand_in: HandIn) -> None:
        table = replace(source, row=None)
        if hand_in.passed_over and table != self._table:
            self._table = table
            others = ", ".join(f'"{heading}"' for heading in hand_in.passed_over)
            tell(
                f'{table}: The essays are read from "{hand_in.column}", not from {others}. '
                "--text-column chooses another column."
            )
        for warning in hand_in.warnings:
            tell(f"{source}: {warning}")


def _inputs(paths: list[str]) -> list[Path]:
    if "" in paths:
        raise wrong_usage("A path is empty. Name a file or a folder.")
    if paths.count("-") > 1:
        raise wrong_usage("Standard input can be read only once. Give - once.")
    if "-" in paths and sys.stdin is None:
        raise wrong_usage("Standard input is closed. Name a file instead of -.")
    return [Path(path) for path in paths]


def _warn_if_shortened(prompt: str, fitted: str) -> None:
    if (kept := len(fitted.split())) < len(prompt.split()):
        tell(
            f"The model takes only {kept} of the prompt's {len(prompt.split())} words. "
            "Shorten --prompt to the question itself."
        )


def _tell_set_aside(kept: Path) -> None:
    tell(
        f"Starting again, as --resume was not given. An interrupted run's records are now in "
        f"{kept}; to go on from them, take the number out of that name and add --resume."
    )

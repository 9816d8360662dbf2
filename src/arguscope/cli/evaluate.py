"""`arguscope evaluate`: scores against gold annotations, and checks on a data folder."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from arguscope.cli.messages import tell
from arguscope.cli.options import LabelMapOption, OverwriteOption
from arguscope.files import Output

_CHECKS = "Checks on a data folder"


def evaluate(
    gold: Annotated[
        Path,
        typer.Argument(
            metavar="GOLD",
            help="Annotations, such as a brat folder or zip; with the checks, the data folder.",
        ),
    ],
    ids: Annotated[
        Path | None, Option(help="The essays to score: one id a line, or train-test-split.csv.")
    ] = None,
    model: Annotated[Path | None, Option(help="A model bundle; default: the shipped one.")] = None,
    predictions: Annotated[
        Path | None, Option(help="Score these instead of a model: brat files or saved records.")
    ] = None,
    gold_spans: Annotated[
        bool, Option("--gold-spans", help="Score types, links and stances on the gold boundaries.")
    ] = False,
    sufficiency: Annotated[
        Path | None, Option(help="A table of labels: ESSAY, ARGUMENT, ANNOTATION.")
    ] = None,
    label_map: LabelMapOption = None,
    behaviour: Annotated[
        bool, Option("--behaviour", help="Run the behavioural checks.", rich_help_panel=_CHECKS)
    ] = False,
    feedback: Annotated[
        bool, Option("--feedback", help="Score against reviews.", rich_help_panel=_CHECKS)
    ] = False,
    check: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="Run only this check; may be repeated.", rich_help_panel=_CHECKS
        ),
    ] = None,
    split: Annotated[
        Literal["dev", "test"] | None,
        Option(help="The part to check on; default: dev.", rich_help_panel=_CHECKS),
    ] = None,
    reviews: Annotated[
        list[Path] | None,
        Option(
            metavar="PATH",
            help="Reviews beside the data folder's own: a file or a folder; may be repeated.",
            rich_help_panel=_CHECKS,
        ),
    ] = None,
    limit: Annotated[
        int | None, Option(min=1, help="Score only this many texts of each corpus.")
    ] = None,
    format_: Annotated[
        Literal["text", "json"] | None,
        Option("--format", help="Default: json if --out ends in .json, else text."),
    ] = None,
    out: Annotated[Path | None, Option(help="Default: standard output.")] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Score a model, or saved predictions, against gold annotations."""
    from arguscope.evaluation import run

    if out:
        given = filter(None, (gold, ids, predictions, sufficiency, label_map, *(reviews or ())))
        read = [*given, *_files_read(gold, predictions, reviews or [])]
        # Scores may lie in a folder of inputs: only the files that are read are at risk.
        output = Output(out, [*filter(os.path.isfile, read), *filter(None, [model])], overwrite)
        output.check()
    try:
        results = run.evaluate(
            gold,
            model=model,
            predictions=predictions,
            ids=ids,
            sufficiency=sufficiency,
            label_map=label_map,
            gold_spans=gold_spans,
            behaviour=behaviour,
            feedback=feedback,
            checks=check or (),
            split=split,
            reviews=reviews or (),
            limit=limit,
            progress=tell if sys.stderr.isatty() else lambda _: None,
        )
    except run.OptionsError as error:
        raise typer.BadParameter(str(error)) from None

    as_json = format_ == "json" if format_ else out is not None and out.suffix == ".json"
    content = results.as_json() if as_json else results.as_text()
    if out:
        output.write(content)
    else:
        sys.stdout.write(content)
    if out or as_json:
        for note in results.notes:
            tell(note)


def _files_read(gold: Path, predictions: Path | None, reviews: list[Path]) -> Iterator[Path]:
    from arguscope.corpora.data_folder import DataFolder
    from arguscope.corpora.gold import files_of_other_formats

    yield from DataFolder(gold).files()
    yield from files_of_other_formats(gold)
    for folder in filter(None, (gold, predictions)):
        yield from folder.glob("*.ann")  # Each protects its .txt too.
    if predictions and not any(predictions.glob("*.ann")):
        yield from predictions.glob("*.json*")
    for folder in reviews:
        yield from folder.glob("*.jsonl")

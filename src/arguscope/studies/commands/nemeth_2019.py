"""`arguscope study nemeth-2019`, with the thesis's tool and its figure 7.1."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Literal

import typer

from arguscope.cli.messages import tell
from arguscope.cli.options import OverwriteOption
from arguscope.document import Analysis, Essay, Refusal, Span
from arguscope.errors import ArguscopeError, InputError, OutputError
from arguscope.files import Output
from arguscope.studies.commands.run import Cache, require_extra, study_app
from arguscope.studies.nemeth_2019.features.tagging import Tagger
from arguscope.studies.product import Analyzer, Destination, read_annotations, submissions_in

_TAGGER_HELP = "NLTK's part-of-speech tagger, or rules that need no data."
_Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The seed.")]
_MovedEncoder = Annotated[
    str | None, typer.Option(help="Where the tool's encoder is, if it has moved.")
]
# An essay, its spans if they are given, and the file that a DPLP parse may lie beside.
_Predict = Callable[[Essay, list[Span] | None, Path | None], Analysis]


def _flags(
    seed: Annotated[int, typer.Option(min=0, help="The seed that draws the essays.")] = 0,
    tagger: Annotated[
        Tagger | None, typer.Option(help=f"{_TAGGER_HELP} Default: rules for smoke alone.")
    ] = None,
) -> None:
    """Németh 2019: relations and types of propositions from BERT vectors, and its tool."""


nemeth = study_app("nemeth-2019", _flags)


@nemeth.command()
def train(
    folder: Annotated[Path, typer.Argument(help="A folder of Unified Corpus XML files.")],
    out: Annotated[Path, typer.Option(help="The file to write, such as tool.safetensors.")],
    features: Annotated[
        Literal["all", "generable", "no-full-text"],
        typer.Option(help="`all` adds RST features, from DPLP files in the folder."),
    ] = "generable",
    encoder: Annotated[
        str | None, typer.Option(help="A hub name or a folder. Default: BERT base.")
    ] = None,
    tagger: Annotated[Tagger, typer.Option(help=_TAGGER_HELP)] = "nltk",
    epochs: Annotated[
        int | None, typer.Option(min=1, help="At most this many. Default: until no gain.")
    ] = None,
    seed: _Seed = 0,
    cache: Cache = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Train the thesis's tool: its networks for types of propositions and for relations."""
    require_extra()
    from arguscope.corpora.unified import unified_files
    from arguscope.studies.harness.encoders import BERT_BASE
    from arguscope.studies.harness.store import Store
    from arguscope.studies.nemeth_2019.corpora import read_unified
    from arguscope.studies.nemeth_2019.systems import System

    if out.is_dir():
        raise OutputError(f"{out} is a folder. Name a file, such as {out / 'tool.safetensors'}.")
    output = Output(out, [*unified_files(folder).values()], overwrite)
    output.check()
    _check_writable(out)
    refused: list[str] = []
    documents = read_unified(folder, refuse=refused.append, parses=features == "all", warn=tell)
    for fault in refused:
        tell(f"{fault} It is left out.")
    from arguscope.studies.nemeth_2019.tool import from_folder, storing

    system = System(groups=from_folder.groups_for(features, documents), tagger=tagger)
    system = replace(system, most_epochs=epochs or system.most_epochs)
    vectors = Store(out, cache).cache
    tool = from_folder.train_tool(documents, system, encoder or BERT_BASE, vectors, seed, tell)
    output.write(storing.to_bytes(tool))
    tell(f"Wrote {out}; use it with `arguscope study nemeth-2019 predict --tool`.")
    if refused:
        raise typer.Exit(1)


@nemeth.command()
def predict(
    paths: Annotated[list[Path], typer.Argument(help="Essays or folders.", readable=False)],
    tool: Annotated[Path, typer.Option(help="A file that `train` wrote.")],
    format: Annotated[
        Literal["xml", "json"] | None,
        typer.Option(help="Default: JSON if --out ends in .json, else XML."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="A file, or a folder for many essays. Default: stdout.")
    ] = None,
    verbatim: Annotated[
        bool, typer.Option("--verbatim", help="Offsets refer to the file's text, unchanged.")
    ] = False,
    encoder: _MovedEncoder = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Annotate raw text with a trained tool, as Unified Corpus XML or JSON with confidences."""
    require_extra()

    name = f"unified-{format or ('json' if out and out.suffix.lower() == '.json' else 'xml')}"
    found = iter(submissions_in(paths))
    first = list(islice(found, 2))  # One file may hold a batch.
    many = len(first) > 1 or any(map(os.path.isdir, paths))
    destination = Destination(name, out, [*paths, tool], many, overwrite)
    try:
        destination.check()
    except OutputError as error:
        tell(error)
        raise typer.Exit(2) from None
    annotate, refused = _predictor(tool, encoder), []

    def results() -> Iterator[Analysis]:
        for item in chain(first, found):
            try:
                if isinstance(item, Refusal):
                    raise InputError(item.error)
                yield annotate(item.read(verbatim=verbatim), None, item.path)
            except ArguscopeError as error:
                refused.append(item.source)
                tell(f"{item.source}: {error}")

    analyses = results()
    if written := list(islice(analyses, 1)):  # With none, --out stays as it was.
        destination.write(chain(written, analyses))
    if refused:
        raise typer.Exit(1)


@nemeth.command()
def figure(
    context: typer.Context,
    gold: Annotated[Path, typer.Argument(help="One essay's annotations, in any format read.")],
    tool: Annotated[Path | None, typer.Option(help="Predict with this trained tool.")] = None,
    model: Annotated[Path | None, typer.Option(help="Predict with this model bundle.")] = None,
    predicted: Annotated[Path | None, typer.Option(help="A saved prediction.")] = None,
    gold_spans: Annotated[
        bool, typer.Option("--gold-spans", help="Give the model the gold boundaries.")
    ] = False,
    out: Annotated[Path | None, typer.Option(help="An SVG file. Default: stdout.")] = None,
    encoder: _MovedEncoder = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Draw a predicted graph over the gold one (figure 7.1). Default: the shipped model's."""
    given = [path for path in (tool, model, predicted) if path]
    if len(given) > 1 or (predicted and gold_spans):
        context.fail("Give one of --tool, --model and --predicted; the last without --gold-spans.")
    if output := out and Output(out, [gold, *given], overwrite):
        output.check()
    from arguscope.studies.nemeth_2019.overlay.drawing import draw
    from arguscope.studies.nemeth_2019.overlay.graph import overlay_caption, overlay_of, quotes_of

    truth = _one_analysis(gold)
    spans = [component.span for component in truth.components] if gold_spans else None
    if predicted:
        guess = _one_analysis(predicted)
    elif tool:
        require_extra()
        guess = _predictor(tool, encoder)(truth.essay, spans, gold)
    else:
        guess = Analyzer(model).analyze_essay(truth.essay, spans=spans)
    overlay = overlay_of(truth, guess)
    title = f"{given[0].name if given else 'The shipped model'} on {gold.name}"
    svg = draw(overlay, title, quotes_of(overlay, truth, guess))
    if output:
        output.write(svg)
    else:
        typer.echo(svg.encode(), nl=False)
    tell(f"{overlay_caption(overlay)}.")


def _check_writable(out: Path) -> None:
    """Fail now, and not once the training is done."""
    if out.exists() and not out.is_file():
        return
    nearest = next(filter(os.path.exists, out.absolute().parents))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise OutputError(f"Cannot write in {nearest}. Choose another place with --out.")


def _predictor(path: Path, encoder_name: str | None) -> _Predict:
    from arguscope.studies.nemeth_2019.features.rst import discourse_beside
    from arguscope.studies.nemeth_2019.features.tagging import load_tagger
    from arguscope.studies.nemeth_2019.tool import predicting, storing

    tool = storing.read_tool(path)
    load_tagger(tool.system.tagger)
    encoder = predicting.encoder_for(tool, encoder_name)

    def annotate(essay: Essay, spans: list[Span] | None, file: Path | None) -> Analysis:
        discourse = None
        if file and "rst" in tool.system.groups:
            discourse = discourse_beside(file.parent, file.stem.removesuffix(".ann"), essay.text)
        return predicting.predict(tool, encoder.embed, essay, spans, discourse)

    return annotate


def _one_analysis(path: Path) -> Analysis:
    results = [item.result for item in islice(read_annotations(path), 2)]
    if len(results) != 1:
        raise InputError(f"{path} does not hold exactly one essay. Give a file that does.")
    if isinstance(result := results[0], Refusal):
        raise InputError(f"{path}: {result.error}")
    return result

"""Predictions that were made before: brat files, saved records, or analyses."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from arguscope.corpora.brat_folder import brat_folder
from arguscope.corpora.essays import Corpus
from arguscope.corpora.tables import read_side_file
from arguscope.document import Analysis, Refusal, Source
from arguscope.errors import InputError
from arguscope.formats.label_map import LabelMap, LabelMapSource, UnknownLabelsError
from arguscope.formats.record import from_record

_RECORD_SUFFIXES = (".json", ".jsonl")


def read_predictions(
    given: Path | Iterable[Analysis | Refusal],
    gold: Mapping[str, Analysis],
    label_map: LabelMapSource | None = None,
) -> Corpus:
    """The predictions for those of the gold essays that have one, laid over the gold text."""
    if not isinstance(given, Path):
        found = _by_name((("The list of predictions", result) for result in given), gold)
    elif files := _record_files(given):
        found = _by_name(((str(f), result) for f in files for result in _results_in(f)), gold)
    else:
        with brat_folder(given) as folder:
            names = [name for name in folder.names if name in gold]
            try:
                found = {name: folder.read(name, gold[name].essay.text) for name in names}
            except UnknownLabelsError:  # The map must not change predictions in our own scheme.
                mapped = replace(folder, labels=LabelMap.of(label_map))
                found = {name: mapped.read(name, gold[name].essay.text) for name in names}
    if not found:
        raise InputError(
            f"{given if isinstance(given, Path) else 'The list'} has no prediction for any of the "
            f"gold essays. Name each after its essay, such as {next(iter(gold))}."
        )
    return {name: _over_gold(name, predicted, gold[name]) for name, predicted in found.items()}


def _record_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path] if path.suffix.lower() in _RECORD_SUFFIXES else []
    if any(path.glob("*.ann")):
        return []
    return sorted(file for file in path.iterdir() if file.suffix.lower() in _RECORD_SUFFIXES)


def _by_name(results: Iterable[tuple[str, object]], gold: Mapping[str, Analysis]) -> Corpus:
    """Each result comes with where it was found, whose name serves if it has no source."""
    found: Corpus = {}
    for where, result in results:
        if not isinstance(result, Analysis | Refusal):
            raise InputError(
                f"A prediction cannot be of type {type(result).__name__}. "
                "Pass what Analyzer.stream yields, or the path of saved records."
            )
        source = result.source if isinstance(result, Refusal) else result.essay.source
        name = Source.parse(source or where).stem
        if name in found:
            raise InputError(f"{where} has a second record for {name}. Keep one of the two.")
        if name in gold:
            found[name] = Analysis(gold[name].essay) if isinstance(result, Refusal) else result
    return found


def _results_in(file: Path) -> Iterator[Analysis | Refusal]:
    text = read_side_file(file)
    try:
        pieces = text.split("\n") if file.suffix.lower() == ".jsonl" else [text]
        for value in (json.loads(piece) for piece in pieces if piece.strip()):
            yield from map(from_record, value if isinstance(value, list) else [value])
    except InputError as error:
        raise error.about(file) from None
    except (ValueError, RecursionError):
        raise InputError(
            f"{file} is not valid JSON. Analyse the gold .txt files verbatim again.",
            "verbatim_predictions",
        ) from None


def _over_gold(name: str, predicted: Analysis, gold: Analysis) -> Analysis:
    """The prediction on the gold paragraphs, matched by place, as the two may differ on a title."""
    if predicted.essay.text != gold.essay.text:
        raise InputError(
            f"The prediction for {name} is of another text than the gold one, so their offsets "
            "differ. Analyse the gold .txt files verbatim.",
            "verbatim_predictions",
        )
    arguments = tuple(
        replace(argument, paragraph=index)
        for argument in predicted.arguments
        if (index := gold.essay.paragraph_at(argument.start)) is not None
    )
    return replace(predicted, essay=gold.essay, arguments=arguments)

"""A folder of brat essays, with the side files of the Argument Annotated Essays."""

import csv
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from arguscope.document import Analysis, Argument
from arguscope.errors import InputError
from arguscope.formats.brat import read_brat

Corpus = dict[str, Analysis]


def read_corpus(
    folder: Path, ids: Iterable[str] | None = None, sufficiency: Path | None = None
) -> Corpus:
    """The gold analyses by name: those in `ids`, or all."""
    names = sorted(path.stem for path in folder.glob("*.ann")) if ids is None else list(ids)
    corpus = {name: read_brat(folder / f"{name}.ann") for name in names}
    return corpus if sufficiency is None else with_sufficiency(corpus, sufficiency)


def read_ids(path: Path) -> list[str]:
    return path.read_text("utf-8").split()


def read_prompts(path: Path) -> dict[str, str]:
    """Each essay's assignment, from a table with the columns ESSAY;PROMPT."""
    rows = csv.DictReader(path.read_bytes().decode("cp1252").splitlines(), delimiter=";")
    return {Path(row["ESSAY"]).stem: row["PROMPT"] for row in rows}


def with_sufficiency(corpus: Corpus, path: Path) -> Corpus:
    labels: dict[str, dict[int, bool]] = {}
    lines = path.read_bytes().decode("cp1252", "replace").split("\r")
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        name = f"essay{int(row['ESSAY']):03d}"
        labels.setdefault(name, {})[int(row["ARGUMENT"])] = not (row["ANNOTATION"] or "").strip()
    return {name: _labelled(gold, labels.get(name, {})) for name, gold in corpus.items()}


def _labelled(gold: Analysis, labels: Mapping[int, bool]) -> Analysis:
    groups = gold.components_by_paragraph()
    if any(index >= len(groups) for index in labels):
        raise InputError(f"{gold.essay.source}: a label names a paragraph that is not there.")
    arguments = tuple(
        Argument(
            index,
            tuple(c.id for c in groups[index] if c.type == "claim"),
            tuple(c.id for c in groups[index] if c.type == "premise"),
            float(sufficient),
            "sufficient" if sufficient else "insufficient",
        )
        for index, sufficient in sorted(labels.items())
    )
    return replace(gold, arguments=arguments)

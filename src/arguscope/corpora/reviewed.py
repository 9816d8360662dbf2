"""The essays that reviews may be about, and which of them training must never see."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, get_args

from arguscope.corpora.data_folder import DataFolder, Entry, MissingDataError
from arguscope.corpora.essays import read_corpus
from arguscope.corpora.persuade import Element, persuade_split, read_persuade
from arguscope.corpora.splits import ListName, Split, split_list
from arguscope.corpora.tables import read_json_lines, read_rows

ELLIPSE_HELD_OUT: dict[Split, tuple[str, ...]] = {
    "dev": (
        "Four-day work week",
        "Influences of character",
        "Praising student work",
        "Letter to employer",
    ),
    "test": (
        "Working with a group or alone",
        "Extended school day",
        "Spending time outdoors",
        "Benefits of a problem",
    ),
}
# `persuade.HELD_OUT_TOPICS`, by the names of their assignments.
_PERSUADE_HELD_OUT = ("Driverless cars", "Cell phones at school", "Summer projects")


@dataclass(frozen=True, slots=True)
class CorpusEssay:
    """An essay with the `text` that reviews refer to. `english` is ELLIPSE's score, 1 to 5."""

    id: str
    corpus: str
    split: Split
    text: str
    topic: str | None = None
    elements: tuple[Element, ...] = ()
    english: float | None = None


def read_corpus_essays(folder: Path) -> dict[str, CorpusEssay]:
    """By id, the essays of those corpora that the data folder has."""
    essays = _read(DataFolder(folder), (_forum, _ellipse, _persuade, _more_persuade))
    return {essay.id: essay for essay in essays}


def read_held_out_essays(data: DataFolder, split: Literal["dev", "test"]) -> list[CorpusEssay]:
    """The development or the test essays of those corpora that the data folder has."""
    readers = (partial(_forum, splits=[split]), _ellipse, _persuade)
    return [essay for essay in _read(data, readers) if essay.split == split]


def _read(
    data: DataFolder, readers: Iterable[Callable[[DataFolder], Iterable[CorpusEssay]]]
) -> Iterator[CorpusEssay]:
    for read in readers:
        with suppress(MissingDataError):
            yield from read(data)


def _forum(data: DataFolder, splits: Iterable[Split] = get_args(Split)) -> list[CorpusEssay]:
    """Each split must be listed, as the published training set holds the development set."""
    return [
        CorpusEssay(name, "forum", split, gold.essay.text)
        for split in splits
        for name, gold in read_corpus(data.find("forum"), data.forum_ids(split)).items()
    ]


def _ellipse(data: DataFolder) -> list[CorpusEssay]:
    splits = {topic: split for split, topics in ELLIPSE_HELD_OUT.items() for topic in topics}

    def essay(row: Any) -> CorpusEssay:
        topic, english = row["topic"], float(row["english"])
        split = splits.get(topic, "train")
        return CorpusEssay(row["id"], "ellipse", split, row["text"], topic, english=english)

    return read_json_lines(data.find("ellipse"), essay, "id, topic, english and text")


def _persuade(data: DataFolder) -> Iterator[CorpusEssay]:
    table = data.path("persuade_prompts")
    rows = read_rows(table, ("id", "prompt")) if table.exists() else ()
    topics = {name: topic for _, (name, topic) in rows}
    for split, pupils in persuade_split(read_persuade(data.find("persuade"))).items():
        for pupil in pupils:
            topic = topics.get(pupil.id)
            yield CorpusEssay(pupil.id, "persuade", split, pupil.essay.text, topic, pupil.elements)


def _more_persuade(data: DataFolder) -> Iterator[CorpusEssay]:
    def essay(row: Any) -> CorpusEssay:
        elements = tuple(
            Element(e["start"], e["end"], e["type"], e.get("effectiveness", "Adequate"))
            for e in row["elements"]
        )
        text, topic = row["text"], row["prompt"]
        return CorpusEssay(row["id"], "persuade-more", "train", text, topic, elements)

    files: dict[Entry, ListName] = {
        "persuade_effectiveness": "persuade-effectiveness",
        "persuade_types": "persuade-types",
    }
    for entry, name in files.items():
        if data.has(entry):
            listed = split_list(name)
            for found in read_json_lines(data.path(entry), essay, "id, prompt, text and elements"):
                if listed.get(found.id, found.topic not in _PERSUADE_HELD_OUT):
                    yield found

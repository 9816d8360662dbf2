"""The layout of a data folder: where each corpus lies."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from arguscope.corpora.essays import read_ids
from arguscope.corpora.splits import Split
from arguscope.errors import InputError

Entry = Literal[
    "forum",
    "forum_ids",
    "forum_split",
    "forum_prompts",
    "sufficiency",
    "sufficiency_folds",
    "opposing",
    "persuade",
    "persuade_prompts",
    "persuade_assignments",
    "persuade_effectiveness",
    "persuade_types",
    "ellipse",
    "reviews",
    "microtexts",
    "contrast",
    "araucaria",
    "unified_essays",
]

_PLACES: dict[Entry, str] = {
    "forum": "aae2/brat-project-final",
    "forum_ids": "aae2/ids",
    "forum_split": "aae2/train-test-split.csv",
    "forum_prompts": "aae2/prompts.csv",
    "sufficiency": "sufficiency/data-tokenized.tsv",
    "sufficiency_folds": "sufficiency/data-splitting.tsv",
    "opposing": "opposing/labels.tsv",
    "persuade": "persuade/essays.jsonl",
    "persuade_prompts": "persuade-more/prompts.tsv",
    "persuade_assignments": "persuade-more/assignments.json",
    "persuade_effectiveness": "persuade-more/effectiveness.jsonl",
    "persuade_types": "persuade-more/types.jsonl",
    "ellipse": "ellipse/essays.jsonl",
    "reviews": "reviews",
    "microtexts": "microtexts",
    "contrast": "contrast/paragraphs.jsonl",
    "araucaria": "araucaria",
    "unified_essays": "unified-xml/essays",
}


class MissingDataError(InputError):
    """The data folder lacks a corpus. `lack` says which, without the remedy."""

    lack = ""

    @classmethod
    def of(cls, folder: Path, what: str) -> "MissingDataError":
        lack = f"{folder} has no {what}."
        error = cls(f"{lack} Lay out the data folder as docs/evaluation.md shows.")
        error.lack = lack
        return error


@dataclass(frozen=True, slots=True)
class DataFolder:
    """A folder of published corpora. The forum essays are the Argument Annotated Essays."""

    root: Path

    def path(self, entry: Entry) -> Path:
        """Where an entry belongs, whether or not it is there."""
        path = self.root / _PLACES[entry]
        zipped = path.with_suffix(".zip")
        return zipped if entry == "forum" and not path.exists() and zipped.exists() else path

    def has(self, entry: Entry) -> bool:
        return self.path(entry).exists()

    def find(self, entry: Entry) -> Path:
        """The path of an entry that must be there."""
        if not self.has(entry):
            raise MissingDataError.of(self.root, _PLACES[entry])
        return self.path(entry)

    def forum_list(self, split: Split) -> Path:
        """Where the list of a split's forum essays belongs."""
        return self.path("forum_ids") / f"{split}.txt"

    def forum_ids(self, split: Split) -> list[str]:
        """A split's forum essays, from its list or else from the published table."""
        if (listed := self.forum_list(split)).exists():
            return read_ids(listed, split)
        if split == "dev" or not self.has("forum_split"):  # The table has no development set.
            raise MissingDataError.of(self.root, listed.relative_to(self.root).as_posix())
        return read_ids(self.path("forum_split"), split)

    def files(self) -> Iterator[Path]:
        """Everything in the corpora's folders."""
        for folder in dict.fromkeys(place.partition("/")[0] for place in _PLACES.values()):
            yield from (self.root / folder).rglob("*")

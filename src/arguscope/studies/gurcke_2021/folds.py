"""Two repetitions of five folds: the published ones, and ones that keep each essay together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from arguscope.corpora.splits import lot
from arguscope.corpora.tables import read_side_file
from arguscope.errors import InputError
from arguscope.studies.gurcke_2021.data import Paragraph

PARTS = 5
FOLDS = 2 * PARTS


@dataclass(frozen=True, slots=True)
class Fold:
    """Folds 0 to 4 are the first repetition: between them they test every paragraph once."""

    number: int
    train: tuple[Paragraph, ...]
    dev: tuple[Paragraph, ...]
    test: tuple[Paragraph, ...]

    def without_copies(self) -> "Fold":
        """The fold, less the paragraphs to learn from that repeat a test paragraph's argument.

        The corpus holds some essays twice, and the published folds do not keep those together.
        """
        tested = {wording(paragraph) for paragraph in self.test}
        train, dev = (
            tuple(p for p in part if wording(p) not in tested) for part in (self.train, self.dev)
        )
        return replace(self, train=train, dev=dev)

    def shared_essays(self) -> int:
        """How many essays have paragraphs both to train and to test on."""
        return len({p.essay for p in self.train} & {p.essay for p in self.test})


def wording(paragraph: Paragraph) -> str:
    """What two copies of an argument share."""
    return "".join(filter(str.isalnum, paragraph.text.casefold()))


def published_folds(data: Path, paragraphs: Sequence[Paragraph]) -> list[Fold]:
    """The first ten of Stab and Gurevych's folds, of Full or of Sub."""
    path = data / "sufficiency" / "data-splitting.tsv"
    rows = (line.split() for line in read_side_file(path).split("\n") if line.strip())
    sides = {name: row[:FOLDS] for name, *row in rows}
    for paragraph in paragraphs:
        row = sides.get(paragraph.id, [])
        tested = (row[:PARTS].count("TEST"), row[PARTS:].count("TEST"))
        if len(row) < FOLDS or tested != (1, 1) or not set(row) <= {"TRAIN", "DEV", "TEST"}:
            raise InputError(
                f"{path} does not place {paragraph.id} in two rounds of five folds. Its line needs "
                "ten columns of TRAIN, DEV or TEST, with one TEST in each five."
            )
    return [_fold(n, [(p, sides[p.id][n]) for p in paragraphs]) for n in range(FOLDS)]


def grouped_folds(paragraphs: Sequence[Paragraph]) -> list[Fold]:
    """Folds of 70%, 10% and 20% of each class, in which an essay and its copies stay together."""
    groups = _essay_groups(paragraphs)
    folds = []
    for repetition in range(FOLDS // PARTS):
        tenths: list[Counter[bool]] = [Counter() for _ in range(2 * PARTS)]
        tenth_of: dict[str, int] = {}
        for group in sorted(groups, key=lambda group: lot(f"{repetition} {group[0].essay}")):
            # The tenth that has the fewest of this group's classes so far.
            loads = [sum(tenth[p.sufficient] for p in group) for tenth in tenths]
            emptiest = loads.index(min(loads))
            tenths[emptiest].update(p.sufficient for p in group)
            tenth_of |= {p.id: emptiest for p in group}
        for part in range(PARTS):
            sides = {2 * part: "TEST", 2 * part + 1: "TEST", (2 * part + 2) % len(tenths): "DEV"}
            placed = [(p, sides.get(tenth_of[p.id], "TRAIN")) for p in paragraphs]
            folds.append(_fold(repetition * PARTS + part, placed))
    return folds


def _essay_groups(paragraphs: Iterable[Paragraph]) -> list[list[Paragraph]]:
    """The paragraphs by essay, where essays that share a paragraph count as one."""
    groups: list[tuple[set[str], list[Paragraph]]] = []
    for paragraph in paragraphs:
        marks, members = {paragraph.essay, wording(paragraph)}, [paragraph]
        for group in [group for group in groups if group[0] & marks]:
            groups.remove(group)
            marks, members = marks | group[0], group[1] + members
        groups.append((marks, members))
    return [members for _, members in groups]


def _fold(number: int, placed: Sequence[tuple[Paragraph, str]]) -> Fold:
    train, dev, test = (
        tuple(p for p, its_side in placed if its_side == side) for side in ("TRAIN", "DEV", "TEST")
    )
    if not (train and dev and test):
        raise InputError(
            f"Fold {number} has no paragraph to train, validate or test on. Use a larger corpus."
        )
    return Fold(number, train, dev, test)

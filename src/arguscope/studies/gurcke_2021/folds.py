"""Two repetitions of five folds: the published ones, and ones that keep each essay together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from arguscope.corpora.data_folder import DataFolder
from arguscope.corpora.splits import shuffle_key
from arguscope.corpora.tables import read_side_file
from arguscope.errors import InputError
from arguscope.studies.gurcke_2021.data import Paragraph

PARTS = 5
FOLDS = 2 * PARTS
_SLOTS = 5 * PARTS  # Of 4% each: a fold tests five, and validates on two.


@dataclass(frozen=True, slots=True)
class Fold:
    """One division of the paragraphs. Folds 0 to 4, the first repetition, test each one once."""

    number: int
    train: tuple[Paragraph, ...]
    dev: tuple[Paragraph, ...]
    test: tuple[Paragraph, ...]

    def without_copies(self) -> "Fold":
        """The fold, less the paragraphs to learn from that repeat a test paragraph or its claim.

        The corpus holds some essays twice, and the published folds do not keep those together.
        """
        tested = marks_of(self.test)
        train, dev = (
            tuple(p for p in part if tested.isdisjoint(marks_of([p])))
            for part in (self.train, self.dev)
        )
        return replace(self, train=train, dev=dev)

    def shared_essays(self) -> int:
        """How many essays have paragraphs both to train and to test on."""
        return len({p.essay for p in self.train} & {p.essay for p in self.test})


def wording(paragraph: Paragraph) -> str:
    """What two copies of an argument share."""
    return _letters(paragraph.text)


def marks_of(paragraphs: Iterable[Paragraph]) -> set[str]:
    """Their wordings and their claims. A generator that learnt either could recall the claim."""
    return {mark for p in paragraphs for mark in (wording(p), _letters(p.claim)) if mark}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def published_folds(data: Path, paragraphs: Sequence[Paragraph]) -> list[Fold]:
    """The first ten of Stab and Gurevych's folds, of Full or of Sub."""
    path = DataFolder(data).path("sufficiency_folds")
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
    """Folds in which an essay and its copies stay together.

    Like the published ones, they have 72%, 8% and 20% of each class.
    """
    groups = _essay_groups(paragraphs)
    folds = []
    for repetition in range(FOLDS // PARTS):
        slots: list[Counter[bool]] = [Counter() for _ in range(_SLOTS)]
        slot_of: dict[str, int] = {}
        for group in sorted(
            groups, key=lambda group: shuffle_key(f"{repetition} {group[0].essay}")
        ):
            # The slot that has the fewest of this group's classes so far.
            loads = [sum(slot[p.sufficient] for p in group) for slot in slots]
            emptiest = loads.index(min(loads))
            slots[emptiest].update(p.sufficient for p in group)
            slot_of |= {p.id: emptiest for p in group}
        for part in range(PARTS):
            sides = dict.fromkeys(range(part, _SLOTS, PARTS), "TEST")
            sides |= dict.fromkeys(range((part + 1) % PARTS, 2 * PARTS, PARTS), "DEV")
            placed = [(p, sides.get(slot_of[p.id], "TRAIN")) for p in paragraphs]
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

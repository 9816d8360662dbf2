"""Training and test sets. They depend on names alone, so every system meets the same ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from arguscope.corpora.splits import lot
from arguscope.studies.nemeth_2019.examples import Example

# What stays on one side: a single example, a pair with its mirror image, or a whole document.
Grain = Literal["random", "mirrors", "essays"]

_VALIDATION_FOLDS = 20
_KEYS: dict[Grain, Callable[[Example], str]] = {
    "random": lambda example: example.key,
    "mirrors": lambda example: example.mirror_key,
    # By text, as the corpus holds some essays twice.
    "essays": lambda example: example.document.text or example.document.name,
}


@dataclass(frozen=True, slots=True)
class Split:
    train: Sequence[Example]
    tests: Mapping[str, Sequence[Example]]


def held_out(examples: Sequence[Example], grains: Sequence[Grain], fold: int, folds: int) -> Split:
    """One test set for each grain, each taken from what the ones before it left.

    With several, one model is tested on pairs of which it has seen more and more: nothing, their
    essay, and then their mirror image too.
    """
    train, tests = list(examples), dict[str, Sequence[Example]]()
    for grain in grains:
        train, tests[grain] = _parted(train, grain, fold, folds, grain)
    return Split(train, tests)


def with_validation(
    train: Sequence[Example], grain: Grain, seed: int
) -> tuple[list[Example], list[Example]]:
    """The training set without a twentieth, and that twentieth."""
    return _parted(train, grain, 0, _VALIDATION_FOLDS, f"validation {seed}")


def _parted(
    examples: Sequence[Example], grain: Grain, fold: int, folds: int, salt: str
) -> tuple[list[Example], list[Example]]:
    keys = list(map(_KEYS[grain], examples))
    out = set(sorted(set(keys), key=lambda key: lot(f"{salt} {key}"))[fold::folds])
    sides: tuple[list[Example], list[Example]] = [], []
    for example, key in zip(examples, keys, strict=True):
        sides[key in out].append(example)
    return sides

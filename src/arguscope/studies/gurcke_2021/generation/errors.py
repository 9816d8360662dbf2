"""Standard errors over arguments, for rows with too few folds to have a spread."""

from collections.abc import Iterable, Mapping
from math import hypot, inf, sqrt
from statistics import stdev

# BERTScore F1, by fold and argument.
Each = Mapping[tuple[int, str], float]


def standard_error(values: Iterable[float]) -> float:
    values = list(values)
    return stdev(values) / sqrt(len(values)) if len(values) > 1 else inf


def error_of_difference(first: Each, second: Each) -> float:
    """On the folds that both have. Two rows pair by argument; two classes share none."""
    if shared := first.keys() & second.keys():
        return standard_error(first[key] - second[key] for key in shared)
    folds = {fold for fold, _ in first} & {fold for fold, _ in second}
    return hypot(
        *(
            standard_error(score for (fold, _), score in side.items() if fold in folds)
            for side in (first, second)
        )
    )

"""Whether the thesis's findings on generation hold, decided from BERTScore F1."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import hypot, inf, sqrt
from statistics import stdev
from typing import Literal

from arguscope.studies.gurcke_2021.findings import alike, exceeds, no_gain
from arguscope.studies.gurcke_2021.folds import FOLDS
from arguscope.studies.gurcke_2021.generation.names import FULL, SUFFICIENT, ZERO_SHOT, row_name
from arguscope.studies.gurcke_2021.generation.scoring import CLASSES
from arguscope.studies.gurcke_2021.generation.thesis import CNN, LARGE, XSUM, reported
from arguscope.studies.harness.report import Figure
from arguscope.studies.harness.tables import (
    NOT_RUN,
    SIGNIFICANCE,
    Comparison,
    by_fold,
    compare,
    markdown_table,
)

METRIC = "bertscore_f1"
STAND_IN = "bart-base"
MARGIN = 1.0  # About the thesis's standard deviation between folds (its table A.2).
_ERRORS = 2

RULES = f"""\
Each line compares BERTScore F1 on the folds that both sides have. With all {FOLDS} folds, \
Wilcoxon's test at {SIGNIFICANCE} decides as for the classifiers: *higher* needs a significant \
gain, *the same* no significant difference, and *no higher* no significant gain. With fewer, \
a verdict is only *on these folds*: *higher* needs a gain, and the other two allow \
{MARGIN:g} point, about the thesis's spread between folds. It is *not shown* within \
{_ERRORS} standard errors (SE) over arguments of that limit. Where {STAND_IN} ran, it is set \
against the thesis's {LARGE}; beside a large model it is *not comparable*, as the finding is about \
pre-training and not size."""

Expected = Literal["higher", "the same", "no higher"]
Each = Mapping[tuple[int, str], float]  # BERTScore F1, by fold and argument.
EachByRow = Mapping[tuple[str, str], Each]  # By table and row.
_Row = tuple[str, str]  # A model and a setting.


@dataclass(frozen=True)
class _Test:
    table: str
    first: _Row
    expected: Expected
    second: _Row


def findings_table(figures: Sequence[Figure], each: EachByRow, models: Sequence[str]) -> str:
    rows = []
    for finding, tests in _findings(models):
        lines = [line for test in tests if (line := _line(figures, each, test))]
        for place, line in enumerate(lines or [["", "", "", NOT_RUN]]):
            rows.append(["" if place else finding, *line])
    return markdown_table(("Finding", "Expected", "Thesis", "Ours", "Verdict"), rows)


def verdict(found: Comparison, expected: Expected, error: float = 0) -> str:
    if found.folds == FOLDS:
        return {"higher": exceeds, "the same": alike, "no higher": no_gain}[expected](found)
    to_spare = {
        "higher": found.difference,
        "the same": MARGIN - abs(found.difference),
        "no higher": MARGIN - found.difference,
    }[expected]
    if abs(to_spare) <= _ERRORS * error:
        return "not shown"
    return "holds on these folds" if to_spare > 0 else "does not hold on these folds"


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


def _findings(models: Sequence[str]) -> Iterator[tuple[str, list[_Test]]]:
    plain = [model for model in models if model in (LARGE, STAND_IN)]

    def by_class(table: str, model: str, expected: Expected) -> _Test:
        return _Test(table, (model, CLASSES[0]), expected, (model, CLASSES[1]))

    yield (
        "Zero-shot, a summariser beats plain BART",
        [_Test("5.5", (CNN, ZERO_SHOT), "higher", (model, ZERO_SHOT)) for model in plain],
    )
    yield (
        "Zero-shot, the abstractive summariser does best",
        [_Test("5.5", (XSUM, ZERO_SHOT), "higher", (CNN, ZERO_SHOT))],
    )
    yield (
        "Fine-tuning helps every model",
        [_Test("5.5", (model, FULL), "higher", (model, ZERO_SHOT)) for model in models],
    )
    yield (
        "For fine-tuning, the extractive summariser is the worst start",
        [_Test("5.5", (model, FULL), "higher", (CNN, FULL)) for model in (*plain, XSUM)],
    )
    yield (
        "For fine-tuning, the abstractive one is no better a start than plain BART",
        [_Test("5.5", (XSUM, FULL), "the same", (model, FULL)) for model in plain],
    )
    yield (
        "Training on sufficient arguments alone changes nothing",
        [_Test("5.5", (model, SUFFICIENT), "the same", (model, FULL)) for model in models],
    )
    yield (
        "Zero-shot, sufficient arguments are easier, except for XSum (5.6)",
        [by_class("5.6", model, "the same" if model == XSUM else "higher") for model in models],
    )
    yield (
        "After fine-tuning on Full, they are not (5.7)",
        [by_class("5.7", model, "no higher") for model in models],
    )
    yield (
        "Training on them alone does not favour them, except for CNN (5.8)",
        [by_class("5.8", model, "higher" if model == CNN else "no higher") for model in models],
    )


def _line(figures: Sequence[Figure], each: EachByRow, test: _Test) -> list[str] | None:
    sides = (test.first, test.second)
    found = compare(*(by_fold(figures, test.table, row_name(*side), METRIC) for side in sides))
    if found is None:
        return None
    first, second = (
        reported(test.table, LARGE if model == STAND_IN else model, setting).get(METRIC)
        for model, setting in sides
    )
    error = error_of_difference(*(each.get((test.table, row_name(*side)), {}) for side in sides))
    comparable = (test.first[0] == STAND_IN) == (test.second[0] == STAND_IN)
    link = "as" if test.expected == "the same" else "than"
    return [
        f"{row_name(*test.first)}: *{test.expected}* {link} {row_name(*test.second)}",
        "–" if first is None or second is None else f"{first - second:+.1f}",
        found.describe(1) + f", SE {error:.1f}" * (found.folds < FOLDS and error < inf),
        verdict(found, test.expected, error) if comparable else "not comparable",
    ]

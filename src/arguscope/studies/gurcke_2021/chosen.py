"""A row's result in each fold: that of the trial that was best on the validation part."""

import re
from collections.abc import Mapping

from arguscope.studies.harness.store import Results
from arguscope.studies.harness.units import Json


def chosen(results: Results, row: str) -> dict[int, Mapping[str, Json]]:
    """By fold. A fold counts once all its trials have run."""
    trials: dict[int, list[str]] = {}
    for name in results.planned:
        if found := re.match(rf"{re.escape(row)}/fold-(\d+)", name):
            trials.setdefault(int(found[1]), []).append(name)
    return {
        fold: max(
            (results.saved[name].result for name in names),
            key=lambda result: max(result.get("dev", [0])),
        )
        for fold, names in trials.items()
        if all(name in results.saved for name in names)
    }


def scores(results: Results, row: str, metric: str = "macro_f1") -> dict[int, float]:
    return {fold: result["scores"][metric] for fold, result in chosen(results, row).items()}

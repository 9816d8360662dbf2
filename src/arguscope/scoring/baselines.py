"""What length alone or the commoner answer achieves. Neither is fitted on what it is scored on."""

from collections.abc import Sequence

import numpy as np

from arguscope.scoring.measures import mean_f1

# For each essay, its cases: the true class and the length in words.
Lengths = Sequence[Sequence[tuple[bool, int]]]


def word_count(text: str) -> int:
    return len(text.split())


def length_threshold(essays: Lengths) -> int:
    """The length from which to answer yes, for the best macro F1 on these essays."""
    cases = np.array([case for cases in essays for case in cases], int).reshape(-1, 2)
    yes, no = (np.sort(cases[cases[:, 0] == side, 1]) for side in (1, 0))
    thresholds = np.unique([0, *cases[:, 1], cases[:, 1].max(initial=0) + 1])
    missed, rejected = (np.searchsorted(side, thresholds) for side in (yes, no))
    right = np.stack([len(yes) - missed, rejected], -1)
    predicted = np.stack([len(cases) - missed - rejected, missed + rejected], -1)
    scores = mean_f1(np.array([len(yes), len(no)], float), predicted, right)
    return int(thresholds[np.nan_to_num(scores).argmax()])


def by_length(essays: Lengths, fit_on: Lengths = ()) -> list[list[tuple[bool, bool]]]:
    """Each case as (gold, predicted). With nothing to fit on, each essay's fit is on the others."""
    if any(fit_on):
        thresholds = [length_threshold(fit_on)] * len(essays)
    else:
        thresholds = [length_threshold(_without(essays, at)) for at in range(len(essays))]
    return [
        [(gold, words >= threshold) for gold, words in cases]
        for cases, threshold in zip(essays, thresholds, strict=True)
    ]


def by_majority(essays: Lengths, fit_on: Lengths = ()) -> list[list[tuple[bool, bool]]]:
    """Like `by_length`, but always with the commoner answer."""
    votes = [sum(1 if gold else -1 for gold, _ in cases) for cases in essays]
    if any(fit_on):
        leads = [sum(1 if gold else -1 for cases in fit_on for gold, _ in cases)] * len(essays)
    else:
        leads = list(sum(votes) - np.array(votes))
    return [
        [(gold, bool(lead >= 0)) for gold, _ in cases]
        for cases, lead in zip(essays, leads, strict=True)
    ]


def _without(essays: Lengths, at: int) -> Lengths:
    return [*essays[:at], *essays[at + 1 :]]

"""What length alone or the commoner answer achieves. Neither is fitted on what it is scored on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arguscope.document import Essay
from arguscope.evaluation.measures import mean_f1

# For each essay, its cases: the true class and the length in words.
Lengths = Sequence[Sequence[tuple[bool, int]]]


def word_count(text: str) -> int:
    return len(text.split())


def words_in_paragraph(essay: Essay, index: int) -> int:
    return word_count(essay.quote(essay.paragraphs[index]))


@dataclass(frozen=True, slots=True)
class LengthRule:
    """A classifier that answers `if_long` from `threshold` words on, and the opposite below."""

    threshold: int
    if_long: bool

    @classmethod
    def fitted(cls, essays: Lengths) -> "LengthRule":
        """The threshold and direction with the best macro F1 on these essays."""
        cases = np.array([case for cases in essays for case in cases], int).reshape(-1, 2)
        thresholds = np.unique([0, *cases[:, 1]])
        rules = []
        for if_long in (True, False):
            long, short = (
                np.sort(cases[cases[:, 0] == side, 1]) for side in (if_long, not if_long)
            )
            missed, caught = (np.searchsorted(side, thresholds) for side in (long, short))
            right = np.stack([len(long) - missed, caught], -1)
            predicted = np.stack([len(cases) - missed - caught, missed + caught], -1)
            scores = np.nan_to_num(
                mean_f1(np.array([len(long), len(short)], float), predicted, right)
            )
            rules.append((scores.max(), cls(int(thresholds[scores.argmax()]), if_long)))
        return max(rules, key=lambda scored: scored[0])[1]

    def answer(self, words: int) -> bool:
        return (words >= self.threshold) == self.if_long


def by_length(essays: Lengths, fit_on: Lengths = ()) -> list[list[tuple[bool, bool]]]:
    """Each case as (gold, predicted). With nothing to fit on, each essay's fit is on the others."""
    if any(fit_on):
        rules = [LengthRule.fitted(fit_on)] * len(essays)
    else:
        rules = [LengthRule.fitted(_without(essays, at)) for at in range(len(essays))]
    return [
        [(gold, rule.answer(words)) for gold, words in cases]
        for cases, rule in zip(essays, rules, strict=True)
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

"""Component boundaries from word-tag scores: Viterbi, and each span's probability."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arguscope.parsing.encoding import Scores
from arguscope.parsing.labels import BEGIN, END, INSIDE, OUTSIDE

LEAST_COVERED = 0.5
PUSHES = (0.0, 0.5, 1.0, 2.0, 4.0, 8.0)


class WordSpan(NamedTuple):
    first: int
    last: int
    probability: float


def best_spans(tag_scores: Scores, transitions: Scores) -> list[WordSpan]:
    """The components of the best tag sequence, each with its marginal probability."""
    tags = np.array(viterbi(tag_scores, transitions))
    scores, moves = tag_scores.astype(np.float64), transitions.astype(np.float64)
    before = _path_sums(scores, moves)
    after = _path_sums(scores[::-1], moves.T)[::-1]
    total = np.logaddexp.reduce(before[0] + scores[0] + after[0])
    spans = []
    for first, last in zip(np.flatnonzero(tags == BEGIN), np.flatnonzero(tags == END), strict=True):
        path = [BEGIN, *[INSIDE] * (last - first - 1), END]
        within = scores[np.arange(first, last + 1), path].sum() + moves[path[:-1], path[1:]].sum()
        log_probability = before[first, BEGIN] + within + after[last, END] - total
        spans.append(WordSpan(int(first), int(last), float(np.exp(min(0, log_probability)))))
    return spans


def covering_ranges(tag_scores: Scores, transitions: Scores) -> list[tuple[int, int]]:
    """The components of a stretch that is known to argue, pushed until they cover enough of it."""
    if len(tag_scores) < 2:
        return []
    for push in PUSHES:
        pushed = tag_scores.copy()
        pushed[:, OUTSIDE] -= push
        found = [(span.first, span.last) for span in best_spans(pushed, transitions)]
        if sum(last - first + 1 for first, last in found) >= LEAST_COVERED * len(tag_scores):
            break
    return found


def viterbi(tag_scores: Scores, transitions: Scores) -> list[int]:
    """The best tag sequence, where the passage lies between two OUTSIDE words."""
    best = np.empty(tag_scores.shape)
    entering = transitions[OUTSIDE]
    for at, scores in enumerate(tag_scores):
        best[at] = entering + scores
        entering = (best[at, :, None] + transitions).max(axis=0)
    previous = (best[:, :, None] + transitions).argmax(axis=1).tolist()
    tags = [OUTSIDE]
    for choices in reversed(previous):
        tags.append(choices[tags[-1]])
    return tags[:0:-1]


def _path_sums(scores: NDArray[np.float64], moves: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each word and tag, the log of the sum over all ways to arrive there."""
    sums = np.empty_like(scores)
    sums[0] = moves[OUTSIDE]
    steps = scores[:, :, None] + moves
    for at in range(1, len(scores)):
        sums[at] = np.logaddexp.reduce(sums[at - 1, :, None] + steps[at - 1])
    return sums

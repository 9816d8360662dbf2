"""Component boundaries from word-tag scores: Viterbi, and each span's probability."""

from collections.abc import Callable
from math import exp, log1p
from operator import add
from typing import NamedTuple

import numpy as np

from arguscope.model.encoding import Scores
from arguscope.model.labels import BEGIN, END, FORBIDDEN_SCORE, INSIDE, OUTSIDE

_MIRROR = [OUTSIDE, END, INSIDE, BEGIN]
_Table = list[list[float]]


class WordSpan(NamedTuple):
    first: int
    last: int
    probability: float


def best_spans(tag_scores: Scores, transitions: Scores) -> list[WordSpan]:
    """The components of the best tag sequence, each with its marginal probability."""
    tags = viterbi(tag_scores, transitions)
    scores, moves = tag_scores.tolist(), transitions.tolist()
    before = _arrivals(scores, moves, _log_sum)
    # Read backwards, a component is still one, with its first and last word exchanged.
    mirrored = tag_scores[::-1, _MIRROR].tolist(), transitions.T[_MIRROR][:, _MIRROR].tolist()
    after = _arrivals(*mirrored, _log_sum)[-2::-1]
    total = before[-1][OUTSIDE]
    spans = []
    for at, tag in enumerate(tags):
        if tag == BEGIN:
            first, score = at, before[at][BEGIN] + scores[at][BEGIN]
        elif tag != OUTSIDE:
            score += moves[tags[at - 1]][tag] + scores[at][tag]
        if tag == END:
            spans.append(WordSpan(first, at, exp(min(0, score + after[at][_MIRROR[END]] - total))))
    return spans


def viterbi(tag_scores: Scores, transitions: Scores) -> list[int]:
    """The best tag sequence, where the passage lies between two OUTSIDE words."""
    best = np.array(_arrivals(tag_scores.tolist(), transitions.tolist(), max)[:-1]) + tag_scores
    previous = (best[:, :, None] + transitions).argmax(axis=1).tolist()
    tags = [OUTSIDE]
    for choices in reversed(previous):
        tags.append(choices[tags[-1]])
    return tags[:0:-1]


def _arrivals(
    scores: _Table, moves: _Table, combine: Callable[[float, float], float]
) -> list[tuple[float, float, float, float]]:
    """For each word, and the one after the last: by tag, the ways to arrive there, combined.

    Each tag has just two that may precede it, and for so few numbers floats beat arrays.
    """
    from_outside, from_begin, from_inside, from_end = moves
    rows = [(from_outside[OUTSIDE], from_outside[BEGIN], FORBIDDEN_SCORE, FORBIDDEN_SCORE)]
    for word in scores:
        outside, begin, inside, end = map(add, rows[-1], word)
        rows.append(
            (
                combine(outside + from_outside[OUTSIDE], end + from_end[OUTSIDE]),
                combine(outside + from_outside[BEGIN], end + from_end[BEGIN]),
                combine(begin + from_begin[INSIDE], inside + from_inside[INSIDE]),
                combine(begin + from_begin[END], inside + from_inside[END]),
            )
        )
    return rows


def _log_sum(one: float, other: float) -> float:
    if one < other:
        return other + log1p(exp(one - other))
    return one + log1p(exp(other - one))

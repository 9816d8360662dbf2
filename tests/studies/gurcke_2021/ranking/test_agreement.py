"""Small examples, worked out on paper."""

from itertools import combinations, product
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arguscope.studies.gurcke_2021.ranking.agreement import (
    between_ranks,
    between_raters,
    majority_rank,
)
from arguscope.studies.gurcke_2021.ranking.key import Key, Question
from arguscope.studies.gurcke_2021.ranking.summary import summary


def test_tau_is_averaged_over_the_arguments_that_both_ranked():
    first = dict.fromkeys("abcd", (1, 2, 3, 4))
    second = {"a": (1, 2, 3, 4), "b": (2, 1, 3, 4), "c": (2, 1, 4, 3), "e": (4, 3, 2, 1)}
    found = between_raters(first, second)
    # The taus are 1, 2/3 and 1/3, so t = sqrt(12), and with 2 degrees p = 1 - t / sqrt(2 + t²).
    assert (found.tau, found.p, found.arguments) == pytest.approx((2 / 3, 1 - (6 / 7) ** 0.5, 3))


def test_no_variance_has_no_test_and_no_shared_argument_no_tau():
    assert between_raters({"a": (1, 2), "b": (2, 1)}, {"a": (1, 2), "b": (2, 1)}).p is None
    assert between_raters({"a": (1, 2)}, {"b": (1, 2)}) is None


def test_raters_who_swap_their_top_two_disagree_on_those_ranks_alone():
    raters = [{"a": (3, 1, 2, 4)}, {"a": (3, 2, 1, 4)}]
    taus = [between_ranks(raters, *pair).tau for pair in combinations((1, 2, 3, 4), 2)]
    assert taus == [-1, 1, 1, 1, 1, 1]


_RANKING = st.permutations([1, 2, 3, 4]).map(tuple)


@settings(max_examples=20)
@given(st.lists(st.fixed_dictionaries({"a": _RANKING}), min_size=2, max_size=4))
def test_both_kinds_of_agreement_have_the_same_mean(raters):
    of_ranks = fmean(between_ranks(raters, *pair).tau for pair in combinations((1, 2, 3, 4), 2))
    of_raters = fmean(between_raters(*pair).tau for pair in combinations(raters, 2))
    assert of_ranks == pytest.approx(of_raters)


@pytest.mark.parametrize(
    ("votes", "majority"),
    [
        ([4, 4, 1, 2, 3], 4),
        ([2, 2, 3, 3, 1], 2),
        ([2, 2, 3, 3, 4], 3),
        ([3, 3, 1, 1, 2], 1),
        ([1, 1, 4, 4, 3], 4),
        ([4, 4, 2, 2], 2),
        ([3, 2, 4], 2),
    ],
)
def test_the_tie_rule(votes, majority):
    assert majority_rank(votes) == majority


def test_the_tables_by_class():
    key = Key(("Author", "bart"), tuple(Question(a, a in "ab", ()) for a in "abcde"))
    author, bart = (1, 2), (2, 1)
    sheets = {
        "one": {"a": author, "b": author, "c": bart, "d": bart},
        "two": {"a": author, "b": author, "c": author, "d": bart},
        "three": {"a": author, "b": bart, "c": bart},
    }
    found = {(f.table, f.row, f.metric): f.value for f in summary(key, sheets).figures}
    taus = [
        found[table, f"Raters {pair}", "tau"]
        for table, pair in product(("5.9a", "5.10a", "5.10b"), ("1 and 2", "1 and 3", "2 and 3"))
    ]
    assert taus == pytest.approx([1 / 2, 1 / 3, -1 / 3, 1, 0, 0, 0, 1, -1])
    assert found["5.9a", "Rater 1", "tau"] == pytest.approx(5 / 12)
    assert found["5.9a", "Average", "tau"] == pytest.approx(1 / 6)
    assert found["figure 5.3", "Author", "mean_majority_rank"] == 1.5
    assert found["figure 5.3", "Author", "mean_rank"] == pytest.approx(16 / 11)
    assert [found["figure 5.4", "Author", f"rank_{rank}"] for rank in (1, 2)] == [2, -2]
    assert found["figure 5.4", "bart", "mean_majority_rank"] == 1


def test_one_rater_of_one_class_gets_what_can_be_computed():
    key = Key(("Author", "bart"), (Question("a", True, ()), Question("b", False, ())))
    made = summary(key, {"one": {"a": (2, 1)}})
    assert {figure.table for figure in made.figures} == {"figure 5.3", "figure 5.4 sufficient"}
    assert "No argument was ranked by two raters." in made.page

import pytest

from arguscope.studies.gurcke_2021 import systems
from arguscope.studies.gurcke_2021.data import Paragraph
from arguscope.studies.gurcke_2021.folds import Fold
from arguscope.studies.harness.units import Task


def task(train, test):
    """Each part says, by length, whether an argument is sufficient."""
    train, test = (
        tuple(Paragraph(str(n), "a", "word " * n, good) for n, good in part.items())
        for part in (train, test)
    )
    return Task({"view": "text"}, {"fold": Fold(0, train, (), test)}, {})


@pytest.mark.parametrize("long", [True, False])
def test_length_learns_which_side_is_sufficient(long):
    train = {n: (n >= 5) == long for n in range(1, 9)}
    result = systems.length(task(train, {4: not long, 5: long, 20: not long})).result
    assert (result["words"], result["long_is_sufficient"], result["wrong"]) == (5, long, ["20"])


def test_the_majority_is_that_of_the_training_part():
    given = task({1: False, 2: False, 3: True}, {4: True, 5: True, 6: False})
    assert systems.majority(given).result["wrong"] == ["4", "5"]

import json

import pytest

from arguscope import ArguscopeError
from arguscope.corpora.reviews import read_reviews


def saved(tmp_path, **labels):
    passage = {"span": [0, 9], "point": None, "faults": [], **labels}
    review = {"id": "own", "thesis": None, "objections": [], "passages": [passage]}
    (tmp_path / "reviews.jsonl").write_text(json.dumps(review))
    return [tmp_path]


def test_a_passage_keeps_its_grade_and_functions(tmp_path):
    (review,) = read_reviews(saved(tmp_path, grade=6, functions=[[0, "P"]]))
    assert [(p.grade, p.functions) for p in review.passages] == [(6, ((0, "P"),))]


@pytest.mark.parametrize(
    "labels", [{"grade": "4"}, {"grade": [4]}, {"grade": 7}, {"functions": [[0, "PG"]]}]
)
def test_an_unknown_grade_or_function_is_refused_by_line(tmp_path, labels):
    with pytest.raises(ArguscopeError, match=r"line 1.*grades and functions"):
        read_reviews(saved(tmp_path, **labels))

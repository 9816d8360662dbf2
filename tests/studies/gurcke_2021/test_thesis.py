"""The figures that the page quotes, against the thesis's own tables."""

import re

import pytest

from arguscope.studies.gurcke_2021 import thesis
from arguscope.studies.gurcke_2021.generation import thesis as generation


@pytest.fixture
def printed(shared):
    """A table's rows of numbers, by the table's number."""
    if not (path := shared / "papers/gurcke-2021.txt").exists():
        pytest.skip("the thesis is not in ../shared")
    text = path.read_text("utf-8")

    def rows(table):
        body = text.partition(f"\n\nTable {table}.:")[0].rpartition("\n\n")[2]
        found = (re.findall(r"\d*\.\d+", line) for line in body.splitlines())
        return [list(map(float, numbers)) for numbers in found if numbers]

    return rows


def test_the_classifiers_figures_are_the_thesis_s(printed):
    for table, lines in thesis.TABLES.items():
        quoted = [re.split("[ ±]", line.figures) for line in lines if line.figures]
        assert [list(map(float, row)) for row in quoted] == printed(table)


def test_the_generators_figures_are_the_thesis_s(printed):
    for table, rows in generation._TABLES.items():
        assert list(map(list, rows.values())) == printed(table)


def test_the_generators_spreads_are_those_of_the_appendix(printed):
    for table, appendix in {"5.5": "A.2", "5.6": "A.4", "5.7": "A.6", "5.8": "A.8"}.items():
        cells = [generation.quoted(table, *row) for row in generation._TABLES[table]]
        expected = [f"{row[4]} ± {row[5]:.1f}" for row in printed(appendix)]
        assert [row["bertscore_f1"] for row in cells] == expected

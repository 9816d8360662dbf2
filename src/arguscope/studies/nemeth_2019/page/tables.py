"""Tables 7.1 to 7.9: the thesis's figures, and ours under each."""

from collections.abc import Iterator
from fnmatch import filter as matching
from itertools import zip_longest

from arguscope.studies.harness.report import Figure, Report
from arguscope.studies.harness.store import Results
from arguscope.studies.harness.tables import NOT_RUN, markdown_table, spread
from arguscope.studies.nemeth_2019.page.measured import SPLITS, Runs, runs_of, values_of
from arguscope.studies.nemeth_2019.page.thesis import COUNTS, Row, Table

NONE = "–"
_WHOLE_NUMBERS = ("epochs", "seconds")


def figures_of(table: str, row: str, runs: Runs, metrics: list[str]) -> Iterator[Figure]:
    for metric in metrics:
        for fold, value in values_of(runs, metric).items():
            yield Figure(table, row, fold, metric, value)


def count_table(results: Results, number: str) -> Report:
    title, columns, printed = COUNTS[number]
    ours = results.facts["counts"][number]
    lines = [
        [
            name,
            *(
                f"{ours[name].get(column, 0):,}" + (f" ({theirs:,})" if theirs else "")
                for column, theirs in zip_longest(columns, printed[name])
            ),
        ]
        for name in printed
    ]
    figures = [Figure(number, name, 0, m, v) for name in ours for m, v in ours[name].items()]
    table = markdown_table(["Set", *columns.values()], lines)
    return Report(figures, f"### Table {number}: {title}\n\n{table}")


def score_table(results: Results, table: Table) -> Report:
    figures: list[Figure] = []
    lines = []
    for row in table.rows:
        own = [_printed(row, table)] if row.printed else []
        for label, runs in _splits(results, row):
            metrics = [*table.columns, "macro_f1_error"]
            figures += figures_of(table.number, f"{row.label} ({label})", runs, metrics)
            cells = [
                spread(values_of(runs, metric), 0 if metric in _WHOLE_NUMBERS else 3)
                for metric in table.columns
            ]
            own.append([label, str(len(runs)), *cells])
        lines += [[row.label if at == 0 else "", *line] for at, line in enumerate(own)]
    text = markdown_table(["Model", "Figures", "Runs", *table.columns.values()], lines)
    return Report(figures, f"### Table {table.number}: {table.title}\n\n{text}")


def _printed(row: Row, table: Table) -> list[str]:
    cells = [
        NONE if value is None else f"{value:.{0 if metric in _WHOLE_NUMBERS else 2}f}"
        for metric, value in zip(table.columns, row.printed, strict=True)
    ]
    return ["thesis" if row.experiment else f"quoted in the thesis; {NOT_RUN}", "", *cells]


def _splits(results: Results, row: Row) -> list[tuple[str, Runs]]:
    if row.experiment is None:
        return []
    if matching(results.planned, f"{row.experiment}/across/*"):
        return [("other corpus", runs_of(results, row.experiment, "essays"))]
    return [(label, runs_of(results, row.experiment, test)) for test, label in SPLITS.items()]

"""The classifiers' tables: our scores over the thesis's."""

from collections.abc import Sequence

from arguscope.studies.gurcke_2021.chosen import scores
from arguscope.studies.gurcke_2021.thesis import BY_CLASS, OVERALL, Line
from arguscope.studies.harness.report import Figure, Report
from arguscope.studies.harness.store import Results
from arguscope.studies.harness.tables import NOT_RUN, compare, markdown_table, spread


def score_table(results: Results, table: str, lines: Sequence[Line], rival: str = "") -> Report:
    """One table. `rival` names, for the header, what the lines' F1 is tested against."""
    metrics, main = (BY_CLASS, "f1") if lines[0].prefix else (OVERALL, "macro_f1")
    figures, cells = [], []
    for line in lines:
        label = _label(results, line)
        ours = {m: scores(results, line.row, line.prefix + m) if line.row else {} for m in metrics}
        figures += [
            Figure(table, label, fold, metric, value)
            for metric, values in ours.items()
            for fold, value in values.items()
        ]
        theirs = [_thesis(figure) for figure in line.figures.split()] or [""] * len(metrics)
        row = [label, len(ours[main])]
        row += [spread(ours[metric]) + aside for metric, aside in zip(metrics, theirs, strict=True)]
        if rival and not line.rival:
            row.append("")
        elif line.rival:
            test = compare(ours[main], scores(results, line.rival, line.prefix + main))
            row.append(test.describe() if test else NOT_RUN)
            if test and test.testable:
                figures.append(Figure(table, label, 0, f"{main}_wilcoxon_p", test.p))
        cells.append(row)
    header = ["", "Folds", *(m.replace("_", " ").capitalize().replace("f1", "F1") for m in metrics)]
    return Report(figures, markdown_table(header + [f"F1 against {rival}"] * bool(rival), cells))


def short_name(encoder: str) -> str:
    return encoder.rstrip("/").rpartition("/")[2]


def _label(results: Results, line: Line) -> str:
    """With the encoder's name, since a row of results.json is read without the page."""
    group = (line.row or "").partition("/")[0]
    if group not in ("direct", "indirect", "check"):
        return line.label
    tuning = results.facts["settings"]["check" if group == "check" else "tuning"]
    return f"{line.label} ({short_name(tuning['encoder'])})"


def _thesis(figure: str) -> str:
    mean, deviation = figure.split("±")
    return f"<br>*0{mean} ± 0{deviation}*"

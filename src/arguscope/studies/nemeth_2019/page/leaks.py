"""Whether mirrored pairs or shared essays lift the scores of a random split."""

from arguscope.studies.harness.report import Figure, Report
from arguscope.studies.harness.store import Results
from arguscope.studies.harness.tables import NOT_RUN, markdown_table, spread
from arguscope.studies.nemeth_2019.page.measured import (
    Estimate,
    difference,
    runs_of,
    signed,
    values_of,
)
from arguscope.studies.nemeth_2019.page.tables import figures_of

_MODELS = {"leaks/all-features": "SL all features", "leaks/fine-tuned": "TL"}
_TESTS = {"essays": "Nothing seen", "mirrors": "Essay seen", "random": "Essay and mirror seen"}


def leaks(results: Results) -> Report:
    figures: list[Figure] = []
    lines, verdicts = [], []
    for experiment, model in _MODELS.items():
        runs = {test: runs_of(results, experiment, test) for test in _TESTS}
        for test, label in _TESTS.items():
            metrics = ["macro_f1", "macro_f1_error", "related_f1", "mirrored"]
            figures += figures_of("leaks", f"{model} ({label.lower()})", runs[test], metrics)
        nothing, essay, mirror = (Estimate.of(runs[test]) for test in _TESTS)
        by_essays, by_mirrors = difference(essay, nothing), difference(mirror, essay)
        scores = [spread(values_of(runs[test], "macro_f1")) for test in _TESTS]
        lines.append([model, len(runs["random"]), *scores, signed(by_essays), signed(by_mirrors)])
        verdicts.append(f"- **{model}:** {lifted_by(by_essays, by_mirrors)}.")
    header = ["Model", "Runs", *_TESTS.values(), "Lift from essays", "Lift from mirrors"]
    mirrored = values_of(runs_of(results, "networks/all-features", "random"), "mirrored")
    share = f"The share of related test pairs whose mirror was trained on: {spread(mirrored, 2)}."
    parts = [share, markdown_table(header, lines), "\n".join(verdicts)]
    return Report(figures, "\n\n".join(parts))


def lifted_by(by_essays: Estimate | None, by_mirrors: Estimate | None) -> str:
    if by_essays is None or by_mirrors is None:
        return NOT_RUN
    essays, mirrors = (lift.clear and lift.mean > 0 for lift in (by_essays, by_mirrors))
    if essays == mirrors:
        both = "both shared essays and mirrored pairs clearly lift"
        neither = "neither shared essays nor mirrored pairs clearly lift"
        return f"{both if essays else neither} the random split"
    cause, other = ("shared essays", "mirrored pairs")[:: 1 if essays else -1]
    return f"{cause} clearly lift the random split; a lift from {other} is not shown"

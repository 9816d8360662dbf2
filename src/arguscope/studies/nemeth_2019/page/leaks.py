"""Whether mirrored pairs or shared essays lift the scores of a random split."""

from statistics import fmean

from arguscope.studies.harness.report import Figure, Report
from arguscope.studies.harness.store import Results
from arguscope.studies.harness.tables import NOT_RUN, markdown_table, spread
from arguscope.studies.nemeth_2019.page.measured import (
    SPLITS,
    Estimate,
    difference,
    estimate_of,
    runs_of,
    signed,
    values_of,
)
from arguscope.studies.nemeth_2019.page.tables import figures_of
from arguscope.studies.nemeth_2019.page.thesis import TABLES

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
        nothing, essay, mirror = (estimate_of(results, experiment, test) for test in _TESTS)
        lifts = difference(essay, nothing), difference(mirror, essay), difference(mirror, nothing)
        scores = [spread(values_of(runs[test], "macro_f1")) for test in _TESTS]
        lines.append([model, len(runs["random"]), *scores, *map(signed, lifts)])
        verdicts.append(f"- **{model}:** {lifted_by(*lifts)}.")
    header = ["Model", "Runs", *_TESTS.values(), "Lift from essays", "From mirrors", "From both"]
    return Report(figures, "\n\n".join([markdown_table(header, lines), "\n".join(verdicts)]))


def what_mirrors_give_away(results: Results) -> str:
    runs = runs_of(results, "baselines/mirror-balanced", "random")
    return (
        f"The share of related test pairs whose mirror was trained on is "
        f"{spread(values_of(runs, 'mirrored'), 2)}. A rule that reads no text, and only copies the "
        f"mirror's label, scores {spread(values_of(runs, 'macro_f1'))}."
    )


def lifts_in_tables(results: Results) -> str:
    """Sums up the random split minus essays held out, over the trained rows of relations."""
    labels: dict[str, str] = {}
    for table in (table for table in TABLES if "premise_f1" not in table.columns):
        for row in table.rows:
            if row.experiment and not row.experiment.startswith("baselines/"):
                labels.setdefault(row.experiment, f"{row.label} (table {table.number})")
    lifts = {
        label: lift
        for experiment, label in labels.items()
        if (lift := difference(*(estimate_of(results, experiment, test) for test in SPLITS)))
    }
    if not lifts:
        return f"The two splits cannot be compared yet: {NOT_RUN}."
    higher = sum(lift.mean > 0 for lift in lifts.values())
    mean = fmean(lift.mean for lift in lifts.values())
    said = (
        f"The random split is above essays held out in {higher} of the {len(lifts)} trained rows "
        f"of the relation tables, by {mean:+.3f} on average over all of them."
    )
    clear = [f"- {label}: {signed(lift)}" for label, lift in lifts.items() if lift.clear]
    if not clear:
        return f"{said} In none is the difference clear."
    return "\n".join([f"{said} The difference is clear in these:", "", *clear])


def lifted_by(
    by_essays: Estimate | None, by_mirrors: Estimate | None, by_both: Estimate | None
) -> str:
    """The sum decides first, as mirrors may only make up for a loss from the shared essays.

    A premise whose one relation is held out is trained on as related to nothing.
    """
    if by_essays is None or by_mirrors is None or by_both is None:
        return NOT_RUN
    essays, mirrors, lifted = (
        lift.clear and lift.mean > 0 for lift in (by_essays, by_mirrors, by_both)
    )
    if not lifted:
        return "the random split is not clearly above essays held out, so no lift is shown here"
    if essays and mirrors:
        return "both shared essays and mirrored pairs clearly lift the random split"
    if not (essays or mirrors):
        return "the random split is clearly lifted, but by which of the two is not shown"
    cause, other = ("shared essays", "mirrored pairs")[:: 1 if essays else -1]
    return f"{cause} clearly lift the random split; a lift from {other} is not shown"

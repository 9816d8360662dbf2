import pytest

from arguscope.studies.gurcke_2021.generation.findings import error_of_difference, verdict
from arguscope.studies.gurcke_2021.generation.report import report
from arguscope.studies.gurcke_2021.generation.scoring import EACH
from arguscope.studies.harness.saved import Saved
from arguscope.studies.harness.store import Results
from arguscope.studies.harness.tables import Comparison


@pytest.mark.parametrize(
    ("found", "verdicts"),
    [
        (Comparison(10, 0.5, 0.01), ("holds", "does not hold", "does not hold")),
        (Comparison(10, -0.5, 0.01), ("does not hold", "does not hold", "holds")),
        (Comparison(10, 3.0, 0.2), ("not shown", "consistent", "consistent")),
        (Comparison(7, 3.0, 0.02), ("holds on these folds", *["does not hold on these folds"] * 2)),
        (Comparison(1, 0.5, 1), ("holds on these folds",) * 3),
        (Comparison(5, 2, 0.06), ("holds on these folds", *["does not hold on these folds"] * 2)),
        (Comparison(1, -2, 1), (*["does not hold on these folds"] * 2, "holds on these folds")),
    ],
)
def test_the_rules(found, verdicts):
    assert tuple(verdict(found, rule) for rule in ("higher", "the same", "no higher")) == verdicts


def test_few_folds_decide_only_beyond_the_noise_between_arguments():
    assert verdict(Comparison(1, 2, 1), "higher", error=0.9) == "holds on these folds"
    assert verdict(Comparison(1, 2, 1), "the same", error=0.9) == "not shown"


def test_rows_pair_by_argument_and_classes_do_not():
    first = {(0, "a"): 10, (0, "b"): 16, (1, "c"): 90}
    assert error_of_difference(first, {(0, "a"): 9, (0, "b"): 13}) == pytest.approx(1)
    assert error_of_difference(first, {(0, "x"): 2, (0, "y"): 10}) == pytest.approx(5)


def test_the_page_sets_ours_beside_the_thesis_and_copes_with_missing_units():
    plan = {"model": "bart-base", "folds": 3, "tuning": None, "max_tokens": 70}
    rows = [plan | {"training": training} for training in ("zero-shot", "Full", "Suff.")]
    rows.append(plan | {"model": "bart-large-cnn", "training": "Full"})
    saved = {}
    for name, (f1, error) in {
        "bart-base/zero-shot/fold-0": (15, 1),
        "bart-base/full/fold-0": (28, 3),
        "bart-base/full/fold-1": (30, 3),
        "bart-large-cnn/full/fold-0": (20, 3),
    }.items():
        name, each = f"generation/{name}/scores", {"a": f1 - error, "b": f1 + error}
        saved[name] = Saved(
            name, "key", {}, {"all": {"bertscore_f1": f1, EACH: each}}, 1, "", False
        )
    page = report(Results("gurcke-2021", "reduced", {"generation": {"rows": rows}}, {}, saved)).page

    def line(start):
        return next(line for line in page.splitlines() if line.startswith(f"| {start}"))

    assert "| 29.0 ± 1.4 | 3.0 ± 0.0 |" in line("bart-base, Full | ours, 2 folds")
    assert line("bart-base, Suff. | ours: not run")
    assert line("Fine-tuning helps").endswith(
        "| +15.0 | +13.0 (1 fold, too few to test), SE 2.0 | holds on these folds |"
    )
    assert line("For fine-tuning, the extractive").endswith("| not comparable |")
    assert line("Zero-shot, the abstractive").endswith("| not run |")
    assert line("Training on sufficient arguments alone").endswith("| not run |")

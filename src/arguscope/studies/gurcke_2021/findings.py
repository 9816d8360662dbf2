"""Whether each of the thesis's findings on the classifiers holds, by a rule over our results."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from scipy.stats import binomtest

from arguscope.studies.gurcke_2021 import removed
from arguscope.studies.gurcke_2021.chosen import scores
from arguscope.studies.gurcke_2021.flips import ALL, count_flips
from arguscope.studies.gurcke_2021.folds import FOLDS
from arguscope.studies.harness.encoders import BERT_BASE
from arguscope.studies.harness.store import Results
from arguscope.studies.harness.tables import (
    NOT_RUN,
    SIGNIFICANCE,
    Comparison,
    compare,
    markdown_table,
)

RULES = (
    f"Each verdict follows from the results, at a significance level of {SIGNIFICANCE}. Scores "
    f"are compared fold by fold with Wilcoxon's two-sided test once all {FOLDS} folds have run, "
    "and counts of flips with a sign test. A finding that one thing exceeds another *holds* if "
    "the difference is significant and has that sign, and *does not hold* if it is significant "
    "and has the other. Otherwise it is *not shown*. A finding of no difference, or of no gain, is "
    "*consistent* with the run unless a significant difference settles it; that does not show that "
    "the two are equal. The folds share training data, so the p-values are optimistic, as the "
    "thesis's are. The majority class is a low bar in macro F1: guessing at random beats it."
)


def exceeds(test: Comparison) -> str:
    if not test.significant:
        return "not shown"
    return "holds" if test.difference > 0 else "does not hold"


def alike(test: Comparison) -> str:
    return "does not hold" if test.significant else "consistent"


def no_gain(test: Comparison) -> str:
    if not test.significant:
        return "consistent"
    return "does not hold" if test.difference > 0 else "holds"


@dataclass(frozen=True)
class Finding:
    """A claim about two rows, each with a metric after a space if it is not macro F1."""

    claim: str
    rule: Callable[[Comparison], str]
    first: str
    second: str


DIRECT = (
    Finding("BERT beats the CNN on Full", exceeds, "direct/full", "cnn/full"),
    Finding("BERT beats the CNN on Sub", exceeds, "direct/sub", "cnn/sub"),
    Finding("BERT beats the CNN on C&P", exceeds, "direct/cp", "cnn/cp"),
    Finding("BERT does as well on Sub as on Full", alike, "direct/sub", "direct/full"),
    Finding("The CNN does as well on Sub as on Full", alike, "cnn/sub", "cnn/full"),
    Finding("BERT does better on Sub than on C&P", exceeds, "direct/sub", "direct/cp"),
    Finding("The CNN does better on Sub than on C&P", exceeds, "cnn/sub", "cnn/cp"),
    Finding("One sequence beats two with [SEP]", exceeds, "direct/cp", "direct/cp-sep"),
    Finding(
        "On Full, BERT's F1 is higher for sufficient than for insufficient arguments",
        exceeds,
        "direct/full sufficient_f1",
        "direct/full insufficient_f1",
    ),
    Finding(
        "For insufficient arguments, BERT's F1 is higher on Sub than on C&P",
        exceeds,
        "direct/sub insufficient_f1",
        "direct/cp insufficient_f1",
    ),
    Finding(
        "For sufficient arguments, it is the same on both",
        alike,
        "direct/sub sufficient_f1",
        "direct/cp sufficient_f1",
    ),
    *(
        Finding(
            f"{system}'s {measure} on {group} arguments is higher on Sub than on C&P",
            exceeds,
            f"{rows}/sub {group}_{measure}",
            f"{rows}/cp {group}_{measure}",
        )
        for group, measure in (("sufficient", "precision"), ("insufficient", "recall"))
        for system, rows in (("BERT", "direct"), ("The CNN", "cnn"))
    ),
)
INDIRECT = (
    Finding("GC+P does as well as C+P", alike, "indirect/gc+p", "direct/cp"),
    Finding("GC does as well as C", alike, "indirect/gc", "indirect/c"),
    Finding("C+GC+P gains nothing on C+P", no_gain, "indirect/c+gc+p", "direct/cp"),
    Finding("C+GC beats C", exceeds, "indirect/c+gc", "indirect/c"),
    Finding(
        "The premises tell more than the claim: P beats C", exceeds, "indirect/p", "indirect/c"
    ),
    Finding("The claim adds to them: C+P beats P", exceeds, "direct/cp", "indirect/p"),
    Finding("C beats the majority class", exceeds, "indirect/c", "baselines/cp/majority"),
)
# Whether the removal is said to help.
FLIPS = (
    ("Removing text turns more verdicts wrong than right", ALL, False),
    ("Removing connectives hurts", removed.CONNECTIVES, False),
    ("Removing example markers helps", removed.EXAMPLE, True),
    ("Removing opposing views hurts", removed.OPPOSING, False),
)


def judged(results: Results) -> Iterator[tuple[str, str, str]]:
    """Each finding, the evidence and the verdict."""
    yield from (_judge(results, finding) for finding in DIRECT)
    flips = count_flips(results)
    for claim, group, helps in FLIPS:
        if not flips:
            yield claim, "", NOT_RUN
            continue
        right, wrong = flips[group].to_right, flips[group].to_wrong
        p = float(binomtest(right, right + wrong).pvalue) if right + wrong else 1.0
        test = Comparison(FOLDS, right - wrong if helps else wrong - right, p)
        yield claim, f"{right} to right, {wrong} to wrong (p = {p:.3f})", exceeds(test)
    yield from (_judge(results, finding) for finding in INDIRECT)
    shared = results.facts["shared_essays"]["full"]
    yield (
        "The folds keep each essay on one side",
        f"{shared:.0f} essays a fold are on both",
        "does not hold" if shared else "holds",
    )


def findings_section(results: Results) -> str:
    table = markdown_table(("The thesis finds", "Here", "Verdict"), judged(results))
    encoder = results.facts["settings"]["tuning"]["encoder"]
    stand_in = (
        f"**`{encoder}` stands in for BERT in this run**, so a verdict on BERT, or on an input "
        "such as C+P, is a verdict on that encoder.\n\n"
    ) * (encoder != BERT_BASE)
    return f"## Findings on the classifiers\n\n{stand_in}{table}\n\n{RULES}"


def _judge(results: Results, finding: Finding) -> tuple[str, str, str]:
    test = compare(*(scores(results, *side.split()) for side in (finding.first, finding.second)))
    if test is None:
        return finding.claim, "", NOT_RUN
    verdict = finding.rule(test) if test.folds == FOLDS else "not all folds have run"
    return finding.claim, test.describe(), verdict

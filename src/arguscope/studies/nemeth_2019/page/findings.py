"""What the thesis concludes, each judged by one rule from our results."""

from dataclasses import dataclass

from arguscope.studies.harness.store import Results
from arguscope.studies.harness.tables import NOT_RUN, markdown_table
from arguscope.studies.nemeth_2019.page.measured import (
    ERRORS,
    MARGIN,
    SPLITS,
    Estimate,
    difference,
    estimate_of,
    signed,
)

HOLDS, FAILS, UNCLEAR, CONSISTENT = "holds", "does not hold", "not shown", "consistent"
_CHANCE = "chance"  # What a coin is expected to score on balanced pairs.


@dataclass(frozen=True, slots=True)
class Finding:
    """That `first` is above `second`, or level with it. Each is `experiment[:metric]`."""

    words: str
    printed: float  # The thesis's difference.
    first: str
    second: str
    level: bool = False


_ALL, _LOCAL = "networks/all-features", "networks/no-full-text"
_UNBALANCED, _MERGED = "networks/unbalanced", "networks/merged"
_ARGUE, _ARGUE_ALL = "networks/argue", "networks/argue-all"
_TYPES, _MERGED_TYPES = "networks/types", "networks/merged-types"
_A, _B = "networks/general-a", "networks/general-b"

FINDINGS = (
    Finding(
        "SL beats the heuristic (first paragraph)", 0.10, _UNBALANCED, "baselines/first-paragraph"
    ),
    Finding(
        "SL beats the heuristic (first of its paragraph)",
        0.10,
        _UNBALANCED,
        "baselines/first-of-paragraph",
    ),
    Finding("SL beats ArguE", 0.13, _ALL, _ARGUE),
    Finding("Fine-tuned BERT is level with SL", 0.01, "fine-tuning/bert", _ALL, level=True),
    Finding("Balancing leaves macro F1 level", 0, _ALL, _UNBALANCED, level=True),
    Finding("Balancing narrows the gap between classes", 0.36, f"{_UNBALANCED}:gap", f"{_ALL}:gap"),
    Finding("Vectors of the sentences help", 0.03, _ALL, "networks/no-sentence-vectors"),
    Finding("Features of the full text help", 0.08, _ALL, _LOCAL),
    Finding("The other global features help", 0.04, _LOCAL, "networks/only-bert"),
    Finding(
        "BERT vectors alone, on balanced pairs, beat majority on unbalanced ones",
        0.18,
        "networks/only-bert",
        "baselines/majority",
    ),
    # The thesis's majority is of unbalanced pairs, and scores less than a coin does on these.
    Finding("BERT vectors alone beat chance, 0.5", 0.14, "networks/only-bert", _CHANCE),
    Finding("More global features help ArguE", 0.03, _ARGUE_ALL, _ARGUE),
    Finding("With the same features, SL beats the LSTM", 0.10, _ALL, _ARGUE_ALL),
    Finding("Word vectors beat BERT's in the LSTM", 0.02, _ARGUE_ALL, "networks/argue-bert"),
    Finding("On stance, SL beats majority", 0.11, "networks/stance", "baselines/stance-majority"),
    Finding(
        "On stance, SL beats the heuristic", 0.07, "networks/stance", "baselines/stance-heuristic"
    ),
    Finding(
        "Supports are easier than attacks",
        0.49,
        "networks/three-way:support_f1",
        "networks/three-way:attack_f1",
    ),
    Finding("On types, the heuristic beats SL", 0.17, "baselines/type-heuristic", _TYPES),
    Finding("Merging leaves the types' macro F1 level", -0.02, _MERGED_TYPES, _TYPES, level=True),
    Finding("Merging narrows the gap between types", 0.27, f"{_TYPES}:gap", f"{_MERGED_TYPES}:gap"),
    Finding(
        "With the same features, SL merged is level with SL on the essays",
        -0.04,
        "networks/merged-full-text",
        _ALL,
        level=True,
    ),
    Finding("SL merged beats TL merged", 0.04, _MERGED, "fine-tuning/merged"),
    Finding("SL merged beats general A", 0.12, _MERGED, _A),
    Finding("SL merged beats general B", 0.11, _MERGED, _B),
    Finding("General A and B are level", -0.01, _A, _B, level=True),
)


def verdict(gap: Estimate | None, *, level: bool) -> str:
    if gap is None:
        return NOT_RUN
    if level and gap.small:
        return HOLDS if abs(gap.mean) + ERRORS * gap.error <= MARGIN else CONSISTENT
    if not gap.clear:
        return UNCLEAR
    return HOLDS if gap.mean > 0 and not level else FAILS


def findings_table(results: Results) -> str:
    def estimate(side: str, test: str) -> Estimate | None:
        if side == _CHANCE:
            return Estimate(0.5, 0)
        experiment, _, metric = side.partition(":")
        test = "essays" if experiment in (_A, _B) else test
        return estimate_of(results, experiment, test, metric or "macro_f1")

    def judged(finding: Finding, test: str) -> str:
        gap = difference(estimate(finding.first, test), estimate(finding.second, test))
        word = verdict(gap, level=finding.level)
        return word if gap is None else f"**{word}**: {signed(gap)}"

    lines = [
        [f.words, f"{f.printed:+.2f}", *(judged(f, test) for test in SPLITS)] for f in FINDINGS
    ]
    return markdown_table(["Finding", "Thesis", *map(str.capitalize, SPLITS.values())], lines)

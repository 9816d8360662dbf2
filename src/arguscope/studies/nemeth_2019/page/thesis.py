"""The figures that the thesis prints, and which of our experiments stands beside each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Printed = Sequence[float | None]


@dataclass(frozen=True, slots=True)
class Row:
    """A table's row. `printed` follows the columns; without an experiment, it is only quoted."""

    label: str
    experiment: str | None
    printed: Printed = ()


@dataclass(frozen=True, slots=True)
class Table:
    number: str
    title: str
    columns: Mapping[str, str]  # Headings, by metric.
    rows: Sequence[Row]


_MACRO = {"macro_precision": "P", "macro_recall": "R", "macro_f1": "F1"}
_RELATED = _MACRO | {"non_related_f1": "F1 non-related", "related_f1": "F1 related"}
_STANCES = {"support_f1": "F1 support", "attack_f1": "F1 attack"}
_TYPES = {"premise_f1": "F1 premise", "claim_f1": "F1 claim", "major_claim_f1": "F1 conclusion"}
_HUMANS, _SVM = "Human upper bound (Stab and Gurevych)", "SVM (Stab and Gurevych)"

HEADLINES = {"networks/all-features": 0.76, "fine-tuning/bert": 0.77}

_RELATIONS = [
    Row("Majority", "baselines/majority", (0.42, 0.5, 0.46, 0.91, 0)),
    Row("Heuristic: first paragraph", "baselines/first-paragraph", (0.66, 0.66, 0.66, 0.89, 0.44)),
    Row("Heuristic: first of its paragraph", "baselines/first-of-paragraph"),
    Row("Chance, balanced", "baselines/chance-balanced"),
    Row("Majority, balanced", "baselines/majority-balanced"),
    Row("Heuristic: first paragraph, balanced", "baselines/first-paragraph-balanced"),
    Row("Heuristic: first of its paragraph, balanced", "baselines/first-of-paragraph-balanced"),
    Row("Heuristic: same paragraph, balanced", "baselines/same-paragraph-balanced"),
    Row("The mirror's training label, balanced", "baselines/mirror-balanced"),
    Row(_HUMANS, None, (None, None, 0.85, 0.95, 0.75)),
    Row(_SVM, None, (0.76, 0.71, 0.73, 0.92, 0.54)),
    Row("ArguE (Milz)", None, (0.79, 0.63, 0.68, 0.75, 0.27)),
    Row("ArguE restored, balanced", "networks/argue", (0.63, 0.63, 0.63, 0.64, 0.61)),
    Row("SL all features, balanced", "networks/all-features", (0.76, 0.76, 0.76, 0.78, 0.75)),
    Row("SL all features, unbalanced", "networks/unbalanced", (0.80, 0.73, 0.76, 0.95, 0.56)),
    Row("TL with BERT", "fine-tuning/bert", (0.78, 0.77, 0.77, 0.76, 0.77)),
    Row("TL with a small encoder", "fine-tuning/small"),
]
_STANCE = [
    Row("Majority", "baselines/stance-majority", (0.45, 0.5, 0.48, 0.95, 0)),
    Row("Heuristic", "baselines/stance-heuristic", (0.51, 0.53, 0.52, 0.77, 0.17)),
    Row(_HUMANS, None, (None, None, 0.84, 0.96, 0.70)),
    Row(_SVM, None, (0.71, 0.69, 0.70, 0.95, 0.46)),
    Row("SL all features", "networks/stance", (0.61, 0.58, 0.59, 0.91, 0.27)),
    Row("SL with a patience of 50", "networks/stance-patient"),
]
_THREE_WAY = [
    Row("Majority", "baselines/three-way-majority"),
    Row("SL all features", "networks/three-way", (0.55, 0.53, 0.53, 0.66, 0.17, 0.76)),
]
_FEATURES = [
    Row("AllFeat", "networks/all-features", (0.76, 0.76, 0.76, 0.77, 0.75, 160, 134)),
    Row("NOrigBert", "networks/no-sentence-vectors", (0.73, 0.73, 0.73, 0.74, 0.72, 156, 60)),
    Row("NFullText", "networks/no-full-text", (0.68, 0.68, 0.68, 0.70, 0.66, 113, 101)),
    Row("OnlyBert", "networks/only-bert", (0.64, 0.64, 0.64, 0.63, 0.65, 119, 108)),
    Row("ArguE", "networks/argue", (0.63, 0.63, 0.63, 0.64, 0.61, 101, 208)),
    Row("ArgueAll", "networks/argue-all", (0.66, 0.66, 0.66, 0.68, 0.65, 92, 193)),
    Row("ArgueBert", "networks/argue-bert", (0.64, 0.64, 0.64, 0.66, 0.62, 71, 283)),
    Row("ArgueAll with sentences", "networks/argue-all-sentences"),
    Row("ArgueBert with sentences", "networks/argue-bert-sentences"),
]
_PROPOSITIONS = [
    Row("Majority", "baselines/type-majority", (0.21, 0.33, 0.26, 0.77, 0, 0)),
    Row("Heuristic", "baselines/type-heuristic", (0.72, 0.72, 0.72, 0.87, 0.56, 0.74)),
    Row(_HUMANS, None, (None, None, 0.87, 0.92, 0.75, 0.93)),
    Row(_SVM, None, (0.77, 0.77, 0.77, 0.86, 0.59, 0.87)),
    Row("SL all features", "networks/types", (0.58, 0.53, 0.55, 0.78, 0.45, 0.42)),
    Row("SL all, unified corpus", "networks/merged-types", (0.53, 0.53, 0.53, 0.49, 0.58, 0.54)),
]
_CORPORA = [
    Row("SL merged", "networks/merged", (0.72, 0.72, 0.72, 0.73, 0.72)),
    Row("SL merged, with full-text features", "networks/merged-full-text"),
    Row("TL merged", "fine-tuning/merged", (0.70, 0.65, 0.68, 0.68, 0.67)),
    Row("SL general A: essays to Araucaria", "networks/general-a", (0.60, 0.60, 0.60, 0.61, 0.60)),
    Row("SL general B: Araucaria to essays", "networks/general-b", (0.63, 0.62, 0.61, 0.56, 0.66)),
]

_THREE = _MACRO | _STANCES | {"non_related_f1": "F1 non-related"}
_WITH_COST = _RELATED | {"epochs": "Epochs", "seconds": "Seconds"}
TABLES = (
    Table("7.2", "related or not", _RELATED, _RELATIONS),
    Table("7.3", "support or attack", _MACRO | _STANCES, _STANCE),
    Table("7.4", "non-related, support or attack", _THREE, _THREE_WAY),
    Table("7.5", "features", _WITH_COST, _FEATURES),
    Table("7.7", "types of propositions", _MACRO | _TYPES, _PROPOSITIONS),
    Table("7.9", "merged and across corpora", _RELATED, _CORPORA),
)

_PAIRS = {"sum": "Sum", "non_related": "Non-related", "related": "Related"}
# For each table of counts: its title, its columns, and its rows.
COUNTS: dict[str, tuple[str, dict[str, str], dict[str, Sequence[int]]]] = {
    "7.1": (
        "pairs of the essays",
        _PAIRS | {"support": "Support", "attack": "Attack"},
        {
            "Balanced, train": (5126, 2538, 2588, 2306, 282),
            "Balanced, test": (570, 310, 260, 226, 34),
            "Unbalanced, train": (25045, 22491, 2554),
            "Unbalanced, test": (2783, 2489, 294),
        },
    ),
    "7.6": (
        "propositions",
        {"sum": "Sum", "premise": "Premise", "claim": "Claim", "major_claim": "Conclusion"},
        {
            "Essays, train": (1241, 827, 343, 71),
            "Essays, test": (311, 206, 86, 19),
            "Merged, train": (2206, 749, 898, 559),
            "Merged, test": (736, 251, 292, 193),
        },
    ),
    "7.8": (
        "pairs of both corpora",
        _PAIRS,
        {
            "Essays, balanced": (5696, 2848, 2848),
            "Araucaria, balanced": (3044, 1512, 1532),
            "Essays, all pairs": (27828, 24980, 2848),
            "Araucaria, all pairs in the text": (),
        },
    ),
}

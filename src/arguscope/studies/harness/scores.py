"""A classifier's scores. What is undefined, such as the precision of no predictions, is 0."""

from collections.abc import Sequence

from sklearn.metrics import accuracy_score, f1_score, precision_recall_fscore_support


def macro_f1(gold: Sequence[int], predicted: Sequence[int]) -> float:
    return float(f1_score(gold, predicted, average="macro", zero_division=0))


def class_scores(
    gold: Sequence[int], predicted: Sequence[int], classes: Sequence[str]
) -> dict[str, float]:
    """`accuracy`; and `macro_f1`, `CLASS_f1` and the like for precision and recall."""
    measured = precision_recall_fscore_support(
        gold, predicted, labels=range(len(classes)), zero_division=0
    )
    scores = {"accuracy": float(accuracy_score(gold, predicted))}
    for measure, values in zip(("precision", "recall", "f1"), measured[:3], strict=True):
        scores[f"macro_{measure}"] = float(values.mean())
        scores |= {f"{name}_{measure}": float(v) for name, v in zip(classes, values, strict=True)}
    return scores

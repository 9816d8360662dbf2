"""What a generator is trained on, and the names of its units and rows."""

from arguscope.studies.harness.units import slug

ZERO_SHOT, FULL, SUFFICIENT = "zero-shot", "Full", "Suff."


def unit_name(model: str, training: str, fold: int) -> str:
    """The folder of the units `conclusions`, `scores` and, with a search, `trial-N`."""
    return f"generation/{model}/{slug(training)}/fold-{fold}"


def row_name(model: str, setting: str) -> str:
    """`setting` is a training set in table 5.5, and a class in the others."""
    return f"{model}, {setting}"

"""Whether each of the Argument Annotated Essays has an opposing argument.

Stab and Gurevych (2016).
"""

from pathlib import Path

from arguscope.corpora.tables import read_rows
from arguscope.errors import InputError

_LABELS = {"positive": True, "negative": False}


def read_opposing(path: Path) -> dict[str, bool]:
    """By essay name, whether it has one, from `labels.tsv`."""
    labels = {}
    for place, (name, label) in read_rows(path, ("id", "label")):
        if label.lower() not in _LABELS:
            raise InputError(f"{place}: the label is {label!r}. Use positive or negative.")
        labels[name] = _LABELS[label.lower()]
    return labels

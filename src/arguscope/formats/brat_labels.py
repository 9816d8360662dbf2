"""The labels of the Argument Annotated Essays, and the `key=value` notes that we add to them."""

import re
from collections.abc import Mapping
from typing import TypeVar

from arguscope.document import ComponentType, RelationType, Stance
from arguscope.formats.json_values import json_bytes, parse_json

Label = TypeVar("Label", bound=str)
NoteValues = dict[str, object]

TYPES: dict[ComponentType, str] = {
    "major_claim": "MajorClaim",
    "claim": "Claim",
    "premise": "Premise",
}
RELATIONS: dict[RelationType, str] = {"support": "supports", "attack": "attacks"}
STANCES: dict[Stance, str] = {"for": "For", "against": "Against"}

_PAIR = re.compile(
    r'(confidence|sufficiency|verdict|conclusion)=("(?:[^"\\]|\\.)*"|[0-9][0-9.e-]*)(?: |$)'
)


def meaning_of(label: str, labels: Mapping[Label, str]) -> Label | None:
    """What a label stands for, in the corpus's spelling or the record's, in any letter case."""
    wanted = label.lower()
    return next((ours for ours, theirs in labels.items() if wanted in (ours, theirs.lower())), None)


def note_text(values: NoteValues) -> str:
    return " ".join(
        f"{key}={json_bytes(value).decode()}" for key, value in values.items() if value is not None
    )


def note_values(text: str) -> NoteValues | None:
    """The values in one of our notes; None for a note in an annotator's own words."""
    if _PAIR.sub("", text).strip():
        return None
    return {key: parse_json(value) for key, value in _PAIR.findall(text)}

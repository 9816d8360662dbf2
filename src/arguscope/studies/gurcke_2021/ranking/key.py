"""The key, which says who wrote each conclusion on the sheets. It holds no corpus text."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic import TypeAdapter

from arguscope.corpora.tables import read_side_file
from arguscope.errors import InputError

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Question:
    """One argument. `codes` name its conclusions, in the order of the key's `systems`."""

    argument: str
    sufficient: bool
    codes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Key:
    systems: tuple[str, ...]
    questions: tuple[Question, ...]

    def as_json(self) -> str:
        return json.dumps({"format": FORMAT} | asdict(self), indent=1) + "\n"


def read_key(path: Path) -> Key:
    damaged = InputError(f"{path} is not a key. Give the key.json that was made with the sheets.")
    try:
        text = read_side_file(path)
        if json.loads(text)["format"] > FORMAT:
            raise InputError(f"{path} was written by a newer Arguscope. Upgrade Arguscope.")
        key = TypeAdapter(Key).validate_json(text, strict=True)
    except (ValueError, KeyError, TypeError):
        raise damaged from None
    codes = [code for question in key.questions for code in question.codes]
    sound = all(len(question.codes) == len(set(key.systems)) > 1 for question in key.questions)
    if not (sound and codes and len(set(codes)) == len(codes)):
        raise damaged
    return key

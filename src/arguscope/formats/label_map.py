"""A label map: what the labels of another annotation scheme mean in ours."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from arguscope.document import ComponentType, RelationType, Stance
from arguscope.errors import InputError
from arguscope.formats.json_values import parse_json, validated
from arguscope.formats.labels import RELATIONS, STANCES, TYPES, meaning_of
from arguscope.formats.texts import read_decoded

LabelMapSource = str | os.PathLike[str] | Mapping[str, str]
Role = tuple[ComponentType, Stance | None]
_Meaning = TypeVar("_Meaning")

IGNORED = "annotations whose labels the label map ignores were dropped"

_ROLES: dict[str, Role] = {
    **{kind: (kind, None) for kind in TYPES},
    **{f"claim:{stance}": ("claim", stance) for stance in STANCES},
}
_SPELLINGS: dict[str, str] = dict([*TYPES.items(), *RELATIONS.items()])
_CHOICES = (
    f"A component's label means {', '.join(_ROLES)} or ignore; a link's {', '.join(RELATIONS)} "
    f"or ignore; a stance's {', '.join(STANCES)} or ignore."
)
# What a refusal proposes for the labels of PERSUADE and CDCP. No label is read by a guess.
_PROPOSED_ROLES = {
    "position": "major_claim",
    "counterclaim": "claim:against",
    **dict.fromkeys(("policy", "value"), "claim"),
    **dict.fromkeys(("evidence", "rebuttal", "fact", "testimony", "reference"), "premise"),
    **dict.fromkeys(("lead", "concludingstatement"), "ignore"),
}
_PROPOSED_LINKS = dict.fromkeys(("reason", "reasons", "evidence", "evidences"), "support")


class UnknownLabelsError(InputError):
    """Some labels have no meaning. `proposal` is a label map that names them all."""

    proposal: dict[str, str]

    @classmethod
    def of(cls, cause: str, proposals: Iterable[Mapping[str, str]]) -> "UnknownLabelsError":
        proposal = {label: meaning for one in proposals for label, meaning in one.items()}
        shown = json.dumps(proposal, ensure_ascii=False)
        error = cls(f"{cause} Check this label map, and save it as a file: {shown} {_CHOICES}")
        error.proposal, error.setting = proposal, "label_map"
        return error


@dataclass(frozen=True, slots=True)
class ResolvedLabels:
    """One document's labels in our scheme, without those that are to be ignored."""

    roles: dict[str, Role]
    links: dict[str, RelationType]
    stances: dict[str, Stance]


@dataclass(frozen=True, slots=True)
class LabelMap:
    """Another scheme's labels in our words. Those that it leaves out mean what they do in ours."""

    mapping: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, given: LabelMapSource | None) -> "LabelMap":
        """The map in a mapping, or in a JSON file."""
        if given is None:
            return cls()
        if isinstance(given, str | os.PathLike):
            text = read_decoded(Path(given))
            try:
                return cls.of(validated(dict, parse_json(text), "label map"))
            except InputError as error:
                raise error.about(given) from None
        mapping = {}
        for label, meaning in given.items():
            word = str(meaning).lower()
            mapping[label] = meaning_of(word, _SPELLINGS) or word
            if mapping[label] not in (*_ROLES, *RELATIONS, *STANCES, "ignore"):
                raise InputError(f"The label {label!r} cannot mean {meaning!r}. {_CHOICES}")
        return cls(mapping)

    def resolve(
        self, components: Iterable[str], links: Iterable[str], stances: Iterable[str] = ()
    ) -> ResolvedLabels:
        """These labels in our scheme. An unknown one is refused, with the map to write."""
        unknown: dict[str, str] = {}

        def look_up(
            labels: Iterable[str],
            choices: Mapping[str, _Meaning],
            spellings: Mapping[str, str],
            proposed: Mapping[str, str],
        ) -> dict[str, _Meaning]:
            found = {}
            for label in dict.fromkeys(labels):
                if (word := self.mapping.get(label)) == "ignore":
                    continue
                if word := word if word in choices else meaning_of(label, spellings):
                    found[label] = choices[word]
                else:
                    letters = "".join(filter(str.isalpha, label.lower()))
                    unknown[label] = proposed.get(letters, "?")
            return found

        resolved = ResolvedLabels(
            look_up(components, _ROLES, dict(TYPES.items()), _PROPOSED_ROLES),
            look_up(links, {k: k for k in RELATIONS}, dict(RELATIONS.items()), _PROPOSED_LINKS),
            look_up(stances, {k: k for k in STANCES}, dict(STANCES.items()), {}),
        )
        if not unknown:
            return resolved
        # In a scheme with counterclaims, a plain claim is the writer's own.
        plain = [label for label, role in resolved.roles.items() if role == ("claim", None)]
        sides = dict.fromkeys(plain if "claim:against" in unknown.values() else (), "claim:for")
        cause = f"The label {next(iter(unknown))!r} is unknown."
        raise UnknownLabelsError.of(cause, [sides, self.mapping, unknown])


NO_MAP = LabelMap()

"""brat standoff, with the labels of the Argument Annotated Essays."""

from pathlib import Path

from arguscope.document import Analysis, Component, ComponentType, Relation, RelationType, Stance
from arguscope.readers.verbatim import verbatim_essay

_TYPES: dict[str, ComponentType] = {
    "MajorClaim": "major_claim",
    "Claim": "claim",
    "Premise": "premise",
}
_RELATIONS: dict[str, RelationType] = {"supports": "support", "attacks": "attack"}
_STANCES: dict[str, Stance] = {"For": "for", "Against": "against"}


def read_brat(path: Path) -> Analysis:
    """The annotations in NAME.ann over the text in NAME.txt; `path` is either."""
    text = path.with_suffix(".txt").read_bytes().decode("utf-8")
    lines = path.with_suffix(".ann").read_text("utf-8").splitlines()
    rows = [(cells[0], cells[1].split()) for line in lines if len(cells := line.split("\t")) > 1]
    stances = {w[1]: _STANCES[w[2]] for name, w in rows if name[0] == "A" and w[0] == "Stance"}
    components = [
        Component(name, _TYPES[w[0]], int(w[1]), int(w[-1]), stance=stances.get(name))
        for name, w in rows
        if name[0] == "T"
    ]
    relations = [
        Relation(w[1].partition(":")[2], w[2].partition(":")[2], _RELATIONS[w[0]])
        for name, w in rows
        if name[0] == "R"
    ]
    components.sort(key=lambda component: component.start)
    return Analysis(verbatim_essay(text, str(path)), tuple(components), tuple(relations))

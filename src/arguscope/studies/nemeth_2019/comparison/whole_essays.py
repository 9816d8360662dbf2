"""The heuristic baseline as a system that analyses an essay, from sentences or from given spans."""

from collections.abc import Sequence
from dataclasses import replace

from arguscope.document import Analysis, Component, Essay, Relation, RelationType, Span
from arguscope.studies.nemeth_2019.baselines import in_body, neighbours, opposes, type_by_place
from arguscope.studies.nemeth_2019.documents import document_of, unjudged


def by_heuristics(essay: Essay, spans: Sequence[Span] | None = None) -> Analysis:
    """Types by place; a body paragraph's premises point at its claim; the last of them opposes."""
    blank = unjudged(essay, spans)
    document = document_of("", blank)
    components: list[Component] = []
    relations = []
    for index, component in enumerate(blank.components):
        if essay.paragraph_at(component.start) is None:
            continue
        kind, against = type_by_place(document, index), opposes(document, index)
        if kind == "claim":
            component = replace(component, type=kind, stance="against" if against else "for")
        elif kind == "premise" and in_body(document, index):
            link: RelationType = "attack" if against else "support"
            claim = blank.components[neighbours(document, index)[0]]
            relations.append(Relation(component.id, claim.id, link))
        components.append(replace(component, type=kind))
    return Analysis(essay, tuple(components), tuple(relations))

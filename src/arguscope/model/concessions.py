"""Objections that the graph leaves standing, but that the reviewer takes to be answered."""

from dataclasses import replace

import numpy as np

from arguscope.document import Analysis, Relation
from arguscope.model import labels
from arguscope.model.calibration import DECIMALS
from arguscope.model.reviewer import Reading
from arguscope.objections import unanswered_runs


def with_concessions(reading: Reading, parsed: Analysis) -> Analysis:
    """Each becomes a concession: it attacks the writer's next point, which is the reply to it."""
    components = {component.id: component for component in parsed.components}
    links = {link.source: link for link in parsed.relations}
    starts = reading.body.start + reading.body.sentences[:, 0]
    for run in unanswered_runs(parsed):
        names = {component.id for component in run}
        reply = next((c for c in parsed.components if c.start >= run[-1].end), None)
        is_target = any(link.target in names for link in links.values() if link.source not in names)
        if reply is None or reply == parsed.thesis or is_target:
            continue
        rows = np.searchsorted(starts, [c.start for c in run], side="right") - 1
        stands = float(reading.role_probabilities[rows, labels.UNANSWERED].mean())
        if stands >= reading.decoding.unanswered:
            continue
        for part in run:
            if part.id not in links or links[part.id].target not in names:
                components[part.id] = replace(part, type="premise", stance=None)
                links[part.id] = Relation(part.id, reply.id, "attack", round(1 - stands, DECIMALS))
    relations = tuple(links[name] for name in components if name in links)
    return replace(parsed, components=tuple(components.values()), relations=relations)

"""Findings in the order in which a writer should read them."""

from collections.abc import Mapping
from dataclasses import dataclass

from arguscope.document import Analysis, Feedback
from arguscope.feedback.faults import faults_in
from arguscope.feedback.findings import Finding
from arguscope.feedback.outline import Outline
from arguscope.feedback.settings import SETTINGS, KindSettings
from arguscope.feedback.strengths import STRENGTH, strength_in

MOST_FIRST = 3

Settings = Mapping[str, KindSettings]


@dataclass(frozen=True, slots=True)
class Arranged:
    """Feedback as it is shown: what to mend first, what works, and what folds away."""

    first: tuple[Feedback, ...]
    strength: Feedback | None
    folded: tuple[Feedback, ...]


def feedback_for(analysis: Analysis, settings: Settings = SETTINGS) -> tuple[Feedback, ...]:
    """Up to three faults, then the strength, then the other faults."""
    if not analysis.essay.paragraphs:
        return ()
    outline = Outline(analysis)
    faults = ranked_faults(outline, settings)
    if not analysis.components:
        return tuple(fault.feedback for fault in faults)
    gold = _is_gold(analysis)
    ordered = [fault for fault in faults if gold or settings[fault.kind].may_lead][:MOST_FIRST]
    rest = [fault for fault in faults if fault not in ordered]
    if strength := strength_in(outline, faults):
        ordered.append(strength)
    # Only its position says that an item is among the first three, so one that may not lead is
    # left out of a list too short to hold it further down.
    if len(ordered) >= MOST_FIRST:
        ordered += rest
    return tuple(finding.feedback for finding in ordered)


def arrange(analysis: Analysis) -> Arranged:
    items = analysis.feedback
    return Arranged(
        first=tuple(item for item in items[:MOST_FIRST] if item.kind != STRENGTH),
        strength=next((item for item in items if item.kind == STRENGTH), None),
        folded=tuple(item for item in items[MOST_FIRST:] if item.kind != STRENGTH),
    )


def ranked_faults(outline: Outline, settings: Settings = SETTINGS) -> list[Finding]:
    """By weight times confidence; a second fault in one paragraph waits for all the others."""
    gold = _is_gold(outline.analysis)
    scored = [
        (settings[fault.kind].weight * (1.0 if gold else fault.confidence), fault)
        for fault in faults_in(outline)
        if gold or fault.confidence >= settings[fault.kind].least_confidence
    ]
    firsts: dict[int | None, Finding] = {}
    repeats = []
    for _, fault in sorted(scored, key=lambda pair: (-pair[0], pair[1].span)):
        paragraph = outline.analysis.essay.paragraph_at(fault.span.start)
        if firsts.setdefault(paragraph, fault) is not fault:
            repeats.append(fault)
    return [*firsts.values(), *repeats]


def _is_gold(analysis: Analysis) -> bool:
    """The settings guard against a model's mistakes, so they do not filter gold annotations."""
    return analysis.model is None and all(c.confidence is None for c in analysis.components)

"""The model's analysis with a teacher's marks applied, and its feedback made again.

What the teacher gave has no confidence or sufficiency, as with any annotation that no model made.
"""

from collections.abc import Iterator
from dataclasses import replace
from graphlib import TopologicalSorter
from typing import cast

from arguscope.classroom.marks import ABOUT_THE_ESSAY, FAULT_KINDS, Mark, Marks, of_kind
from arguscope.document import (
    Analysis,
    Argument,
    Component,
    Essay,
    Fault,
    FaultKind,
    Span,
    Verdict,
)
from arguscope.feedback import MAX_LEADING, STRENGTH, feedback_for


def corrected(analysis: Analysis, marks: Marks) -> Analysis:
    if all(mark.kind == "comment" for mark in marks):
        return analysis
    was_opposed = analysis.other_side()
    analysis = replace(analysis, feedback=())
    for mark in of_kind(marks, "thesis"):
        analysis = _with_thesis(analysis, mark)
    if sides := given_sides(analysis, marks):
        analysis = _with_sides(analysis, sides)
    analysis = _without_verdicts_on(analysis, analysis.other_side() - was_opposed)
    for mark in of_kind(marks, "verdict"):
        analysis = _with_verdict(analysis, mark, of_kind(marks, "fault"))
    return _with_feedback(analysis, marks)


def labels_of(analysis: Analysis, marks: Marks) -> Analysis | None:
    """The essay as a training record, or None if the teacher has corrected nothing.

    It names nobody, and of verdicts and faults it holds only the teacher's.
    """
    given = tuple(mark for mark in marks if mark.kind not in ("comment", "dismissal"))
    if not given:
        return None
    analysis = corrected(analysis, given)
    judged = {mark.span for mark in of_kind(given, "verdict")}

    def label(argument: Argument) -> Argument:
        bare = Argument(
            argument.paragraph,
            argument.claims,
            argument.premises,
            start=argument.start,
            end=argument.end,
        )
        if argument.span not in judged:
            return bare
        faults = tuple(fault for fault in argument.faults if fault.confidence is None)
        return replace(bare, verdict=argument.verdict, faults=faults)

    essay = analysis.essay
    anonymous = Essay(essay.text, essay.paragraphs, essay.title, prompt=essay.prompt)
    arguments = tuple(map(label, analysis.arguments))
    return Analysis(anonymous, analysis.components, analysis.relations, arguments)


def given_sides(analysis: Analysis, marks: Marks) -> dict[str, bool]:
    """By id, the components whose side the teacher gave, and whether that is the other side."""
    return {
        c.id: mark.value == "other"
        for mark in of_kind(marks, "side")
        for c in analysis.components
        if c.type != "major_claim"
        and 2 * c.span.overlap(mark.span) > min(len(c.span), len(mark.span))
    }


def _with_thesis(analysis: Analysis, mark: Mark) -> Analysis:
    other = analysis.other_side()
    inside = [c for c in analysis.components if mark.touches(c.start, c.end)]
    # In "Although ..., I think ...", the thesis is the writer's own half.
    thesis = max(
        inside,
        key=lambda c: (c.type == "major_claim", c.id not in other, c.span.overlap(mark.span)),
        default=None,
    )
    confirmed = thesis is not None and thesis == analysis.thesis
    components = [
        replace(c, type="claim", stance="for") if c.type == "major_claim" and not confirmed else c
        for c in analysis.components
        if c is not thesis
    ]
    relations = analysis.relations
    if mark.value == "here":
        name, span = (thesis.id, thesis.span) if thesis else (f"t{mark.start}", mark.span)
        components.append(Component(name, "major_claim", span.start, span.end))
        relations = tuple(link for link in relations if link.source != name)
    components.sort(key=lambda component: component.start)
    return _with_members(replace(analysis, components=tuple(components), relations=relations))


def _with_sides(analysis: Analysis, given: dict[str, bool]) -> Analysis:
    """A component's reasons change sides with it. All else keeps its side, and its link turns."""
    before = analysis.other_side()
    links = {link.source: link for link in analysis.relations}
    opposed = {c.id: given.get(c.id, c.id in before) for c in analysis.components}
    for name in TopologicalSorter({s: [link.target] for s, link in links.items()}).static_order():
        if name not in given and name in links and links[name].type == "support":
            opposed[name] = opposed[links[name].target]

    def turned(c: Component) -> Component:
        if c.id not in given and opposed[c.id] == (c.id in before):
            return c
        if c.id in given:
            c = replace(c, confidence=None)
        # Only a claim can take a side with no link to show it.
        if c.stance or (c.id not in links and (c.type == "claim" or opposed[c.id])):
            return replace(c, type="claim", stance="against" if opposed[c.id] else "for")
        return c

    relations = tuple(
        replace(link, type="support" if opposed[link.source] == opposed[link.target] else "attack")
        for link in analysis.relations
    )
    components = tuple(map(turned, analysis.components))
    return _with_members(replace(analysis, components=components, relations=relations))


def _without_verdicts_on(analysis: Analysis, newly_opposed: frozenset[str]) -> Analysis:
    """The writer does not have to prove the other side's case."""
    other = analysis.other_side()

    def gives_other_side(argument: Argument) -> bool:
        members = {*argument.claims, *argument.premises}
        return members <= other and bool(members & newly_opposed)

    arguments = tuple(_unjudged(a) if gives_other_side(a) else a for a in analysis.arguments)
    return replace(analysis, arguments=arguments)


def _with_verdict(analysis: Analysis, mark: Mark, fault_marks: list[Mark]) -> Analysis:
    """The marked words are one passage, however the model has divided them since."""
    essay, span = analysis.essay, mark.span
    fresh = Argument(essay.paragraph_at(span.start) or 0, (), (), start=span.start, end=span.end)
    old = next((a for a in analysis.arguments if a.span == span), fresh)
    new = replace(_unjudged(old), verdict=cast(Verdict, mark.value))
    if mark.value == "sufficient":
        new = replace(new, strength=old.strength)
    else:
        given = tuple(
            Fault(cast(FaultKind, fault.value), fault.start, fault.end)
            for fault in fault_marks
            if fault.touches(span.start, span.end)
        )
        unnamed = (Fault("insufficient", span.start, span.end),)
        new = replace(new, faults=given or old.faults or unnamed)
    others = [rest for a in analysis.arguments for rest in _outside(essay, a, span)]
    arguments = tuple(sorted([*others, new], key=lambda argument: argument.start))
    return _with_members(replace(analysis, arguments=arguments))


def _outside(essay: Essay, argument: Argument, span: Span) -> Iterator[Argument]:
    """What is left of a passage beside `span`. A verdict on the whole says nothing of a part."""
    if not argument.span.overlap(span):
        yield argument
        return
    for start, end in ((argument.start, span.start), (span.end, argument.end)):
        rest = Span.of_words(essay.text, start, end)
        if rest and (paragraph := essay.paragraph_at(rest.start)) is not None:
            yield Argument(paragraph, (), (), start=rest.start, end=rest.end)


def _with_feedback(analysis: Analysis, marks: Marks) -> Analysis:
    dismissals = of_kind(marks, "dismissal")

    def is_dismissed(kind: str, start: int, end: int) -> bool:
        anywhere = kind in ABOUT_THE_ESSAY
        return any(m.value == kind and (anywhere or m.touches(start, end)) for m in dismissals)

    def without_dismissed(argument: Argument) -> Argument:
        """A weak passage whose every fault is dismissed is not thereby sound."""
        if argument.verdict != "insufficient":
            return argument
        unnamed = (Fault("insufficient", argument.start, argument.end),)
        faults = argument.faults or unnamed
        kept = tuple(f for f in faults if not is_dismissed(f.kind, argument.start, argument.end))
        if kept or argument.sufficiency is None:  # The teacher's own verdict stands.
            return replace(argument, faults=kept or unnamed)
        return _unjudged(argument)

    analysis = replace(
        analysis,
        arguments=tuple(map(without_dismissed, analysis.arguments)),
        off_question=analysis.off_question and not is_dismissed("off_question", 0, 0),
    )
    items = [
        item
        for item in feedback_for(analysis)
        if item.kind in FAULT_KINDS or not is_dismissed(item.kind, item.start, item.end)
    ]
    faults = [item for item in items if item.kind != STRENGTH]
    leading = [replace(item, leads=True) for item in faults[:MAX_LEADING]]
    praise = [item for item in items if item.kind == STRENGTH]
    return replace(analysis, feedback=(*leading, *praise, *faults[MAX_LEADING:]))


def _unjudged(argument: Argument) -> Argument:
    return replace(argument, sufficiency=None, verdict=None, faults=(), strength=None)


def _with_members(analysis: Analysis) -> Analysis:
    """Each passage with the claims and premises that now begin in it."""

    def with_members(argument: Argument) -> Argument:
        inside = [c for c in analysis.components if argument.start <= c.start < argument.end]
        claims = tuple(c.id for c in inside if c.type != "premise")
        premises = tuple(c.id for c in inside if c.type == "premise")
        return replace(argument, claims=claims, premises=premises)

    return replace(analysis, arguments=tuple(map(with_members, analysis.arguments)))

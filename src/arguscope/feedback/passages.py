"""Feedback on passages: a question for each fault, praise, and the reason for a verdict."""

from collections.abc import Sequence
from typing import get_args

from arguscope.document import Analysis, Argument, Fault, FaultKind, Feedback, StrengthKind
from arguscope.feedback.kinds import KINDS, STRENGTH
from arguscope.feedback.quoting import quote_of

# A model that gives verdicts alone, or a teacher, names no strength.
_PRAISE: dict[StrengthKind | None, str] = {
    "evidence": "You back up your point with evidence that a reader could check: {quote}.",
    "example": "You give an example that lets your reader see what you mean: {quote}.",
    "reasoning": "You show your reader how one thing leads to another: {quote}.",
    None: "You give good reasons for your point in the passage that begins {quote}.",
}


def faults_of(argument: Argument) -> list[Fault]:
    """The faults of an `insufficient` passage, surest first. It has one at least."""
    if argument.verdict != "insufficient":
        return []
    unnamed = Fault("insufficient", argument.start, argument.end)
    return sorted(argument.faults, key=_doubt) or [unnamed]


def fault_items(analysis: Analysis) -> tuple[list[Feedback], list[Feedback]]:
    """An item for each fault: the named ones surest first, and the unnamed weakest first."""
    weakest_first = sorted(analysis.arguments, key=lambda argument: argument.sufficiency or 0)
    faults = [fault for argument in weakest_first for fault in faults_of(argument)]
    named = sorted((fault for fault in faults if fault.kind != "insufficient"), key=_doubt)
    unnamed = [fault for fault in faults if fault.kind == "insufficient"]
    return _items(analysis, named), _items(analysis, unnamed)


def praise(analysis: Analysis) -> list[Feedback]:
    """One item for the surest `sufficient` passage, or none."""
    sound = [argument for argument in analysis.arguments if argument.verdict == "sufficient"]
    if not sound:
        return []
    best = max(sound, key=lambda argument: _sureness(argument.sufficiency))
    place = best.strength or best
    message = f"{_what_is_good(analysis, best)} Where else could you do this?"
    return [Feedback(STRENGTH, message, place.start, place.end)]


def reason_for(analysis: Analysis, argument: Argument) -> str | None:
    """The answer to "Why?", in a sentence. A passage that is neither sound nor weak has none."""
    if argument.verdict == "sufficient":
        return _what_is_good(analysis, argument)
    for fault in faults_of(argument):
        return KINDS[fault.kind].why.format(quote=quote_of(analysis.essay, fault.span))
    return None


def passage_of(analysis: Analysis, item: Feedback) -> Argument | None:
    """The passage whose verdict an item rests on. One about the whole essay rests on none."""
    if item.kind not in (STRENGTH, *get_args(FaultKind)):
        return None
    return next((a for a in analysis.arguments if a.start <= item.start < a.end), None)


def _what_is_good(analysis: Analysis, argument: Argument) -> str:
    strength = argument.strength
    quote = quote_of(analysis.essay, (strength or argument).span)
    return _PRAISE[strength.kind if strength else None].format(quote=quote)


def _items(analysis: Analysis, faults: Sequence[Fault]) -> list[Feedback]:
    items: list[Feedback] = []
    for fault in faults:
        question = KINDS[fault.kind].question
        if any(item.kind == fault.kind for item in items):
            question = "The same goes for {quote}. " + question.rpartition(". ")[2]
        message = question.format(quote=quote_of(analysis.essay, fault.span))
        items.append(Feedback(fault.kind, message, fault.start, fault.end))
    return items


def _doubt(fault: Fault) -> float:
    return 1 - _sureness(fault.confidence)


def _sureness(probability: float | None) -> float:
    """An annotation that no model made counts as sure."""
    return 1.0 if probability is None else probability

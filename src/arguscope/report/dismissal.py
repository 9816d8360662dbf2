"""A teacher may dismiss a flag that is wrong. Dismissals are indexes into `flags_of(analysis)`."""

from collections.abc import Collection
from dataclasses import replace

from arguscope.document import Analysis, Feedback


def flags_of(analysis: Analysis) -> tuple[Feedback, ...]:
    """The feedback, then what the class table marks although the student is not asked about it."""
    kinds = {item.kind for item in analysis.feedback}
    found = {
        "no_thesis": analysis.thesis is not None,
        "no_opposing_view": analysis.has_counter_argument,
    }
    missing = [Feedback(kind, "", 0, 0) for kind in found if not found[kind] and kind not in kinds]
    asked_about = _weak_paragraphs(analysis, analysis.feedback)
    weak = [
        analysis.essay.paragraphs[argument.paragraph]
        for argument in analysis.arguments
        if argument.verdict == "insufficient" and argument.paragraph not in asked_about
    ]
    return (
        *analysis.feedback,
        *missing,
        *(Feedback("insufficient", "", span.start, span.end) for span in weak),
    )


def is_dismissed(analysis: Analysis, dismissed: Collection[int], kind: str) -> bool:
    return any(flag.kind == kind for flag in _dismissed_flags(analysis, dismissed))


def without_dismissed(analysis: Analysis, dismissed: Collection[int]) -> Analysis:
    """The analysis without these items, and without the verdicts that they rest on."""
    if not dismissed:
        return analysis
    overruled = _weak_paragraphs(analysis, _dismissed_flags(analysis, dismissed))
    return replace(
        analysis,
        feedback=tuple(item for at, item in enumerate(analysis.feedback) if at not in dismissed),
        arguments=tuple(
            replace(argument, sufficiency=None, verdict=None)
            if argument.paragraph in overruled
            else argument
            for argument in analysis.arguments
        ),
    )


def _dismissed_flags(analysis: Analysis, dismissed: Collection[int]) -> list[Feedback]:
    return [flag for index, flag in enumerate(flags_of(analysis)) if index in dismissed]


def _weak_paragraphs(analysis: Analysis, flags: Collection[Feedback]) -> set[int | None]:
    return {analysis.essay.paragraph_at(f.start) for f in flags if f.kind == "insufficient"}

"""A teacher may dismiss feedback that is wrong. Dismissals are indexes into `Analysis.feedback`."""

from collections.abc import Collection
from dataclasses import replace

from arguscope.document import Analysis, Feedback


def dismissed_items(analysis: Analysis, dismissed: Collection[int], kind: str) -> list[Feedback]:
    return [
        item
        for index, item in enumerate(analysis.feedback)
        if index in dismissed and item.kind == kind
    ]


def without_dismissed(analysis: Analysis, dismissed: Collection[int]) -> Analysis:
    """The analysis without these items, and without the verdicts that they rest on."""
    if not dismissed:
        return analysis
    overruled = {
        analysis.essay.paragraph_at(item.start)
        for item in dismissed_items(analysis, dismissed, "insufficient")
    }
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

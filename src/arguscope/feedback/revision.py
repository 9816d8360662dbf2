"""What a revision did to the feedback. Items are matched by their words, not by their place."""

import re
from dataclasses import dataclass

from arguscope.document import Analysis, Feedback
from arguscope.feedback.outline import Outline
from arguscope.feedback.ranking import ranked_faults

# These are about the essay as a whole, wherever they point.
_WHOLE_ESSAY = ("no_thesis", "no_opposing_view")
LEAST_LIKENESS = 0.4
LEAST_KEPT_BY_A_REVISION = 0.25


@dataclass(frozen=True, slots=True)
class Revision:
    """`mended` points into the earlier draft; `new` and `still_open` point into the later."""

    mended: tuple[Feedback, ...]
    new: tuple[Feedback, ...]
    still_open: tuple[Feedback, ...]


@dataclass(frozen=True, slots=True)
class _Fault:
    item: Feedback
    phrases: frozenset[tuple[str, str]]
    paragraph_phrases: frozenset[tuple[str, str]]


def is_revision(before: Analysis, after: Analysis) -> bool:
    """Whether these are two drafts of one essay. Starting another mends nothing."""
    kept = _overlap(_phrases(before.essay.text), _phrases(after.essay.text))
    return kept >= LEAST_KEPT_BY_A_REVISION


def compare(before: Analysis, after: Analysis) -> Revision:
    old, new = _faults_of(before), _faults_of(after)
    pairs = [
        (_likeness(a, b), a.item, b.item) for a in old for b in new if a.item.kind == b.item.kind
    ]
    lasted: set[Feedback] = set()
    continued: set[Feedback] = set()
    for likeness, earlier, later in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if likeness[0] >= LEAST_LIKENESS and earlier not in lasted and later not in continued:
            lasted.add(earlier)
            continued.add(later)
    gone = {fault.item for fault in old} - lasted
    fresh = {fault.item for fault in new} - continued
    return Revision(
        mended=tuple(item for item in before.feedback if item in gone),
        new=tuple(item for item in after.feedback if item in fresh),
        still_open=tuple(item for item in after.feedback if item in continued),
    )


def _faults_of(analysis: Analysis) -> list[_Fault]:
    """Also those left out of the feedback: to drop off the list is not to be mended."""
    essay = analysis.essay
    if not essay.paragraphs:
        return []
    by_paragraph = [_phrases(essay.quote(span)) for span in essay.paragraphs]
    return [
        _Fault(
            fault.feedback,
            _phrases(essay.quote(fault.span)),
            by_paragraph[essay.paragraph_at(fault.span.start) or 0],
        )
        for fault in ranked_faults(Outline(analysis))
    ]


def _likeness(a: _Fault, b: _Fault) -> tuple[float, float]:
    """The words pointed at or their paragraph, whichever changed less; ties go by the former."""
    if a.item.kind in _WHOLE_ESSAY:
        return 1.0, 1.0
    own = _overlap(a.phrases, b.phrases)
    return max(own, _overlap(a.paragraph_phrases, b.paragraph_phrases)), own


def _phrases(text: str) -> frozenset[tuple[str, str]]:
    """Pairs of neighbouring words: any two paragraphs of one essay share many single words."""
    words = re.findall(r"\w+", text.casefold())
    return frozenset(zip(["", *words], words, strict=False))


def _overlap(a: frozenset[tuple[str, str]], b: frozenset[tuple[str, str]]) -> float:
    """As a share of the smaller, so that a paragraph that grew is still the same paragraph."""
    return len(a & b) / max(1, min(len(a), len(b)))

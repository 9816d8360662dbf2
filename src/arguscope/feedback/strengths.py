"""The one thing that works best. It never praises reasoning that a fault questions."""

from collections.abc import Iterator, Sequence

from arguscope.feedback.findings import Finding, sureness
from arguscope.feedback.outline import Outline, Paragraph

STRENGTH = "strength"


def strength_in(outline: Outline, faults: Sequence[Finding]) -> Finding | None:
    """The surest example of the highest achievement that the text has."""
    questioned = {
        outline.analysis.essay.paragraph_at(fault.span.start)
        for fault in faults
        if fault.kind not in ("no_thesis", "no_opposing_view")
    }
    sound = [paragraph for paragraph in outline.body if paragraph.index not in questioned]
    for candidates in (
        _sufficient_paragraphs(outline, sound),
        _answered_objections(outline, sound),
        _thesis(outline),
        _claims(outline),
        _any_point(outline),
    ):
        if best := max(candidates, key=lambda finding: finding.confidence, default=None):
            return best
    return None


def _sufficient_paragraphs(outline: Outline, paragraphs: list[Paragraph]) -> Iterator[Finding]:
    for paragraph in paragraphs:
        argument, claim = paragraph.argument, outline.main_claim(paragraph)
        if argument is None or argument.verdict != "sufficient" or claim is None:
            continue
        others = outline.opposes(claim) or outline.seems_reported(claim, paragraph)
        if outline.is_supported(claim) and not others:
            yield Finding(
                STRENGTH,
                (argument.sufficiency or 1.0) * sureness(claim),
                claim.span,
                f"Your reasons for {outline.quote(claim.span)} look strong enough. "
                "What did you do here that you could do again?",
            )


def _answered_objections(outline: Outline, paragraphs: list[Paragraph]) -> Iterator[Finding]:
    for paragraph in paragraphs:
        for objection in outline.objections(paragraph):
            if outline.is_answered(objection, paragraph):
                yield Finding(
                    STRENGTH,
                    sureness(objection),
                    objection.span,
                    f"You bring in the other side, {outline.quote(objection.span)}, and come back "
                    "to your own view. Is there another objection that you could answer?",
                )


def _thesis(outline: Outline) -> Iterator[Finding]:
    if thesis := outline.analysis.thesis:
        yield Finding(
            STRENGTH,
            sureness(thesis),
            thesis.span,
            f"You tell your reader where you stand: {outline.quote(thesis.span)}. "
            "How can everything else that you write lead back to it?",
        )


def _claims(outline: Outline) -> Iterator[Finding]:
    for claim in outline.analysis.components:
        if claim.type == "claim" and not outline.opposes(claim):
            yield Finding(
                STRENGTH,
                sureness(claim),
                claim.span,
                f"You put forward a point that can be argued: {outline.quote(claim.span)}. "
                "How could you build on it?",
            )


def _any_point(outline: Outline) -> Iterator[Finding]:
    for part in outline.analysis.components:
        yield Finding(
            STRENGTH,
            sureness(part),
            part.span,
            f"You give your reader something to think about: {outline.quote(part.span)}. "
            "What do you make of it?",
        )

"""One rule for each kind of fault. A message says what was found, never why it happened."""

from collections.abc import Iterator
from math import prod

from arguscope.document import Span
from arguscope.feedback.cues import CONTRAST, OTHERS_VIEW
from arguscope.feedback.findings import Finding, sureness
from arguscope.feedback.outline import Outline

# A shorter paragraph may be a transition or a quotation; a longer one surely needs a point.
FEWEST_WORDS_NEEDING_A_CLAIM = 20
WORDS_SURELY_NEEDING_A_CLAIM = 60
# A text this long has room for the other side, even if it is one paragraph.
WORDS_WITH_ROOM_FOR_OPPOSITION = 250

# In the training essays, a named view nearly always comes with an objection; a contrast less often.
_CONFIDENCE_AFTER_OTHERS_VIEW = 0.25
_CONFIDENCE_AFTER_CONTRAST = 0.75


def faults_in(outline: Outline) -> list[Finding]:
    if not outline.analysis.components:
        return [_no_argument(outline)]
    rules = (
        _no_thesis,
        _unsupported_thesis,
        _unsupported_claims,
        _paragraphs_without_claim,
        _insufficient_paragraphs,
        _no_opposing_view,
        _unanswered_objections,
    )
    return [finding for rule in rules for finding in rule(outline)]


def _no_argument(outline: Outline) -> Finding:
    start = outline.sentences(outline.opening)[0]
    return Finding(
        "no_thesis",
        1.0,
        start,
        f"No argument was found in the text that begins {outline.quote(start)}. "
        "What do you want your reader to believe or do, and why should they?",
    )


def _no_thesis(outline: Outline) -> Iterator[Finding]:
    has_claim = any(c.type == "claim" for c in outline.analysis.components)
    # In a paragraph or two, a claim does the work of a thesis.
    if outline.analysis.thesis is not None or (has_claim and not outline.has_introduction):
        return
    # Any part of the introduction or conclusion might be the thesis, mistaken for something else.
    candidates = [c for p in outline.paragraphs if p.frames for c in p.components]
    end = outline.sentences(outline.opening)[-1]
    yield Finding(
        "no_thesis",
        prod(map(sureness, candidates)),
        end,
        f"Your opening ends with {outline.quote(end)}, and no sentence stands out as your main "
        "point. In one sentence, what do you want your reader to believe or do?",
    )


def _unsupported_thesis(outline: Outline) -> Iterator[Finding]:
    thesis = outline.analysis.thesis
    if thesis is not None and all(c.type == "major_claim" for c in outline.analysis.components):
        yield Finding(
            "unsupported_claim",
            sureness(thesis),
            thesis.span,
            f"Your main point seems to be {outline.quote(thesis.span)}, but no reason for it was "
            "found. Why should a reader agree with you?",
        )


def _unsupported_claims(outline: Outline) -> Iterator[Finding]:
    # An introduction announces, and a conclusion repeats, what the body argues.
    body_argues = any(paragraph.components for paragraph in outline.body)
    for paragraph in outline.body if body_argues else outline.paragraphs:
        links = [outline.link_from.get(c.id) for c in paragraph.components]
        reasons_lie_elsewhere = prod(sureness(link) for link in links if link is not None)
        for claim in paragraph.components:
            if claim.type != "claim" or outline.opposes(claim) or outline.is_supported(claim):
                continue
            own = _CONFIDENCE_AFTER_OTHERS_VIEW if outline.seems_reported(claim, paragraph) else 1.0
            yield Finding(
                "unsupported_claim",
                own * sureness(claim) * reasons_lie_elsewhere,
                claim.span,
                f"You say {outline.quote(claim.span)}, but no reason for it was found. "
                "What fact or example would show a reader that it is true?",
            )


def _paragraphs_without_claim(outline: Outline) -> Iterator[Finding]:
    if not outline.has_introduction:
        return
    for paragraph in outline.body:
        if outline.main_claim(paragraph) or paragraph.words < FEWEST_WORDS_NEEDING_A_CLAIM:
            continue
        start = outline.sentences(paragraph)[0]
        yield Finding(
            "no_claim",
            min(1.0, paragraph.words / WORDS_SURELY_NEEDING_A_CLAIM),
            paragraph.span,
            f"No claim was found in {paragraph.name}, which begins {outline.quote(start)}. "
            "What point should your reader take from it?",
        )


def _insufficient_paragraphs(outline: Outline) -> Iterator[Finding]:
    for paragraph in outline.paragraphs:
        argument, parts = paragraph.argument, paragraph.components
        # The writer does not have to prove the other side's case.
        if (
            argument is None
            or argument.verdict != "insufficient"
            or all(map(outline.opposes, parts))
        ):
            continue
        claim = outline.main_claim(paragraph)
        if claim is not None and outline.opposes(claim):
            message = (
                f"Your answer to {outline.quote(claim.span)} may not be enough. "
                "What more would it take to change the mind of someone who thinks so?"
            )
        elif claim is None or outline.seems_reported(claim, paragraph):
            message = (
                f"Your reasons in {paragraph.name}, ending {outline.quote(parts[-1].span)}, may "
                "not be enough. What more would a reader who doubts you need to know?"
            )
        else:
            message = (
                f"Your reasons may not be enough to show that {outline.quote(claim.span)}. "
                "Could a reader accept them all and still disagree? What would convince them?"
            )
        span = Span(parts[0].start, parts[-1].end)
        yield Finding("insufficient", 1 - (argument.sufficiency or 0.0), span, message)


def _no_opposing_view(outline: Outline) -> Iterator[Finding]:
    analysis = outline.analysis
    words = sum(paragraph.words for paragraph in outline.paragraphs)
    has_room = outline.has_introduction or words >= WORDS_WITH_ROOM_FOR_OPPOSITION
    if analysis.has_counter_argument or not has_room:
        return
    claims = (c for c in analysis.components if c.type == "claim")
    position = analysis.thesis or next(claims, analysis.components[0])
    text = analysis.essay.text
    views = sum(len(OTHERS_VIEW.findall(text, p.span.start, p.span.end)) for p in outline.body)
    contrasts = len(CONTRAST.findall(text, outline.body[0].span.start))
    yield Finding(
        "no_opposing_view",
        _CONFIDENCE_AFTER_OTHERS_VIEW**views * _CONFIDENCE_AFTER_CONTRAST**contrasts,
        position.span,
        f"You argue that {outline.quote(position.span)}, and no view from the other side was "
        "found. What would someone who disagrees say, and how would you answer them?",
    )


def _unanswered_objections(outline: Outline) -> Iterator[Finding]:
    for paragraph in outline.body:
        left_open = [
            c for c in outline.objections(paragraph) if not outline.is_answered(c, paragraph)
        ]
        if objection := max(left_open, key=sureness, default=None):
            link = outline.link_from.get(objection.id)
            yield Finding(
                "unanswered_objection",
                sureness(objection) * (sureness(link) if link else 1.0),
                objection.span,
                f"You raise a point for the other side, {outline.quote(objection.span)}, but no "
                "answer to it was found. Why do you still hold your view?",
            )

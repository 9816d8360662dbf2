"""Feedback on the essay as a whole: its question, its thesis and the other side.

Nothing here counts paragraphs, so an essay gets the same advice however its lines are broken.
"""

from arguscope.document import Analysis, Feedback, Span
from arguscope.feedback.kinds import KINDS
from arguscope.feedback.quoting import quote_of
from arguscope.objections import unanswered_runs
from arguscope.text import sentences_of

# A text this long has room for the other side, however few points it makes.
MIN_WORDS_FOR_OPPOSING_VIEW = 150

_NO_ARGUMENT = (
    "Your text begins {quote}, and it seems to tell or describe more than it argues. "
    "What do you want your reader to believe or do, and why should they?"
)


def off_question(analysis: Analysis) -> list[Feedback]:
    if not analysis.off_question:
        return []
    place = analysis.thesis.span if analysis.thesis else sentences_of(analysis.essay)[0]
    return [_item(analysis, "off_question", place)]


def no_thesis(analysis: Analysis) -> list[Feedback]:
    """It points at the last sentence before the first passage, where a thesis usually stands."""
    if analysis.thesis is not None:
        return []
    sentences = sentences_of(analysis.essay)
    if not analysis.components and not analysis.arguments:
        return [_item(analysis, "no_thesis", sentences[0], _NO_ARGUMENT)]
    body = min((argument.start for argument in analysis.arguments), default=0)
    opening = [sentence for sentence in sentences if sentence.end <= body] or sentences[:1]
    return [_item(analysis, "no_thesis", opening[-1])]


def no_opposing_view(analysis: Analysis) -> list[Feedback]:
    if analysis.thesis is None or analysis.other_side() or not _has_room(analysis):
        return []
    return [_item(analysis, "no_opposing_view", analysis.thesis.span)]


def unanswered_objections(analysis: Analysis) -> list[Feedback]:
    return [
        _item(analysis, "unanswered_objection", next((c for c in run if c.stance), run[0]).span)
        for run in unanswered_runs(analysis)
    ]


def _has_room(analysis: Analysis) -> bool:
    """Whether it is an essay, not one paragraph's worth: long, or with more than its one point."""
    essay, arguments = analysis.essay, analysis.arguments
    start, end = essay.paragraphs[0].start, essay.paragraphs[-1].end
    return (
        len(arguments) > 1
        or any(start < argument.start and argument.end < end for argument in arguments)
        or len(essay.text[start:end].split()) >= MIN_WORDS_FOR_OPPOSING_VIEW
    )


def _item(analysis: Analysis, kind: str, span: Span, question: str | None = None) -> Feedback:
    message = (question or KINDS[kind].question).format(quote=quote_of(analysis.essay, span))
    return Feedback(kind, message, span.start, span.end)

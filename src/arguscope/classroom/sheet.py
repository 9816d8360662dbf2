"""An essay laid out for marking: its passages, and the paragraphs between them."""

from dataclasses import dataclass
from itertools import pairwise

from arguscope.classroom.marks import Mark, Marks, of_kind
from arguscope.document import Analysis, Argument, Component, Span
from arguscope.text import sentences_in

# A greeting or a signature needs no margin.
MIN_WORDS_TO_MARK = 8


@dataclass(frozen=True, slots=True)
class Piece:
    """Words that look alike. One that `opens` its component carries that one's label."""

    text: str
    component: Component | None
    opens: bool
    is_at_fault: bool


@dataclass(frozen=True, slots=True)
class Section:
    """A passage, or with no `argument` the rest of a paragraph. `place` names it for people.

    `comments` are those that begin in it, or else an empty one to write.
    """

    span: Span
    place: str
    paragraph: int
    argument: Argument | None
    pieces: list[Piece]
    components: list[Component]
    verdict: Mark | None
    fault: Mark | None
    comments: list[Mark]

    @property
    def can_be_marked(self) -> bool:
        words = "".join(piece.text for piece in self.pieces).split()
        is_marked = any(comment.value for comment in self.comments)
        return bool(self.argument or self.components or is_marked or words[MIN_WORDS_TO_MARK:])


def sections_of(analysis: Analysis, marks: Marks) -> list[Section]:
    """The sections of a corrected analysis, in text order."""
    passages = {argument.span: argument for argument in analysis.arguments}
    spans = sorted([*passages, *_between(analysis)])
    paragraphs = [analysis.essay.paragraph_at(span.start) or 0 for span in spans]
    sections = []
    for at, (span, paragraph) in enumerate(zip(spans, paragraphs, strict=True)):
        place = f"paragraph {paragraph + 1}"
        if paragraphs.count(paragraph) > 1:
            place += f", part {at - paragraphs.index(paragraph) + 1}"
        own = tuple(mark for mark in marks if span.start <= mark.start < min(mark.end, span.end))
        comments = of_kind(own, "comment") or [Mark("comment", span.start, span.end, "")]
        sections.append(
            Section(
                span,
                place,
                paragraph,
                passages.get(span),
                _pieces(analysis, span, passages.get(span)),
                [c for c in analysis.components if span.start <= c.start < span.end],
                next(iter(of_kind(own, "verdict")), None),
                next(iter(of_kind(own, "fault")), None),
                comments,
            )
        )
    return sections


def sentences_of(analysis: Analysis) -> list[list[Span]]:
    """Each paragraph's sentences, of which the teacher may pick one as the thesis."""
    essay = analysis.essay
    return [sentences_in(essay.text, span) or [span] for span in essay.paragraphs]


def _between(analysis: Analysis) -> list[Span]:
    """What the passages leave of each paragraph."""
    text, spans = analysis.essay.text, []
    for paragraph in analysis.essay.paragraphs:
        inside = sorted(a.span for a in analysis.arguments if a.span.overlap(paragraph))
        edges = [paragraph.start, *(at for s in inside for at in (s.start, s.end)), paragraph.end]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if words := Span.of_words(text, start, end):
                spans.append(words)
    return spans


def _pieces(analysis: Analysis, span: Span, argument: Argument | None) -> list[Piece]:
    components = [c for c in analysis.components if c.span.overlap(span)]
    faults = [fault.span for fault in argument.faults if fault.span != span] if argument else []
    edges = {at for s in (span, *(c.span for c in components), *faults) for at in (s.start, s.end)}
    pieces = []
    for start, end in pairwise(sorted(at for at in edges if span.start <= at <= span.end)):
        component = next((c for c in components if c.start <= start < c.end), None)
        opens = component is not None and component.start == start
        is_at_fault = any(fault.start <= start < fault.end for fault in faults)
        pieces.append(Piece(analysis.essay.text[start:end], component, opens, is_at_fault))
    return pieces

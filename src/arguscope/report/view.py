"""What a reader is shown of an analysis, and of a teacher's marking of it."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from arguscope.document import Analysis, Feedback
from arguscope.feedback import KINDS, STRENGTH, heading_of
from arguscope.feedback.kinds import Kind
from arguscope.feedback.passages import passage_of
from arguscope.feedback.quoting import quoted
from arguscope.report.conclusions import ConclusionPair, conclusion_pairs
from arguscope.report.marked_text import Section, marked_sections
from arguscope.report.passages import Passage, passages_of
from arguscope.report.teachers_word import UNMARKED, TeachersWord
from arguscope.report.wording import caveat_of, summary_of, titles_of


@dataclass(frozen=True, slots=True)
class Place:
    """Where some words are: as a reader is told, and as the id of an element in the essay."""

    words: str
    target: str


@dataclass(frozen=True, slots=True)
class FeedbackView:
    """A feedback item as it is shown. `index` is its place in the analysis's feedback.

    Only the first note of a kind has the `lesson`: its definition and example.
    """

    index: int
    kind: str
    heading: str
    message: str
    place: Place | None
    by_teacher: bool = False
    lesson: Kind | None = None


@dataclass(frozen=True, slots=True)
class View:
    """An analysis as it is shown. `anchor` starts every id, so that one page can hold several.

    `comments` are a teacher's on no passage, each with the words that it is about, if any.
    """

    analysis: Analysis
    anchor: str
    summary: str
    caveat: str | None
    titles: dict[str, str]
    other_side: frozenset[str]
    passages: list[Passage]
    sections: list[Section]
    conclusions: list[ConclusionPair]
    comments: list[tuple[str, str | None]]
    first: list[FeedbackView]
    strength: FeedbackView | None
    folded: list[FeedbackView]

    def place_of(self, offset: int) -> Place | None:
        return _place_of(self.analysis, self.passages, offset)


def view_of(analysis: Analysis, *, teacher: TeachersWord = UNMARKED, anchor: str = "") -> View:
    """The view of an analysis that already has `teacher`'s corrections, and their feedback."""
    passages = passages_of(analysis, teacher)
    items = dict(enumerate(analysis.feedback))
    notes = [_note(analysis, passages, teacher, index, item) for index, item in items.items()]
    faults = _with_lessons([note for note in notes if note.kind != STRENGTH])
    return View(
        analysis=analysis,
        anchor=anchor,
        summary=summary_of(analysis, teacher),
        caveat=caveat_of(analysis, teacher),
        titles=titles_of(analysis, teacher),
        other_side=analysis.other_side(),
        passages=passages,
        sections=marked_sections(analysis, passages, items),
        conclusions=conclusion_pairs(analysis, passages),
        comments=[
            (c.text, quoted(analysis.essay.text[c.start : c.end]) if c.end else None)
            for c in teacher.comments
            if not (c.end and any(passage.holds(c.start) for passage in passages))
        ],
        first=[note for note in faults if items[note.index].leads],
        strength=next((note for note in notes if note.kind == STRENGTH), None),
        folded=[note for note in faults if not items[note.index].leads],
    )


def _note(
    analysis: Analysis, passages: list[Passage], teacher: TeachersWord, index: int, item: Feedback
) -> FeedbackView:
    place = _place_of(analysis, passages, item.start) if item.start < item.end else None
    if argument := passage_of(analysis, item):
        # Under a teacher's verdict, a fault or a strength may still be the model's own.
        kinds = {fault.kind for fault in argument.faults if fault.confidence is not None}
        is_models = item.kind in kinds or argument.strength is not None
        by_teacher = argument.start in teacher.passages and not is_models
    else:
        by_teacher = teacher.thesis and item.kind == "no_thesis"
    return FeedbackView(index, item.kind, heading_of(item.kind), item.message, place, by_teacher)


def _with_lessons(notes: list[FeedbackView]) -> list[FeedbackView]:
    untaught = dict(KINDS)
    return [replace(note, lesson=untaught.pop(note.kind, None)) for note in notes]


def _place_of(analysis: Analysis, passages: list[Passage], offset: int) -> Place | None:
    """The paragraph, or the passage where a paragraph has several."""
    if (paragraph := analysis.essay.paragraph_at(offset)) is None:
        return None
    span = analysis.essay.paragraphs[paragraph]
    first, last = (
        bisect_left(passages, at, key=lambda p: p.argument.start) for at in (span.start, span.end)
    )
    inside = [
        passage
        for passage in passages[max(0, first - 1) : last]
        if passage.argument.span.overlap(span)
    ]
    if len(inside) > 1 and (passage := next((p for p in inside if p.holds(offset)), None)):
        return Place(passage.name.lower(), f"passage-{passage.number}")
    return Place(f"paragraph {paragraph + 1}", f"paragraph-{paragraph}")

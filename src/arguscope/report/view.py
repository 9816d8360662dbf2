"""What a reader is shown of an analysis, once a teacher's dismissals are taken out."""

from collections.abc import Collection
from dataclasses import dataclass

from arguscope.document import Analysis, Feedback
from arguscope.feedback import arrange
from arguscope.feedback.headings import heading_of
from arguscope.report.dismissal import dismissed_items, without_dismissed
from arguscope.report.marking import Block, marked_blocks
from arguscope.report.wording import (
    VerdictWords,
    caveat_of,
    labels_of,
    summary_of,
    verdict_words,
)


@dataclass(frozen=True, slots=True)
class Note:
    """A feedback item. `index` is its place in the feedback as it was before any dismissal."""

    index: int
    kind: str
    heading: str
    message: str
    paragraph: int | None


@dataclass(frozen=True, slots=True)
class View:
    analysis: Analysis
    prefix: str
    summary: str
    caveat: str | None
    labels: dict[str, str]
    blocks: list[Block]
    verdicts: dict[int, VerdictWords]
    first: list[Note]
    strength: Note | None
    folded: list[Note]
    dismissed: list[Note]


def view_of(analysis: Analysis, dismissed: Collection[int] = (), prefix: str = "a") -> View:
    """`dismissed` indexes `analysis.feedback`; `prefix` starts every id in the page."""
    notes = [_note(analysis, index, item) for index, item in enumerate(analysis.feedback)]
    kept = {index: item for index, item in enumerate(analysis.feedback) if index not in dismissed}
    shown = without_dismissed(analysis, dismissed)
    # Arranged before the dismissals: an item that is too doubtful to lead must not move up.
    arranged = arrange(analysis)

    def kept_notes(items: Collection[Feedback | None]) -> list[Note]:
        return [notes[index] for index, item in kept.items() if item in items]

    return View(
        analysis=shown,
        prefix=prefix,
        summary=summary_of(
            shown, with_thesis=not dismissed_items(analysis, dismissed, "no_thesis")
        ),
        caveat=caveat_of(shown),
        labels=labels_of(shown),
        blocks=marked_blocks(shown, kept),
        verdicts={
            argument.paragraph: words
            for argument in shown.arguments
            if (words := verdict_words(shown, argument))
        },
        first=kept_notes(arranged.first),
        strength=next(iter(kept_notes([arranged.strength])), None),
        folded=kept_notes(arranged.folded),
        dismissed=[note for note in notes if note.index in dismissed],
    )


def _note(analysis: Analysis, index: int, item: Feedback) -> Note:
    paragraph = analysis.essay.paragraph_at(item.start) if item.start < item.end else None
    return Note(index, item.kind, heading_of(item.kind), item.message, paragraph)

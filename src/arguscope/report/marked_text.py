"""An essay's text, cut where passages, components and feedback begin and end."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise

from arguscope.document import Analysis, Component, Essay, Feedback, Span
from arguscope.report.passages import Passage

_LINE = re.compile(r"\S(?:[^\n]*\S)?")


@dataclass(frozen=True, slots=True)
class Piece:
    """Words, and the keys of the feedback items that point at them."""

    text: str
    notes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Run:
    """One component's words, or the words between two. A component may continue in later blocks."""

    component: Component | None
    continues: bool
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, or with `paragraph` None a line outside them, such as the title.

    A paragraph is cut where a passage begins or ends, and `continues` in the next block.
    """

    paragraph: int | None
    continues: bool
    runs: tuple[Run, ...]

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def is_marked(self) -> bool:
        return any(run.component for run in self.runs)


@dataclass(frozen=True, slots=True)
class Section:
    """A passage's blocks, or with `passage` None those between two passages."""

    passage: Passage | None
    blocks: tuple[Block, ...]


def marked_sections(
    analysis: Analysis, passages: list[Passage], notes: Mapping[int, Feedback]
) -> list[Section]:
    """Every word of the text, in order, and every passage."""
    text, components = analysis.essay.text, analysis.components
    starts = [component.start for component in components]
    parts: list[Component | Feedback] = [*components, *notes.values()]
    cuts = sorted({offset for part in parts for offset in (part.start, part.end)})
    keys_after: list[list[int]] = [[] for _ in range(len(cuts) + 1)]  # By the cuts passed.
    for key, note in notes.items():
        for passed in range(bisect_right(cuts, note.start), bisect_right(cuts, note.end)):
            keys_after[passed].append(key)

    def component_at(stretch: tuple[int, int]) -> Component | None:
        index = bisect_right(starts, stretch[0]) - 1
        return components[index] if index >= 0 and stretch[0] < components[index].end else None

    def piece(start: int, end: int) -> Piece:
        return Piece(text[start:end], tuple(keys_after[bisect_right(cuts, start)]))

    seen: set[Component | None] = set()
    begun: set[int | None] = set()

    def block(paragraph: int | None, span: Span) -> Block:
        inside = cuts[bisect_right(cuts, span.start) : bisect_right(cuts, span.end - 1)]
        runs = []
        for component, stretches in groupby(
            pairwise([span.start, *inside, span.end]), component_at
        ):
            runs.append(Run(component, component in seen, tuple(piece(*s) for s in stretches)))
            seen.add(component)
        continues = paragraph in begun
        begun.add(paragraph)
        return Block(paragraph, continues, tuple(runs))

    spans = list(_spans_of_blocks(analysis.essay))
    sections = []
    for passage, start, end in _stretches(passages, len(text)):
        first = bisect_right(spans, start, key=lambda block: block[1].end)
        near = spans[first : bisect_left(spans, end, key=lambda block: block[1].start)]
        clipped = (
            (at, Span.of_words(text, max(start, s.start), min(end, s.end))) for at, s in near
        )
        blocks = tuple(block(at, words) for at, words in clipped if words)
        if passage or blocks:
            sections.append(Section(passage, blocks))
    return sections


def _stretches(passages: list[Passage], length: int) -> Iterator[tuple[Passage | None, int, int]]:
    """The passages and the gaps between them. Of two that overlap, the first keeps the words."""
    position = 0
    for passage in passages:
        start = max(position, passage.argument.start)
        end = max(start, passage.argument.end)
        yield None, position, start
        yield passage, start, end
        position = end
    yield None, position, length


def _spans_of_blocks(essay: Essay) -> Iterator[tuple[int | None, Span]]:
    def lines(start: int, end: int) -> Iterator[tuple[None, Span]]:
        return ((None, Span(*line.span())) for line in _LINE.finditer(essay.text, start, end))

    position = 0
    for index, paragraph in enumerate(essay.paragraphs):
        yield from lines(position, paragraph.start)
        yield index, paragraph
        position = paragraph.end
    yield from lines(position, len(essay.text))

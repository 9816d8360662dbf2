"""A training example: an essay with whatever is known about it.

Every label is a probability, so that a teacher model's can stand beside people's. NaN is unknown,
and is not learnt.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from arguscope.document import Essay, Span
from arguscope.model.encoding import Indices, Scores
from arguscope.model.inputs import Body, Flags, runs_of
from arguscope.model.labels import (
    COMPONENT_TYPES,
    JUDGEMENT_COUNT,
    MARK_COUNT,
    MAX_LINK_DISTANCE,
    ROLE_COUNT,
)

Edit = tuple[int, int, str]


@dataclass(frozen=True, slots=True)
class Structure:
    """Components as offsets into the body, with their types and their heads among neighbours."""

    spans: Indices
    types: Scores
    heads: Scores

    @classmethod
    def of(cls, components: Sequence[tuple[int, int, str | None, int | None]]) -> "Structure":
        """From each one's start, end, type and head, where a root is its own head."""
        types = unknown(len(components), len(COMPONENT_TYPES))
        heads = unknown(len(components), 2 * MAX_LINK_DISTANCE + 1)
        for at, (_, _, kind, head) in enumerate(components):
            if kind is not None:
                types[at] = [kind == known for known in COMPONENT_TYPES]
            if head is not None and abs(head - at) <= MAX_LINK_DISTANCE:
                heads[at] = np.arange(heads.shape[1]) == head - at + MAX_LINK_DISTANCE
        spans = np.array([component[:2] for component in components], np.int64).reshape(-1, 2)
        return cls(spans, types, heads)


@dataclass(frozen=True, slots=True)
class Example:
    """The arrays have a row for each sentence, but `sides`, which has one for each character."""

    body: Body
    title: str | None
    prompts: tuple[str, ...]  # Wordings of the assignment that it answers.
    opens: Flags  # The sentence begins a block: a passage, or a stretch between passages.
    roles: Scores
    judgements: Scores  # A block's are in the row of its first sentence.
    marks: Scores
    sides: Scores
    elements: Indices  # The kind of PERSUADE's element; -1 is unknown.
    structure: Structure | None = None
    prompt: str | None = None  # The assignment that the model is shown.
    off_question: float = np.nan

    @classmethod
    def unlabelled(cls, essay: Essay, prompts: Sequence[str] = ()) -> "Example":
        body = Body.of(essay)
        count = len(body.sentences)
        return cls(
            body,
            essay.title,
            tuple(prompts),
            body.breaks.copy(),
            unknown(count, ROLE_COUNT),
            unknown(count, JUDGEMENT_COUNT),
            unknown(count, MARK_COUNT),
            unknown(len(body.text)),
            np.full(count, -1),
        )

    @property
    def blocks(self) -> Indices:
        return runs_of(self.opens)

    def covered(self, *spans: Span | None) -> Flags:
        """The sentences that share at least half of themselves, or of a span, with it."""
        starts, ends = (self.body.sentences + self.body.start).T
        found = np.zeros(len(starts), bool)
        for span in filter(None, spans):
            shared = np.minimum(ends, span.end) - np.maximum(starts, span.start)
            found |= 2 * shared >= np.minimum(ends - starts, len(span))
        return found

    def characters(self, span: Span) -> slice:
        """The part of `sides` that a span of the essay covers."""
        return slice(max(0, span.start - self.body.start), max(0, span.end - self.body.start))


def unknown(*shape: int) -> Scores:
    return np.full(shape, np.nan, np.float32)


def edited(example: Example, edits: Sequence[Edit]) -> Example:
    """The example with stretches (start, end, new text) of its body replaced, in text order."""
    text, pieces, sides, done = example.body.text, [], [], 0
    for start, end, new in edits:
        pieces += [text[done:start], new]
        sides += [example.sides[done:start], np.full(len(new), example.sides[start])]
        done = end
    ends = [end for _, end, _ in edits]
    shifts = np.cumsum([0, *(len(new) - (end - start) for start, end, new in edits)])

    def moved(offsets: Indices) -> Indices:
        shifted: Indices = offsets + shifts[np.searchsorted(ends, offsets, side="right")]
        return shifted

    body, structure = example.body, example.structure
    return replace(
        example,
        body=replace(body, text="".join([*pieces, text[done:]]), sentences=moved(body.sentences)),
        sides=np.concatenate([*sides, example.sides[done:]]),
        structure=structure and replace(structure, spans=moved(structure.spans)),
    )


def selected(example: Example, rows: Sequence[int]) -> Example:
    """An example of these sentences, in this order, with no components."""
    rows, offsets = list(rows), example.body.sentences[list(rows)]
    ends = np.cumsum(offsets[:, 1] - offsets[:, 0] + 1) - 1
    text = " ".join(example.body.text[start:end] for start, end in offsets)
    sentences = np.stack([ends - offsets[:, 1] + offsets[:, 0], ends], axis=1)
    sides = [np.append(example.sides[start:end], unknown(1)) for start, end in offsets]
    return replace(
        example,
        body=Body(text, 0, sentences, example.body.breaks[rows]),
        opens=example.opens[rows],
        roles=example.roles[rows],
        judgements=example.judgements[rows],
        marks=example.marks[rows],
        sides=np.concatenate(sides)[:-1],
        elements=example.elements[rows],
        structure=None,
    )

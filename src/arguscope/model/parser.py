"""Types and links, chosen together so that they agree with the reviewer's thesis and sides.

The result is a forest whose roots are claims. A link is an attack exactly where it joins the two
sides, so that no two marks can disagree about who says what.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from arguscope.document import Component, Relation, Span
from arguscope.model import labels
from arguscope.model.boundaries import WordSpan
from arguscope.model.bundle import LINKER
from arguscope.model.calibration import DECIMALS, log_softmax
from arguscope.model.components import is_opposed
from arguscope.model.encoding import Indices
from arguscope.model.inputs import Flags, run_numbers
from arguscope.model.labels import CLAIM, FORBIDDEN_SCORE, MAJOR_CLAIM, MAX_LINK_DISTANCE, PREMISE
from arguscope.model.reviewer import Reading
from arguscope.model.runtime import Runtime
from arguscope.model.trees import best_forest

Table = NDArray[np.float64]

# Decoding grows with the square, so an endless passage is linked in runs of this many components.
MAX_LINKED_AT_ONCE = 48
# An answer may follow a sentence or two that only lead up to it.
_MAX_COMPONENTS_BEFORE_ANSWER = 1


@dataclass(frozen=True, slots=True)
class _Nodes:
    """For each component: its place, its side, and the linker's log-probabilities.

    A link stays within a block or within a region, unless it answers an objection.
    A region is a paragraph or, for a model with far links, the whole essay.
    """

    sentence: Indices
    block: Indices
    region: Indices
    opposed: Flags
    types: Table
    heads: Table


def parse(
    runtime: Runtime,
    reading: Reading,
    found: Sequence[WordSpan],
    spans: Sequence[Span],
    *,
    far: bool,
) -> tuple[tuple[Component, ...], tuple[Relation, ...]]:
    """`found` and `spans` are the same components, in words and in the essay's offsets.

    With `far`, a link may leave its passage and its paragraph.
    """
    if not found:
        return (), ()
    nodes = _nodes(runtime, reading, found, far)
    thesis = _settle_thesis(reading, nodes)
    exchanges = list(_exchanges(reading, nodes))
    heads: list[int] = []
    for run in _runs(nodes, exchanges):
        heads += [run[at] for at in best_forest(_edges(nodes, run, exchanges))]
    # The reviewer decides these links, so their confidence is its own and not the linker's.
    answering = reading.role_probabilities[nodes.sentence, labels.ANSWER]
    decided = {at: answering[at] for about, by in exchanges for at in by if heads[at] in about}

    components, relations = [], []
    for at, head in enumerate(heads):
        kind = int(nodes.types[at, :PREMISE].argmax()) if head == at else PREMISE
        sureness = found[at].probability * np.exp(nodes.types[at, kind])
        if at == thesis:
            sureness = reading.thesis_probabilities[nodes.sentence[at]]
        components.append(
            Component(
                f"c{at + 1}",
                labels.COMPONENT_TYPES[kind],
                spans[at].start,
                spans[at].end,
                round(float(sureness), DECIMALS),
                ("against" if nodes.opposed[at] else "for") if kind == CLAIM else None,
            )
        )
        if head != at:
            attacks = nodes.opposed[at] != nodes.opposed[head]
            scored = abs(head - at) <= MAX_LINK_DISTANCE
            likely = np.exp(nodes.heads[at, head - at + MAX_LINK_DISTANCE]) if scored else 0
            relations.append(
                Relation(
                    f"c{at + 1}",
                    f"c{head + 1}",
                    "attack" if attacks else "support",
                    round(float(decided.get(at, likely)), DECIMALS),
                )
            )
    return tuple(components), tuple(relations)


def _nodes(runtime: Runtime, reading: Reading, found: Sequence[WordSpan], far: bool) -> _Nodes:
    words = np.array([(span.first, span.last) for span in found], np.int64)
    types, heads = runtime.run_one(
        LINKER,
        words=reading.words,
        states=reading.states,
        components=words,
        sentence_of=reading.encoded.sentence_of,
        block_of=reading.block_of,
    )
    sentence = reading.encoded.sentence_of[words[:, 0]]
    opposed = np.array([is_opposed(reading, span) for span in found])
    region = np.zeros_like(sentence) if far else run_numbers(reading.body.breaks)[sentence]
    return _Nodes(
        sentence,
        reading.block_of[sentence],
        region,
        opposed,
        log_softmax(types),
        log_softmax(heads),
    )


def _settle_thesis(reading: Reading, nodes: _Nodes) -> int | None:
    """Make one component the first major claim, or leave the essay without any."""
    thesis, types = None, nodes.types
    if reading.thesis is not None:
        nearness = np.log(reading.thesis_probabilities[nodes.sentence] + 1e-9)
        rooted = np.logaddexp(types[:, MAJOR_CLAIM], types[:, CLAIM] - 1)
        is_there = nodes.sentence == reading.thesis
        thesis = int((100 * is_there - 50 * nodes.opposed + nearness + rooted / 4).argmax())
        nodes.opposed[thesis] = False
    barred = nodes.opposed | (np.arange(len(types)) < (len(types) if thesis is None else thesis))
    types[barred, CLAIM] = np.logaddexp(types[barred, CLAIM], types[barred, MAJOR_CLAIM])
    types[barred, MAJOR_CLAIM] = FORBIDDEN_SCORE
    if thesis is not None:
        types[thesis] = FORBIDDEN_SCORE
        types[thesis, MAJOR_CLAIM] = 0
    return thesis


def _exchanges(reading: Reading, nodes: _Nodes) -> Iterator[tuple[range, range]]:
    """Each objection that later sentences answer: its components, and the answer's."""
    count, block = len(nodes.opposed), nodes.block
    replies = reading.answers[nodes.sentence] & ~nodes.opposed
    replies &= nodes.types.argmax(axis=1) != MAJOR_CLAIM
    for last in np.flatnonzero(nodes.opposed & ~np.append(nodes.opposed[1:], False)).tolist():
        first, begin = last, last + 1
        while first and nodes.opposed[first - 1] and block[first - 1] == block[last]:
            first -= 1
        # In a sentence that concedes, the concession may just as well attack the main clause.
        if begin == count or nodes.sentence[begin] == nodes.sentence[last]:
            continue
        for _ in range(_MAX_COMPONENTS_BEFORE_ANSWER):
            begin += not replies[begin] and begin + 1 < count
        end = begin
        while end < count and replies[end] and block[end] == block[begin]:
            end += 1
        if end > begin:
            yield range(first, last + 1), range(begin, end)


def _runs(nodes: _Nodes, exchanges: Sequence[tuple[range, range]]) -> Iterator[range]:
    """The stretches of components that no link can leave."""
    block = nodes.block
    joined = np.append(False, (np.diff(block) == 0) | (np.diff(nodes.region) == 0))
    for objection, answer in exchanges:
        joined[objection.start + 1 : answer.stop] = True
    start = 0
    for at in range(1, len(joined) + 1):
        length = at - start
        if (
            at == len(joined)
            or not joined[at]
            or length >= 2 * MAX_LINKED_AT_ONCE
            or (length >= MAX_LINKED_AT_ONCE and block[at] != block[at - 1])
        ):
            yield range(start, at)
            start = at


def _edges(nodes: _Nodes, run: range, exchanges: Sequence[tuple[range, range]]) -> Table:
    """The score of each component of the run for each head; the diagonal is for being a root."""
    order, types = np.array(run), nodes.types[run.start : run.stop]
    distance = order - order[:, None]
    block, region = nodes.block[order], nodes.region[order]
    together = (block == block[:, None]) | (region == region[:, None])
    neighbour = distance.clip(-MAX_LINK_DISTANCE, MAX_LINK_DISTANCE) + MAX_LINK_DISTANCE
    heads = np.take_along_axis(nodes.heads[order], neighbour, axis=1)
    rooted = np.logaddexp.reduce(types[:, :PREMISE], axis=1)
    edges: Table = heads + types[:, PREMISE, None]
    edges[~together | (abs(distance) > MAX_LINK_DISTANCE)] = FORBIDDEN_SCORE
    roots = heads.diagonal() + rooted
    np.fill_diagonal(edges, roots)

    for objection, answer in exchanges:
        objects, replies = np.isin(order, objection), np.isin(order, answer)
        if not (objects.any() and replies.any()):
            continue
        # What would have been a claim of its own, or argued for one elsewhere, is the rebuttal.
        # It attacks the objection's main point, as the linker only guesses among its reasons.
        instead = np.maximum(edges[np.ix_(replies, ~replies)].max(axis=1), roots[replies])
        edges[np.ix_(replies, ~replies)] = edges[np.ix_(objects, replies)] = FORBIDDEN_SCORE
        edges[replies, np.flatnonzero(objects)[rooted[objects].argmax()]] = instead
        edges[replies, replies] = FORBIDDEN_SCORE
    return edges

"""Examples from each kind of label: annotated graphs, reviews, and PERSUADE's elements."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from arguscope.corpora.persuade import Element, ElementType
from arguscope.corpora.reviews import Review, ReviewedPassage
from arguscope.document import Analysis, Argument, Fault, Span
from arguscope.model import labels
from arguscope.model.encoding import Scores
from arguscope.model.inputs import Flags, run_numbers, runs_of
from arguscope.objections import unanswered_runs
from arguscope.training.examples import Example, Structure

SECOND_FAULT_SHARE = 0.3
# A shorter text has no room for an introduction, a body and a conclusion.
MIN_PARAGRAPHS_IN_ESSAY = 3

# A review names whole sentences. Where one both concedes and answers, these find the concession.
_CONCESSIONS = (
    re.compile(
        r"^\W*(?:\w+\W+){0,5}?((?:al|even )?though|while|despite|even if)\b[^,]{12,},", re.I
    ),
    re.compile(r"^.{15,}?(?=\b(?:but|however|yet)\b.{12})", re.I | re.S),
)


def with_graph(example: Example, gold: Analysis) -> Example:
    """The components, links and sides of an annotated essay, and what follows from them."""
    components = [c for c in gold.components if c.start >= example.body.start]
    order = {component.id: at for at, component in enumerate(components)}
    targets = {relation.source: relation.target for relation in gold.relations}
    structure = Structure.of(
        [
            (
                c.start - example.body.start,
                c.end - example.body.start,
                c.type,
                order.get(targets.get(c.id, "")) if c.type == "premise" else at,
            )
            for at, c in enumerate(components)
        ]
    )
    opposed, sides = gold.other_side(), example.sides.copy()
    for component in components:
        place, side = example.characters(component.span), component.id in opposed
        # A review may disagree, and neither is taken for the truth.
        sides[place] = np.where(np.isnan(sides[place]), side, (sides[place] + side) / 2)

    roles, judgements = example.roles.copy(), example.judgements.copy()
    if np.isnan(roles[:, labels.THESIS]).all():
        theses = [c.span for c in components if c.type == "major_claim"]
        answers = (c for c in components if c.id not in opposed and targets.get(c.id) in opposed)
        # A thesis in the title is neither in the body nor missing.
        if theses or gold.thesis is None:
            roles[:, labels.THESIS] = _first(example.covered(*theses[:1]))
        roles[:, labels.RESTATED] = example.covered(*theses[1:])
        roles[:, labels.OBJECTION] = example.covered(
            *(c.span for c in components if c.id in opposed)
        )
        roles[:, labels.ANSWER] = example.covered(*(c.span for c in answers))
        standing = example.covered(*(c.span for run in unanswered_runs(gold) for c in run))
        roles[:, labels.UNANSWERED] = np.where(roles[:, labels.OBJECTION], standing, np.nan)
    example = replace(example, structure=structure, sides=sides, roles=roles)
    if np.isnan(roles[:, labels.OPENS]).all():
        example = _with_arguments(example, gold)
        judgements = example.judgements.copy()
    for argument in gold.arguments:
        if argument.local_sufficiency is not None:
            rows = example.covered(argument.span) & example.opens
            judgements[rows, labels.RELEVANT] = 1
            judgements[rows, labels.ENOUGH] = argument.local_sufficiency
    return replace(example, judgements=judgements)


def with_review(example: Example, review: Review) -> Example:
    roles = example.roles.copy()
    objecting = example.covered(*(objection.span for objection in review.objections))
    answering = example.covered(*(objection.answer for objection in review.objections))
    stating = example.covered(review.thesis)
    # A thesis in a line that is taken for the title is neither in the body nor missing.
    if stating.any() or review.thesis is None:
        roles[:, labels.THESIS] = _first(stating)
    if review.restated is not None:
        roles[:, labels.RESTATED] = restating = example.covered(*review.restated)
        stating = stating | restating
    roles[:, labels.OBJECTION], roles[:, labels.ANSWER] = objecting, answering
    for objection in review.objections:
        roles[example.covered(objection.span), labels.UNANSWERED] = objection.answer is None

    sides = np.zeros_like(example.sides)
    for row in np.flatnonzero(objecting):
        start, end = example.body.sentences[row]
        is_mixed = answering[row] or stating[row]
        sides[start:end] = _concession(example.body.text[start:end]) if is_mixed else 1
    return _with_passages(replace(example, roles=roles, sides=sides), review.passages)


def with_elements(example: Example, elements: Sequence[Element]) -> Example:
    kinds = np.zeros(len(example.opens), np.int64)
    for element in sorted(elements, key=lambda element: -len(element.span)):
        kinds[example.covered(element.span)] = 1 + get_args(ElementType).index(element.type)
    return replace(example, elements=kinds)


def label_of(faults: Sequence[Fault]) -> Scores:
    """A passage's probabilities of being sound and of each fault."""
    label = np.zeros(labels.LABELS.stop, np.float32)
    label[labels.SOUND] = not faults
    for fault, share in zip(faults, (1 - SECOND_FAULT_SHARE, SECOND_FAULT_SHARE), strict=False):
        named = [fault.kind == kind for kind in labels.FAULT_KINDS]
        label[1:] += share * (np.array(named) if any(named) else 1 / len(named))
    normalised: Scores = label / label.sum()
    return normalised


def function_of(letter: str) -> list[bool]:
    return [letter == known for known in labels.FUNCTION_LETTERS]


def _with_arguments(example: Example, gold: Analysis) -> Example:
    """Without a review, the passages are the stored arguments, and the paragraphs that argue."""
    judged = [a for a in gold.arguments if a.verdict in ("sufficient", "insufficient")]
    spans = [argument.span for argument in gold.arguments]
    groups, opposed = gold.components_by_paragraph(), gold.other_side()
    for at, (paragraph, group) in enumerate(zip(gold.essay.paragraphs, groups, strict=True)):
        types = [component.type for component in group]
        frames = len(groups) >= MIN_PARAGRAPHS_IN_ESSAY and at in (0, len(groups) - 1)
        is_own = any(component.id not in opposed for component in group)
        argues = types.count("premise") > 1 if frames else set(types) - {"major_claim"}
        if argues and is_own and not any(paragraph.overlap(span) for span in spans):
            spans.append(paragraph)
    example = _with_blocks(example, sorted(spans))
    return _with_judgements(example, [_as_reviewed(argument) for argument in judged], points=False)


def _as_reviewed(argument: Argument) -> ReviewedPassage:
    unnamed = (Fault("insufficient", argument.start, argument.end),)
    faults = () if argument.verdict == "sufficient" else argument.faults or unnamed
    return ReviewedPassage(argument.span, None, faults, argument.strength)


def _with_passages(example: Example, passages: Sequence[ReviewedPassage]) -> Example:
    example = _with_blocks(example, [passage.span for passage in passages])
    return _with_judgements(example, passages, points=True)


def _with_blocks(example: Example, passages: Sequence[Span]) -> Example:
    owner = np.full(len(example.opens), -1)
    for number, span in enumerate(passages):
        owner[example.covered(span) & (owner < 0)] = number
    breaks, objecting = example.body.breaks, example.roles[:, labels.OBJECTION] == 1
    paragraphs, paragraph_of = runs_of(breaks), run_numbers(breaks)

    # An objection or a stray sentence belongs with the one passage of its body paragraph.
    for first, last in paragraphs[1:-1]:
        owners, rest = owner[first : last + 1], owner[first : last + 1] < 0
        is_stray = (rest & ~objecting[first : last + 1]).sum() < 2
        if is_stray and len(set(owners[~rest])) == 1:
            owners[rest] = owners.max()

    # Outside passages, lines of one sentence each are one block.
    is_line = (paragraphs[:, 0] == paragraphs[:, 1])[paragraph_of]
    runs_on = is_line & np.roll(is_line, 1) & (objecting == np.roll(objecting, 1))
    opens = (owner != np.roll(owner, 1)) | (breaks & (owner < 0) & ~runs_on)
    opens[0] = True
    roles = example.roles.copy()
    roles[:, labels.OPENS], roles[:, labels.IN_PASSAGE] = opens, owner >= 0
    return replace(example, opens=opens, roles=roles)


def _with_judgements(
    example: Example, passages: Sequence[ReviewedPassage], *, points: bool
) -> Example:
    judgements, marks = example.judgements.copy(), example.marks.copy()
    blocks, block_of = example.blocks, run_numbers(example.opens)
    for passage in passages:
        if not (rows := np.flatnonzero(example.covered(passage.span))).size:
            continue
        first, last = blocks[block_of[rows[len(rows) // 2]]]
        block = slice(first, last + 1)
        judgements[first, labels.LABELS] = label_of(passage.faults)
        if passage.strength:
            kinds = [passage.strength.kind == kind for kind in labels.STRENGTH_KINDS]
            judgements[first, labels.STRENGTHS] = kinds
        if passage.grade:
            judgements[first, labels.GRADES] = passage.grade > np.array(labels.GRADE_SCALE[:-1])
        for start, letter in passage.functions:
            row = example.body.sentences[:, 0] == start - example.body.start
            marks[row, labels.FUNCTIONS] = function_of(letter)
        if points:
            marks[block, labels.POINT] = example.covered(passage.point)[block]
        if shown := passage.faults[0] if passage.faults else passage.strength:
            marks[block, labels.SHOWS] = example.covered(shown.span)[block]
    return replace(example, judgements=judgements, marks=marks)


def _first(flags: Flags) -> Flags:
    first: Flags = flags & (np.cumsum(flags) == 1)
    return first


def _concession(sentence: str) -> Scores:
    for pattern in _CONCESSIONS:
        if found := pattern.search(sentence):
            start = found.start(1) if found.groups() else 0
            places = np.arange(len(sentence))
            return ((places >= start) & (places < found.end())).astype(np.float32)
    return np.full(len(sentence), np.nan, np.float32)

"""The same essay as other writers would hand it in: other titles, breaks and spelling."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from string import ascii_lowercase

import numpy as np

from arguscope.model import labels
from arguscope.training.examples import Example, Structure, edited, selected
from arguscope.training.recipe import Variation

_LONG_WORD = re.compile(r"[A-Za-z]{4,}")
MISSPELT_SHARE = 0.05


def varied(
    example: Example, others: Sequence[Example], variation: Variation, random: Random
) -> Example:
    """One draw of an example. A wrong prompt is one of `others`, whose style tells nothing."""
    if random.random() < variation.typos:
        example = _misspelt(example, random)

    draw = random.random()
    if draw < variation.no_title:
        example = replace(example, title=None)
    elif example.prompts and (draw := draw - variation.no_title) < variation.prompt:
        example = replace(example, prompt=random.choice(example.prompts), off_question=0)
    elif example.prompts and draw < variation.prompt + variation.wrong_prompt:
        foreign = random.choice(others).prompts
        if foreign and set(foreign).isdisjoint(example.prompts):
            example = replace(example, prompt=random.choice(foreign), off_question=1)

    draw, breaks = random.random(), example.body.breaks
    if draw < variation.no_breaks:
        breaks = np.zeros_like(breaks)
    elif draw < variation.no_breaks + variation.more_breaks:
        share = random.choice([0.15, 0.4, 0.9])
        breaks = breaks | np.array([random.random() < share for _ in breaks])
    return replace(example, body=replace(example.body, breaks=breaks))


def passages_in(example: Example) -> list[tuple[int, int]]:
    """The first and last sentence of each block that is known to be a passage."""
    inside = example.roles[:, labels.IN_PASSAGE]
    return [(a, b) for a, b in example.blocks.tolist() if inside[a : b + 1].mean() > 0.5]


def alone(example: Example, first: int, last: int) -> Example:
    """One passage as a whole text, as users paste it. Its point does the work of a thesis."""
    lone = selected(example, range(first, last + 1))
    point, roles = lone.marks[:, labels.POINT], lone.roles
    roles[:, labels.THESIS] = point / np.maximum(1, point.sum())
    roles[:, labels.RESTATED] = np.nan
    roles[:, labels.OPENS], roles[:, labels.IN_PASSAGE] = np.arange(len(roles)) == 0, 1
    start, end = example.body.sentences[first, 0], example.body.sentences[last, 1]
    structure = example.structure
    if structure is not None and lone.body.text == example.body.text[start:end]:
        kept = (structure.spans[:, 0] >= start) & (structure.spans[:, 1] <= end)
        heads = structure.heads[kept]
        reach = (
            np.arange(len(heads))[:, None] + np.arange(heads.shape[1]) - labels.MAX_LINK_DISTANCE
        )
        heads = np.where((reach >= 0) & (reach < len(heads)), heads, np.float32(0))
        lone = replace(
            lone, structure=Structure(structure.spans[kept] - start, structure.types[kept], heads)
        )
    return replace(lone, elements=np.full(len(roles), -1), prompts=())


def _misspelt(example: Example, random: Random) -> Example:
    edits, text = [], example.body.text
    for word in _LONG_WORD.finditer(text):
        if random.random() < MISSPELT_SHARE:
            at = random.randrange(word.start() + 1, word.end() - 1)
            this, following = text[at], text[at + 1]
            slips = (following, following + this, 2 * this + following)
            wrong_key = random.choice(ascii_lowercase) + following
            edits.append((at, at + 2, random.choice([*slips, wrong_key])))
    return edited(example, edits)

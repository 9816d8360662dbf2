"""What each epoch of a stage learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random
from typing import Literal

import numpy as np

from arguscope.model import labels
from arguscope.training.alterations import altered, swapped
from arguscope.training.examples import Example, unknown
from arguscope.training.recipe import Stage, Variation
from arguscope.training.variation import alone, passages_in, varied

Source = Literal[
    "annotated",
    "reviewed",
    "written_essays",
    "written_paragraphs",
    "written_graphs",
    "persuade",
    "microtexts",
]
Pools = dict[Source, list[Example]]

_COUNTERCLAIM = 5
_ALTERED_ALONE = 0.4


@dataclass(frozen=True, slots=True)
class Draw:
    """An example and how to vary it, which is put off until its batch is made."""

    example: Example
    pool: Sequence[Example]
    variation: Variation
    seed: int
    change: Literal["none", "swap", "any"] = "none"

    def made(self) -> Example:
        example, random = self.example, Random(self.seed)
        if passages := passages_in(example):
            block = random.choice(passages)
            if self.change != "none":
                change = swapped if self.change == "swap" else altered
                example = change(example, block, self.pool, random)
            share = _ALTERED_ALONE if self.change == "any" else self.variation.alone
            if random.random() < share:
                example = alone(example, *next(b for b in example.blocks if b[0] == block[0]))
        return varied(example, self.pool, self.variation, random)


def draw_epoch(pools: Pools, stage: Stage, epoch: int, random: Random) -> list[Draw]:
    def draws(source: Source, examples: Sequence[Example], swaps: float = 0) -> list[Draw]:
        return [
            Draw(
                example,
                pools[source],
                stage.variation,
                random.getrandbits(32),
                "swap" if random.random() < swaps else "none",
            )
            for example in examples
        ]

    def turn(examples: Sequence[Example], count: int) -> list[Example]:
        """The next `count`, so that all are seen before any is seen again."""
        return list(islice(cycle(examples), epoch * count, (epoch + 1) * count))

    annotated, pupils = pools["annotated"], pools["persuade"]
    objectors = [example for example in pupils[::-1] if _COUNTERCLAIM in example.elements]
    again = [_graph_only(example) for example in annotated] * (stage.annotated_passes - 1)
    drawn = [
        *draws("annotated", annotated + again),
        *draws("reviewed", turn(pools["reviewed"], stage.reviewed_essays), stage.swapped_claims),
        *draws("persuade", turn(pupils, stage.persuade_essays), stage.swapped_claims),
        *draws("persuade", turn(objectors, stage.persuade_objections)),
    ]
    amounts: dict[Source, int] = {
        "written_essays": stage.written_essays,
        "written_paragraphs": stage.written_paragraphs,
        "written_graphs": stage.written_graphs,
        "microtexts": stage.microtexts,
    }
    for source, count in amounts.items():
        drawn += draws(source, turn(pools[source], count))
    bases = [*annotated, *annotated, *pools["written_essays"]]
    for example in random.choices(bases, k=stage.contrast_cases):
        drawn.append(Draw(example, bases, stage.variation, random.getrandbits(32), "any"))
    return drawn


def _graph_only(example: Example) -> Example:
    """The graph needs many passes, in which a review would be learnt by heart."""
    judgements = example.judgements.copy()
    judgements[:, : labels.RELEVANT] = np.nan
    return replace(example, judgements=judgements, marks=unknown(*example.marks.shape))

"""What one epoch of a stage learns from."""

from collections.abc import Sequence
from itertools import cycle, groupby, islice
from random import Random
from typing import TypeVar

from arguscope.models.runtime import Runtime
from arguscope.training.contrast import contrast_cases
from arguscope.training.examples import Example, moved
from arguscope.training.material import Material
from arguscope.training.other_schemes import LengthBalance, microtext_examples, pupil_examples
from arguscope.training.recipe import Stage
from arguscope.training.variation import varied

Item = TypeVar("Item")


def draw_epoch(
    material: Material, stage: Stage, epoch: int, teacher: Runtime | None, random: Random
) -> list[Example]:
    """The epoch's examples. The teacher is the model that the stage before left."""
    examples = [
        example
        for name, essay in material.essays.items()
        for example in varied(essay, material.prompts.get(name), stage.variation, random)
    ]

    written = _turn(material.written, stage.written_paragraphs, epoch)
    topics = [list(group) for _, group in groupby(written, lambda e: e.passage.topic)]
    bases = [*material.essays.values(), *topics]
    others = [[_placed(example, random)] for example in written]
    others += [[case] for case in contrast_cases(bases, stage.contrast_cases, random)]
    if teacher is not None:
        balance = LengthBalance(material.pupils)
        for pupil in _turn(material.pupils, stage.persuade_essays, epoch):
            others.append(pupil_examples(teacher, pupil, balance))
        for text in _turn(material.microtexts, stage.microtexts, epoch):
            others.append(microtext_examples(teacher, text))
    for essay in others:
        examples += varied(essay, None, stage.variation, random)
    return examples


def _placed(example: Example, random: Random) -> Example:
    """Users paste single paragraphs, of which the essays have no labelled examples."""
    return moved(example, place="text") if random.random() < 0.5 else example


def _turn(items: Sequence[Item], count: int, epoch: int) -> list[Item]:
    """The next `count` items, so that all are seen before any is seen again."""
    return list(islice(cycle(items), epoch * count, (epoch + 1) * count))

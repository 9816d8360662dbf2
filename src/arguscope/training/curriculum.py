"""What one epoch of a stage learns from."""

from collections.abc import Callable, Sequence
from itertools import cycle, groupby, islice
from random import Random
from typing import TypeVar

from arguscope.corpora.persuade import PupilEssay
from arguscope.document import Essay
from arguscope.training import other_schemes
from arguscope.training.contrast import contrast_cases, with_swapped_claims
from arguscope.training.examples import Example, moved
from arguscope.training.material import Material
from arguscope.training.projection import Hint, Reading
from arguscope.training.recipe import Stage
from arguscope.training.variation import varied

Item = TypeVar("Item")
Teacher = Callable[[Essay, Sequence[Hint]], Reading]


def draw_epoch(
    material: Material, stage: Stage, epoch: int, teacher: Teacher | None, random: Random
) -> list[Example]:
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
        others += _other_writers(material, stage, epoch, teacher, random)
    # From the far end, as whole essays are taken from the near one.
    for pupil in _turn(material.pupils[::-1], stage.persuade_openings, epoch):
        others.append(other_schemes.opening_examples(pupil))
    for essay in others:
        examples += varied(essay, None, stage.variation, random)
    return examples


def _other_writers(
    material: Material, stage: Stage, epoch: int, teacher: Teacher, random: Random
) -> list[list[Example]]:
    balance = other_schemes.LengthBalance(material.pupils)
    pupils = [pupil for pupil in material.pupils if material.can_teach(pupil.essay)]

    def taught(pupil: PupilEssay) -> list[Example]:
        reading = teacher(pupil.essay, other_schemes.pupil_hints(pupil))
        return other_schemes.pupil_examples(pupil, reading, balance)

    essays = [taught(pupil) for pupil in _turn(pupils, stage.persuade_essays, epoch)]
    if stage.swapped_claims:
        essays = with_swapped_claims(essays, stage.swapped_claims, random)
    if stage.plain_paragraphs < 1:
        essays = [
            [e for e in essay if _is_telling(e) or random.random() < stage.plain_paragraphs]
            for essay in essays
        ]
    objectors = [pupil for pupil in reversed(pupils) if pupil.elements_of("Counterclaim")]
    essays += [
        [example for example in taught(pupil) if _objects(example)]
        for pupil in _turn(objectors, stage.persuade_objections, epoch)
    ]
    texts = [text for text in material.microtexts if material.can_teach(text.essay)]
    return essays + [
        other_schemes.microtext_examples(t, teacher(t.essay, other_schemes.microtext_hints(t)))
        for t in _turn(texts, stage.microtexts, epoch)
    ]


def _objects(example: Example) -> bool:
    return any(unit.opposes for unit in example.units)


def _is_telling(example: Example) -> bool:
    """Whether it holds one of the rarer labels, which most of a pupil's paragraphs do not."""
    rated = example.enough is not None and example.enough_weight > other_schemes.ADEQUATE_WEIGHT
    return rated or bool(example.thesis) or example.relevant is False or _objects(example)


def _placed(example: Example, random: Random) -> Example:
    """Users paste single paragraphs, of which the essays have no labelled examples."""
    return moved(example, place="text") if random.random() < 0.5 else example


def _turn(items: Sequence[Item], count: int, epoch: int) -> list[Item]:
    """The next `count` items, so that all are seen before any is seen again."""
    return list(islice(cycle(items), epoch * count, (epoch + 1) * count))

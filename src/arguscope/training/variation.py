"""The same essay as other writers would hand it in: other titles, other paragraph breaks."""

from random import Random

from arguscope.training.examples import Example, joined, moved
from arguscope.training.recipe import Variation


def varied(
    essay: list[Example], prompt: str | None, variation: Variation, random: Random
) -> list[Example]:
    """One draw of an essay's examples."""
    draw = random.random()
    if draw < variation.no_title:
        essay = [moved(example, topic="") for example in essay]
    elif prompt and draw < variation.no_title + variation.prompt:
        essay = [moved(example, topic=prompt) for example in essay]

    if len(essay) > 1 and random.random() < variation.no_breaks:
        cut = random.choice([len(essay), random.randrange(1, len(essay))])
        return [joined(part, "text") for part in (essay[:cut], essay[cut:]) if part]
    return [
        moved(example, place="text", topic=random.choice(["", example.passage.topic]))
        if random.random() < variation.alone
        else example
        for example in essay
    ]

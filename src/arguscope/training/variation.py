"""The same essay as other writers would hand it in: other titles, breaks and spelling."""

import re
from random import Random
from string import ascii_lowercase

from arguscope.training.examples import Example, edited, joined, moved
from arguscope.training.recipe import Variation

_LONG_WORD = re.compile(r"[A-Za-z]{4,}")
MISSPELT_SHARE = 0.06


def varied(
    essay: list[Example], prompt: str | None, variation: Variation, random: Random
) -> list[Example]:
    """One draw of an essay's examples."""
    if variation.typos:
        essay = [_misspelt(e, random) if random.random() < variation.typos else e for e in essay]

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


def _misspelt(example: Example, random: Random) -> Example:
    edits = []
    for word in _LONG_WORD.finditer(example.passage.text):
        if random.random() < MISSPELT_SHARE:
            at = random.randrange(word.start() + 1, word.end() - 1)
            this, following = example.passage.text[at], example.passage.text[at + 1]
            slips = (following, following + this, 2 * this + following)
            wrong_key = random.choice(ascii_lowercase) + following
            edits.append((at, at + 2, random.choice([*slips, wrong_key])))
    return edited(example, edits)

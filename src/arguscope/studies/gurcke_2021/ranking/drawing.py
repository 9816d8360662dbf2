"""Drawing the arguments to be ranked, and hiding who wrote each conclusion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from arguscope.errors import InputError
from arguscope.studies.gurcke_2021.data import Paragraph
from arguscope.studies.gurcke_2021.ranking.key import Key, Question
from arguscope.studies.harness.units import digest
from arguscope.studies.product import as_sentence

AUTHOR = "Author"
# Consonants spell no word, and no spreadsheet takes Q7-KXT for a date or a number.
_TAGS = ["".join(letters) for letters in product("BCDFGHJKLMNPQRSTVWXZ", repeat=3)]


@dataclass(frozen=True, slots=True)
class Block:
    """What a rater sees of one argument."""

    premises: tuple[str, ...]
    conclusions: tuple[tuple[str, str], ...]  # Each one's code and text.


@dataclass(frozen=True, slots=True)
class Draw:
    key: Key
    sheets: tuple[tuple[Block, ...], ...]  # One for each rater.


def draw(
    paragraphs: Sequence[Paragraph],
    generated: Mapping[str, Mapping[str, str]],
    *,
    arguments: int,
    raters: int,
    seed: int,
) -> Draw:
    """Half of the arguments are sufficient. Each rater has them, and their conclusions, shuffled.

    `generated` holds each system's conclusions by paragraph id.
    """
    # With the texts in the seed, another run's sheets have other codes and cannot pass for these.
    random = Random(digest([seed, arguments, generated]))
    pool = [p for p in paragraphs if all(p.id in texts for texts in generated.values())]
    questions, blocks = [], []
    for number, paragraph in enumerate(_balanced(pool, arguments, random), 1):
        texts = [paragraph.claim, *(texts[paragraph.id] for texts in generated.values())]
        codes = tuple(f"Q{number}-{tag}" for tag in random.sample(_TAGS, len(texts)))
        questions.append(Question(paragraph.id, paragraph.sufficient, codes))
        # A missing capital or full stop would give a writer away.
        shown = zip(codes, map(as_sentence, texts), strict=True)
        blocks.append(Block(paragraph.premises, tuple(shown)))
    return Draw(
        Key((AUTHOR, *generated), tuple(questions)),
        tuple(_shuffled(blocks, random) for _ in range(raters)),
    )


def _balanced(pool: Sequence[Paragraph], arguments: int, random: Random) -> list[Paragraph]:
    classes = [[p for p in pool if p.sufficient == sufficient] for sufficient in (True, False)]
    if arguments // 2 > (smaller := min(map(len, classes))):
        remedy = f"Draw {2 * smaller} or fewer." if smaller else "Finish the run first."
        raise InputError(
            f"Only {len(classes[0])} sufficient and {len(classes[1])} insufficient arguments have "
            f"a conclusion from every model, and {arguments // 2} of each are needed. {remedy}",
            "arguments" if smaller else None,
        )
    chosen = [p for members in classes for p in random.sample(members, arguments // 2)]
    return random.sample(chosen, len(chosen))


def _shuffled(blocks: Sequence[Block], random: Random) -> tuple[Block, ...]:
    return tuple(
        Block(block.premises, tuple(random.sample(block.conclusions, len(block.conclusions))))
        for block in random.sample(blocks, len(blocks))
    )

"""Altered arguments: real ones with one thing changed, so that a verdict must read the claim."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from arguscope.document import FaultKind
from arguscope.model import labels
from arguscope.training.examples import Example, edited, selected
from arguscope.training.labelling import function_of
from arguscope.training.variation import passages_in

_AUXILIARY = re.compile(
    r"\b(can|will|should|would|could|must|is|are|does|do)( ?not| never|n?['’]t)?\b"
)
_CLAUSE_OPENER = re.compile(r"\b(if|when|who|which|that|why|what|how)\b", re.IGNORECASE)
_HEDGE = re.compile(r"\b(can|may|might|could|often|usually|sometimes|some|many|most)\b")
_UNHEDGED = {"some": "all", "many": "all", "most": "all"} | dict.fromkeys(
    ("often", "usually", "sometimes"), "always"
)
_SWEEPING = (
    ", for every single person",
    " in all cases",
    ", and nothing else matters",
    " everywhere and at all times",
    ", with no exceptions at all",
    ", which will solve every problem we have",
)
_CHANGES = {"foreign": 38, "sibling": 8, "negated": 12, "sweeping": 8, "repeated": 34}
# A changed claim may happen to fit, so some of the passage's own label is kept.
_KEPT_SHARE = 0.1
# A passage that says everything twice is no longer plainly sound.
_SPOILT_SHARE = 0.35
_Block = tuple[int, int]


def altered(example: Example, block: _Block, others: Sequence[Example], random: Random) -> Example:
    """The example with that passage changed, or as it was if it does not lend itself."""
    (change,) = random.choices(list(_CHANGES), list(_CHANGES.values()))
    if change == "repeated":
        return _repeated(example, block, random)
    if change in ("foreign", "sibling"):
        return swapped(example, block, others if change == "foreign" else [example], random)
    if (place := _claim_of(example, block)) is None:
        return example
    claim = example.body.text[slice(*place)]
    if change == "sweeping":
        absolute = _HEDGE.sub(lambda match: _UNHEDGED.get(match[1], "will always"), claim)
        return _with_claim(example, block, absolute + random.choice(_SWEEPING), "overstated")
    verb = _AUXILIARY.search(claim)
    # Negating a subordinate clause does not negate the claim.
    if verb is None or _CLAUSE_OPENER.search(claim, 0, verb.start()):
        return example
    opposite = verb[1] if verb[2] else "cannot" if verb[1] == "can" else f"{verb[1]} not"
    negated = claim[: verb.start()] + opposite + claim[verb.end() :]
    return _with_claim(example, block, negated, "off_point")


def swapped(example: Example, block: _Block, donors: Sequence[Example], random: Random) -> Example:
    """The passage with the claim of another."""
    donor = random.choice(donors)
    blocks = [other for other in passages_in(donor) if donor is not example or other != block]
    same_topic = (donor.prompts, donor.title) == (example.prompts, example.title)
    if not blocks or (same_topic and donor is not example):
        return example
    if (place := _claim_of(donor, random.choice(blocks))) is None:
        return example
    return _with_claim(example, block, donor.body.text[slice(*place)], "off_point")


def _claim_of(example: Example, block: _Block) -> tuple[int, int] | None:
    """The block's one claim; or, where its components are unknown, the sentence with its point."""
    sentences = example.body.sentences[block[0] : block[1] + 1]
    if (structure := example.structure) is not None:
        starts = structure.spans[:, 0]
        within = (starts >= sentences[0, 0]) & (starts < sentences[-1, 1])
        found = structure.spans[within & (structure.types[:, labels.CLAIM] > 0.5)]
    else:
        found = sentences[example.marks[block[0] : block[1] + 1, labels.POINT] > 0.5]
    if len(found) != 1 or len(sentences) < 3 or example.sides[found[0, 0]] > 0.5:
        return None
    start, end = found[0].tolist()
    claim = example.body.text[start:end].rstrip(".!? ")
    is_in_a_sentence = any(a <= start and start + len(claim) <= b for a, b in sentences)
    return (start, start + len(claim)) if claim and is_in_a_sentence else None


def _with_claim(example: Example, block: _Block, claim: str, fault: FaultKind) -> Example:
    if (place := _claim_of(example, block)) is None:
        return example
    old = example.body.text[slice(*place)]
    claim = (claim[0].upper() if old[0].isupper() else claim[0].lower()) + claim[1:]
    judgements, marks, roles = example.judgements.copy(), example.marks.copy(), example.roles.copy()
    row = judgements[block[0]]
    named = np.array([False, *(kind == fault for kind in labels.FAULT_KINDS)])
    row[labels.LABELS] = _KEPT_SHARE * row[labels.LABELS] + (1 - _KEPT_SHARE) * named
    row[labels.GRADES] = np.nan
    row[labels.RELEVANT if fault == "off_point" else labels.ENOUGH] = _KEPT_SHARE / 2
    marks[block[0] : block[1] + 1, labels.SHOWS :] = np.nan
    if len(example.blocks) > 1 and np.nansum(roles[block[0] : block[1] + 1, labels.THESIS]) > 0.5:
        roles[:, labels.THESIS] = np.nan
    changed = replace(example, judgements=judgements, marks=marks, roles=roles)
    return edited(changed, [(*place, claim)])


def _repeated(example: Example, block: _Block, random: Random) -> Example:
    """Saying the reasons again adds nothing."""
    first, last = block
    reasons = [at for at in range(first + 1, last + 1) if not example.marks[at, labels.POINT] > 0.5]
    again = [at for at in reasons if random.random() < 0.85]
    longer = selected(example, [*range(last + 1), *again, *range(last + 1, len(example.opens))])
    added = slice(last + 1, last + 1 + len(again))
    longer.body.breaks[added], longer.roles[added, labels.THESIS] = False, 0 * longer.roles[0, 0]
    longer.marks[first : added.stop, labels.SHOWS] = np.nan
    longer.marks[added, labels.FUNCTIONS] = function_of("R")
    longer.judgements[first, labels.GRADES] = np.nan
    label = longer.judgements[first, labels.LABELS]
    if again:
        moved = label * np.where(np.arange(len(label)) == labels.SOUND, _SPOILT_SHARE, 0.5)
        label -= moved
        label[1 + labels.FAULT_KINDS.index("repeats")] += moved.sum()
    return longer

"""Contrast cases: real arguments with one thing changed, so that a verdict must read the claim."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from arguscope.training.examples import Example, Unit, edited, moved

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
_ASSERTIONS = (
    "",
    "It is a fact that ",
    "In other words, ",
    "Nobody can deny that ",
    "Again, ",
    "That is to say, ",
    "We all agree that ",
)


@dataclass(frozen=True, slots=True)
class _Draw:
    """An argument to change, another from its essay, and one from a different essay."""

    example: Example
    sibling: Example | None
    stranger: Example
    random: Random

    @property
    def claim(self) -> Unit:
        return _claims(self.example)[0]


def contrast_cases(
    essays: Sequence[Sequence[Example]], count: int, random: Random
) -> list[Example]:
    """Up to `count` cases, made from the labelled paragraphs that have one claim."""
    groups = [usable for essay in essays if (usable := [e for e in essay if _is_usable(e)])]
    if len(groups) < 2:
        return []
    cases: list[Example] = []
    # Some changes need a sufficient paragraph, so some draws come to nothing.
    for change in random.choices(list(_CHANGES), list(_CHANGES.values()), k=count):
        for _ in range(10):
            own, other = random.sample(groups, 2)
            example, *siblings = random.sample(own, len(own))
            if not example.enough and change not in _FOR_ANY_VERDICT:
                continue
            case = change(_Draw(example, next(iter(siblings), None), random.choice(other), random))
            if case and case.passage.text != example.passage.text:
                cases.append(replace(case, teaches_structure=False, thesis=None))
                break
    return cases


def with_swapped_claims(
    essays: Sequence[Sequence[Example]], share: float, random: Random
) -> list[list[Example]]:
    """The essays, with that share of their arguments given another argument's claim.

    A swapped claim is still a claim, so these cases teach structure too, and cost no time.
    """
    arguments = [[e for e in essay if _argues_for_one_claim(e)] for essay in essays]

    def drawn(example: Example, at: int) -> Example:
        own, foreign = (
            [other for other in group if _claim_text(other) != _claim_text(example)]
            for group in (arguments[at], random.choice(arguments))
        )
        donors = own if own and random.random() < _OWN_ESSAY_SHARE else foreign
        if not donors or random.random() >= share:
            return replace(example, relevant=True)
        claim = _claims(example)[0]
        swap = (claim.start, claim.end, _claim_text(random.choice(donors)))
        return replace(edited(example, [swap]), relevant=False, enough=None)

    return [
        [drawn(example, at) if example in arguments[at] else example for example in essay]
        for at, essay in enumerate(essays)
    ]


def _foreign_claim(draw: _Draw) -> Example:
    case = _with_claim(draw, _claim_text(draw.stranger))
    # Under the claim's own title, it is the premises that come from elsewhere.
    topic = draw.stranger.passage.topic if draw.random.random() < 0.35 else None
    return replace(moved(case, topic=topic), relevant=False, enough=None)


def _sibling_claim(draw: _Draw) -> Example | None:
    # Written paragraphs of one topic argue one claim, and have no links.
    if draw.sibling is None or any(unit.head is None for unit in draw.sibling.units):
        return None
    return replace(_with_claim(draw, _claim_text(draw.sibling)), relevant=False, enough=None)


def _negated_claim(draw: _Draw) -> Example | None:
    def flip(match: re.Match[str]) -> str:
        return match[1] if match[2] else "cannot" if match[1] == "can" else f"{match[1]} not"

    claim = _claim_text(draw.example)
    verb = _AUXILIARY.search(claim)
    # Negating a subordinate clause does not negate the claim.
    if verb is None or _CLAUSE_OPENER.search(claim, 0, verb.start()):
        return None
    negated = _AUXILIARY.sub(flip, claim, count=1)
    return replace(_with_claim(draw, negated), enough=0.1)


def _overgeneralised_claim(draw: _Draw) -> Example:
    claim = _claim_text(draw.example)
    sweeping = _HEDGE.sub(lambda match: _UNHEDGED.get(match[1], "will always"), claim)
    return replace(_with_claim(draw, sweeping + draw.random.choice(_SWEEPING)), enough=0.1)


def _repeated_premises(draw: _Draw) -> Example:
    """Saying the premises again changes nothing, either way."""
    premises = [u for u in draw.example.units if u.type == "premise"]
    again = premises if draw.random.random() < 0.6 else [draw.random.choice(premises)]
    return _extended(draw.example, [("", _quote(draw.example, unit)) for unit in again])


def _restated_claim(draw: _Draw) -> Example:
    """The claim with no support, or with only itself for support."""
    claim = _claim_text(draw.example)
    alone = Example(
        replace(draw.example.passage, text=f"{claim}."), (Unit(0, len(claim), "claim", 0, None),)
    )
    openings = draw.random.sample(_ASSERTIONS, draw.random.randrange(4))
    return replace(_extended(alone, [(opening, claim) for opening in openings]), enough=0)


_CHANGES: dict[Callable[[_Draw], Example | None], int] = {
    _foreign_claim: 38,
    _sibling_claim: 27,
    _negated_claim: 7,
    _overgeneralised_claim: 7,
    _repeated_premises: 10,
    _restated_claim: 11,
}
# Were only sufficient paragraphs swapped, to look sufficient would be the sign of a swap.
_FOR_ANY_VERDICT = (_foreign_claim, _sibling_claim, _repeated_premises)
_OWN_ESSAY_SHARE = 0.7


def _is_usable(example: Example) -> bool:
    has_premise = any(unit.type == "premise" for unit in example.units)
    return example.enough is not None and has_premise and len(_claims(example)) == 1


def _argues_for_one_claim(example: Example) -> bool:
    claims = _claims(example)
    has_premise = any(unit.type == "premise" for unit in example.units)
    return has_premise and len(claims) == 1 and not claims[0].opposes and not example.thesis


def _claims(example: Example) -> list[Unit]:
    return [unit for unit in example.units if unit.type == "claim"]


def _quote(example: Example, unit: Unit) -> str:
    return example.passage.text[unit.start : unit.end]


def _claim_text(example: Example) -> str:
    return _quote(example, _claims(example)[0])


def _with_claim(draw: _Draw, claim: str) -> Example:
    return edited(draw.example, [(draw.claim.start, draw.claim.end, claim)])


def _extended(example: Example, sentences: Sequence[tuple[str, str]]) -> Example:
    """The paragraph with more premises at its end, each after its opening words."""
    text, units = example.passage.text, list(example.units)
    for opening, premise in sentences:
        text += f" {opening}"
        units.append(Unit(len(text), len(text) + len(premise), "premise", None, None))
        text += f"{premise}."
    return replace(example, passage=replace(example.passage, text=text), units=tuple(units))

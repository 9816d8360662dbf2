"""The words that the terminal, the page and the map share."""

import re
from collections import Counter
from dataclasses import dataclass

from arguscope.document import Analysis, Argument, ComponentType, Relation, Verdict

NO_ARGUMENT = "No argument was found in this text: no thesis, claim or premise."
TYPE_NAMES: dict[ComponentType, str] = {
    "major_claim": "Thesis",
    "claim": "Claim",
    "premise": "Premise",
}

_ESTIMATES: dict[Verdict, str] = {
    "sufficient": "Looks well supported",
    "insufficient": "May need more support",
    "unsure": "The model is unsure",
}
# Controls, overrides of the writing direction, and what neither UTF-8 nor XML can hold.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


@dataclass(frozen=True, slots=True)
class VerdictWords:
    verdict: Verdict
    headline: str
    detail: str


def printable(text: str) -> str:
    """The text with a space for each character that could disturb a terminal or a file."""
    return _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def listed(items: list[str]) -> str:
    """Items as in a sentence: "2, 3 and 5"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def labels_of(analysis: Analysis) -> dict[str, str]:
    """A name for each component's id: "Thesis", "Claim 1", "Premise 4"."""
    seen: Counter[str] = Counter()
    labels = {}
    for component in analysis.components:
        name = TYPE_NAMES[component.type]
        seen[name] += 1
        labels[component.id] = (
            name if (name, seen[name]) == ("Thesis", 1) else f"{name} {seen[name]}"
        )
    return labels


def link_words(link: Relation, labels: dict[str, str]) -> str:
    target = labels[link.target]
    return f"{link.type}s {'the thesis' if target == 'Thesis' else target}"


def summary_of(analysis: Analysis, *, with_thesis: bool = True) -> str:
    if not analysis.components:
        return NO_ARGUMENT
    counts = Counter(component.type for component in analysis.components)
    parts = ["a thesis" if counts["major_claim"] else "no thesis"] if with_thesis else []
    for noun in ("claim", "premise"):
        parts.append(f"{counts[noun] or 'no'} {noun}{'' if counts[noun] == 1 else 's'}")
    return f"{'The model found' if analysis.model else 'The annotations mark'} {listed(parts)}."


def verdict_words(analysis: Analysis, argument: Argument) -> VerdictWords | None:
    """A model's verdict reads as an estimate, an annotated one as a label."""
    if (verdict := argument.verdict) is None:
        return None
    if analysis.model is None:
        return VerdictWords(verdict, f"Labelled {verdict}", "")
    if verdict == "unsure":
        return VerdictWords(verdict, _ESTIMATES[verdict], "It cannot tell either way.")
    detail = "This is the model’s estimate."
    if argument.sufficiency is not None:
        detail = f"The model sees {_chance(argument.sufficiency)} that the reasons are enough."
    return VerdictWords(verdict, _ESTIMATES[verdict], detail)


def caveat_of(analysis: Analysis) -> str | None:
    if (model := analysis.model) is None:
        return None
    return (
        f"These are a model’s estimates ({model.name} {model.version}), not a grade. "
        "It makes mistakes, so check them against the essay."
    )


def _chance(probability: float) -> str:
    # Tenths: a percentage would claim too much precision, and would look like a mark.
    tenths = round(probability * 10)
    amount = {0: "under a 1", 8: "about an 8", 10: "over a 9"}.get(tenths, f"about a {tenths}")
    return f"{amount} in 10 chance"

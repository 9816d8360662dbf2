"""The parts of an analysis. A confidence of None marks an annotation that no model made."""

from dataclasses import dataclass
from typing import Literal, get_args

from arguscope.document.essay import Located, Span
from arguscope.errors import AnnotationError

ComponentType = Literal["major_claim", "claim", "premise"]
Stance = Literal["for", "against"]
RelationType = Literal["support", "attack"]
Verdict = Literal["sufficient", "insufficient", "unsure"]
# `insufficient` places a weakness whose kind is not sure.
FaultKind = Literal[
    "unsupported_claim",
    "repeats",
    "vague",
    "no_claim",
    "unexplained",
    "one_case",
    "overstated",
    "off_point",
    "insufficient",
]
StrengthKind = Literal["evidence", "example", "reasoning"]

# Within a family, a teacher's advice is much the same.
FAULT_FAMILIES: dict[str, tuple[FaultKind, ...]] = {
    "thin": ("unsupported_claim", "repeats", "vague"),
    "unlinked": ("no_claim", "unexplained"),
    "leap": ("one_case", "overstated", "off_point"),
}


@dataclass(frozen=True, slots=True)
class Component(Located):
    """A major claim (the thesis), a claim or a premise. Only a claim has a stance."""

    id: str
    type: ComponentType
    start: int
    end: int
    confidence: float | None = None
    stance: Stance | None = None

    def __post_init__(self) -> None:
        Span(self.start, self.end)
        _check_choice(f"The type of {self.id}", self.type, get_args(ComponentType))
        _check_probability(f"The confidence of {self.id}", self.confidence)
        if self.stance is not None:
            _check_choice(f"The stance of {self.id}", self.stance, get_args(Stance))
            if self.type != "claim":
                raise AnnotationError(
                    f"{self.id} has a stance but is not a claim. Remove the stance."
                )


@dataclass(frozen=True, slots=True)
class Relation:
    """The component `source` supports or attacks the component `target`."""

    source: str
    target: str
    type: RelationType
    confidence: float | None = None

    def __post_init__(self) -> None:
        name = f"the link from {self.source} to {self.target}"
        _check_choice(f"The type of {name}", self.type, get_args(RelationType))
        _check_probability(f"The confidence of {name}", self.confidence)


@dataclass(frozen=True, slots=True)
class Fault(Located):
    """Why a passage is weak, and the sentences that show it."""

    kind: FaultKind
    start: int
    end: int
    confidence: float | None = None

    def __post_init__(self) -> None:
        Span(self.start, self.end)
        _check_choice("The kind of a fault", self.kind, get_args(FaultKind))
        _check_probability("The confidence of a fault", self.confidence)


@dataclass(frozen=True, slots=True)
class Strength(Located):
    """What makes a passage sound, and the sentences that show it."""

    kind: StrengthKind
    start: int
    end: int

    def __post_init__(self) -> None:
        Span(self.start, self.end)
        _check_choice("The kind of a strength", self.kind, get_args(StrengthKind))


@dataclass(frozen=True, slots=True)
class Argument(Located):
    """A passage: a run of sentences that develops one point, and begins in `paragraph`.

    `sufficiency` is the probability that a teacher would call it sound; it and `verdict` are None
    where nobody has judged it, and where it only gives the other side. `local_sufficiency` is
    Stab and Gurevych's narrower criterion: that the premises are enough for the claim.
    Without offsets it is its whole paragraph, and `Analysis` fills them in.
    """

    paragraph: int
    claims: tuple[str, ...]
    premises: tuple[str, ...]
    sufficiency: float | None = None
    verdict: Verdict | None = None
    conclusion: str | None = None
    start: int = 0
    end: int = 0
    local_sufficiency: float | None = None
    faults: tuple[Fault, ...] = ()
    strength: Strength | None = None

    def __post_init__(self) -> None:
        name = f"The local sufficiency of paragraph {self.paragraph}"
        _check_probability(name, self.local_sufficiency)
        _check_probability(f"The sufficiency of paragraph {self.paragraph}", self.sufficiency)
        if self.verdict is not None:
            name = f"The verdict on paragraph {self.paragraph}"
            _check_choice(name, self.verdict, get_args(Verdict))


@dataclass(frozen=True, slots=True)
class Feedback:
    """A question for the writer about the text from `start` to `end`.

    One that `leads` is among the few to mend first.
    """

    kind: str
    message: str
    start: int
    end: int
    leads: bool = False


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise AnnotationError(f"{name} is {value!r}. Use one of: {', '.join(choices)}.")


def _check_probability(name: str, value: float | None) -> None:
    if value is not None and not 0 <= value <= 1:
        raise AnnotationError(f"{name} is {value}. Give a number from 0 to 1.")

"""The parts of an analysis. A confidence of None marks an annotation that no model made."""

from dataclasses import dataclass
from typing import Literal, get_args

from arguscope.document.essay import Span
from arguscope.errors import AnnotationError

ComponentType = Literal["major_claim", "claim", "premise"]
Stance = Literal["for", "against"]
RelationType = Literal["support", "attack"]
Verdict = Literal["sufficient", "insufficient", "unsure"]


@dataclass(frozen=True, slots=True)
class Component:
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

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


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
class Argument:
    """A paragraph that argues. `sufficiency` is None where nobody has judged it."""

    paragraph: int
    claims: tuple[str, ...]
    premises: tuple[str, ...]
    sufficiency: float | None = None
    verdict: Verdict | None = None
    conclusion: str | None = None

    def __post_init__(self) -> None:
        _check_probability(f"The sufficiency of paragraph {self.paragraph}", self.sufficiency)
        if self.verdict is not None:
            name = f"The verdict on paragraph {self.paragraph}"
            _check_choice(name, self.verdict, get_args(Verdict))


@dataclass(frozen=True, slots=True)
class Feedback:
    """A question for the writer about the text from `start` to `end`."""

    kind: str
    message: str
    start: int
    end: int


def _check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise AnnotationError(f"{name} is {value!r}. Use one of: {', '.join(choices)}.")


def _check_probability(name: str, value: float | None) -> None:
    if value is not None and not 0 <= value <= 1:
        raise AnnotationError(f"{name} is {value}. Give a number from 0 to 1.")

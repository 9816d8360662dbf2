"""The tuned numbers that turn a model's logits into decisions. A manifest holds them all."""

from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray

from arguscope.document import Verdict
from arguscope.model.encoding import Scores

DECIMALS = 4


@dataclass(frozen=True, slots=True)
class Calibration:
    """A temperature, and the probabilities between which the verdict is `unsure`."""

    temperature: float = 1.0
    unsure_from: float = 0.35
    unsure_to: float = 0.65

    def __post_init__(self) -> None:
        if not (self.temperature > 0 and 0 <= self.unsure_from <= self.unsure_to <= 1):
            raise ValueError("the temperature must be positive, and the band lie within 0 and 1")

    def probability(self, logit: float) -> float:
        return round(sigmoid(logit / self.temperature), DECIMALS)

    def verdict(self, probability: float) -> Verdict:
        if probability < self.unsure_from:
            return "insufficient"
        return "sufficient" if probability > self.unsure_to else "unsure"


@dataclass(frozen=True, slots=True)
class Decoding:
    """The probability from which each thing is said."""

    no_thesis: float = 0.5
    off_question: float = 0.9
    other_side: float = 0.5
    answer: float = 0.4
    unanswered: float = 0.5
    passage: float = 0.5
    fault_family: float = 0.5

    def __post_init__(self) -> None:
        if not all(0 < given < 1 for given in astuple(self)):
            raise ValueError("a probability must lie between 0 and 1")


def sigmoid(logit: float) -> float:
    return float(np.exp(-np.logaddexp(0, -logit)))


def logit_of(probability: float) -> float:
    return float(np.log(probability) - np.log1p(-probability))


def log_softmax(logits: Scores) -> NDArray[np.float64]:
    wide = logits.astype(np.float64)
    normalised: NDArray[np.float64] = wide - np.logaddexp.reduce(wide, axis=-1, keepdims=True)
    return normalised


def logit_of_both(one: float, other: float) -> float:
    """The logit that two independent things both hold."""
    return -float(np.logaddexp.reduce([-one, -other, -one - other]))

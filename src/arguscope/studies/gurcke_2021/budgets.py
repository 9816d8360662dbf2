"""The classifiers' settings at each budget."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from arguscope.studies.harness.encoders import BERT_BASE, SMALL, TINY
from arguscope.studies.harness.tuning import Tuning
from arguscope.studies.harness.units import Budget, Json

CHECK_FOLDS = 3

_CNN = {"filters": 250, "width": 2, "dropout": 0.5, "batch_size": 50, "epochs": 30}
# Section 4.1. The search replaces the learning rate, the batch size and the dropout.
_BERT = Tuning(BERT_BASE, 3e-5, 16, epochs=3, loss="soft_f1", schedule="cosine")
_SPACE = {
    "dropout": {"low": 0.0, "high": 0.5},
    "batch_size": {"low": 2, "high": 32},
    "learning_rate": {"low": 1e-6, "high": 5e-5, "log": True},
}
_TINY = replace(_BERT, encoder=TINY, learning_rate=1e-2, epochs=1, pooling="mean", thrifty=True)


@dataclass(frozen=True)
class Settings:
    tuning: Tuning
    cnn: Mapping[str, Json]
    space: Mapping[str, Json] | None = None
    trials: int = 1
    headline_trials: int = 1  # For Full on the published folds.
    check: Tuning | None = None  # BERT itself on a few folds, where another encoder stands in.
    encoder_files: str | None = None


SETTINGS: dict[Budget, Settings] = {
    "thesis": Settings(_BERT, _CNN, _SPACE, trials=10, headline_trials=10),
    "reduced": Settings(
        replace(
            _BERT,
            encoder=SMALL,
            learning_rate=2e-4,
            pooling="mean",
            head_speed=10,
            thrifty=True,
            frozen_layers=3,
        ),
        _CNN,
        check=replace(_BERT, thrifty=True),
    ),
    "smoke": Settings(
        _TINY,
        _CNN | {"filters": 8, "epochs": 2},
        {"learning_rate": {"low": 3e-3, "high": 3e-2, "log": True}},
        headline_trials=2,
        check=_TINY,
    ),
}

# Seconds on one core for a word of one epoch; they only order the units and size a dry run.
SECONDS_A_WORD = {TINY: 2e-5, SMALL: 1.25e-3, BERT_BASE: 1.3e-2}
CNN_SECONDS_A_WORD = 3e-5

"""Optuna's search, one trial to a unit."""

from collections.abc import Mapping, Sequence
from typing import Any

from arguscope.studies.harness.units import Json

RANDOM_TRIALS = 3  # Optuna's default of ten would leave no trial to learn from the others.


def suggest(
    space: Mapping[str, Json], earlier: Sequence[tuple[Mapping[str, Any], float]], seed: int
) -> dict[str, Any]:
    """The next values to try, given the earlier trials' values and scores (higher is better).

    `space` gives each name `{"low": ..., "high": ...}`, and may add `"log": true`. Whole bounds
    give whole values.
    """
    import optuna
    from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    distributions: dict[str, BaseDistribution] = {
        name: (IntDistribution if isinstance(bounds["high"], int) else FloatDistribution)(**bounds)
        for name, bounds in space.items()
    }
    # The sampler is made anew for each trial, and with one seed would repeat its first draw.
    sampler = optuna.samplers.TPESampler(
        seed=seed * 1000 + len(earlier), n_startup_trials=RANDOM_TRIALS
    )
    study = optuna.create_study(direction="maximize", sampler=sampler)
    for values, score in earlier:
        study.add_trial(
            optuna.trial.create_trial(params=dict(values), distributions=distributions, value=score)
        )
    return study.ask(distributions).params

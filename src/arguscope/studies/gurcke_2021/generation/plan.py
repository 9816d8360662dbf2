"""The generation units of each budget: write a fold's conclusions, and then score them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import PurePath

from arguscope.errors import InputError
from arguscope.studies.gurcke_2021.folds import FOLDS, PARTS, Fold
from arguscope.studies.gurcke_2021.generation import scoring, writing
from arguscope.studies.gurcke_2021.generation.names import FULL, SUFFICIENT, ZERO_SHOT, unit_name
from arguscope.studies.harness.encoders import TINY, folder_key
from arguscope.studies.harness.units import Budget, Data, Json, Request, Unit, slug

MODELS: dict[Budget, tuple[str, ...]] = {
    "smoke": (TINY,),
    "reduced": ("facebook/bart-base", "facebook/bart-large-cnn"),
    "thesis": ("facebook/bart-large", "facebook/bart-large-cnn", "facebook/bart-large-xsum"),
}
# Raise these when a change to the code alters what is written, or how it is scored.
WRITING_REVISION, SCORING_REVISION = 2, 3
_OUT_OF_FOLD_RANK = 3


@dataclass(frozen=True)
class Schedule:
    """How a row is run. `tuning` holds fields of `Tuning`, and `search` the ranges of others."""

    folds: int
    tuning: Mapping[str, Json] | None = None
    search: Mapping[str, Json] = field(default_factory=dict)
    trials: int = 1
    most_pairs: int | None = None
    max_tokens: int = 70


@dataclass(frozen=True)
class GenerationPlan:
    units: tuple[Unit, ...]
    facts: dict[str, Json]
    out_of_fold: tuple[Unit, ...]  # The first model's, tuned on Full, for the first repetition.


_SEARCH = {
    "batch_size": {"low": 4, "high": 8},
    "learning_rate": {"low": 5e-6, "high": 5e-5, "log": True},
}
_THESIS = Schedule(FOLDS, {"epochs": 3, "warm_up_steps": 50, "rank": None}, _SEARCH, trials=5)
_ADAPTER = {"batch_size": 8, "learning_rate": 5e-4, "warm_up_steps": 10, "rank": 8}
_FIRST_MODEL = {"epochs": 3, "frozen_layers": 3}
_OTHER_MODELS = {"epochs": 1, "frozen_layers": 6}
_SMOKE = {"epochs": 1, "batch_size": 4, "learning_rate": 2e-2, "warm_up_steps": 0, "rank": None}


def plan(request: Request, folds: Sequence[Fold]) -> GenerationPlan:
    models = _by_label(request.options.get("generator") or MODELS[request.budget])
    left_out = scoring.left_out_of_smoke() if request.budget == "smoke" else []
    data = [{"fold": Data.of(fold.without_copies())} for fold in folds]
    units, out_of_fold, rows = [], [], []
    for place, (label, model) in enumerate(models.items()):
        for training in (ZERO_SHOT, FULL, SUFFICIENT):
            schedule = _schedule(request.budget, training, first=place == 0)
            rows.append({"model": label, "training": training} | asdict(schedule))
            for number in range(schedule.folds):
                name = unit_name(label, training, number)
                feeds_indirect = (place, training) == (0, FULL) and number < PARTS
                rank = _OUT_OF_FOLD_RANK if feeds_indirect else 7 if place else 5
                written = _writing(name, model, training, schedule, data[number], rank)
                out_of_fold += [written] * feeds_indirect
                # At the same rank, a fold is scored at once: its text may be gone by the next run.
                units += [written, _scoring(name, written, left_out, rank)]
    return GenerationPlan(tuple(units), {"rows": rows, "left_out": left_out}, tuple(out_of_fold))


def _by_label(models: Sequence[str]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for model in models:
        if labels.setdefault(label := slug(PurePath(model).name), model) != model:
            raise InputError(
                f"{labels[label]} and {model} would share the rows named {label}. "
                "Run them apart, or give one from a folder with another name."
            )
    return labels


def _schedule(budget: Budget, training: str, *, first: bool) -> Schedule:
    folds = PARTS if first and training == FULL else 1
    if budget == "thesis":
        schedule = _THESIS
    elif budget == "reduced":
        schedule = Schedule(folds, _ADAPTER | (_FIRST_MODEL if first else _OTHER_MODELS))
    else:
        schedule = Schedule(folds, _SMOKE, most_pairs=64, max_tokens=12)
        if training == SUFFICIENT:  # One row searches, so that a smoke run tries every path.
            schedule = replace(schedule, search={"batch_size": _SEARCH["batch_size"]}, trials=2)
    if training == ZERO_SHOT:
        return Schedule(schedule.folds, max_tokens=schedule.max_tokens)
    return schedule


def _writing(
    name: str, model: str, training: str, schedule: Schedule, data: Mapping[str, Data], rank: int
) -> Unit:
    settings = {"model": model, "files": folder_key(model), "training": training} | asdict(schedule)
    del settings["folds"], settings["trials"]  # More of either leaves the earlier results valid.
    settings["revision"] = WRITING_REVISION
    cost = _cost(model, training, schedule, data["fold"].value)
    unit = Unit(f"{name}/conclusions", writing.write, settings, data, cost=cost, rank=rank)
    if schedule.trials == 1:
        return unit
    trials: tuple[Unit, ...] = ()
    for trial in range(schedule.trials):
        trials += (replace(unit, name=f"{name}/trial-{trial}", after=trials),)
    return Unit(unit.name, writing.best_trial, {}, data, needs=trials, rank=rank)


def _scoring(name: str, written: Unit, left_out: list[str], rank: int) -> Unit:
    pairs = len(written.data["fold"].value.test)
    cost = pairs * (0.002 if scoring.BERTSCORE in left_out else 0.5)
    settings = {"revision": SCORING_REVISION, "left_out": left_out}
    return Unit(
        f"{name}/scores", scoring.score, settings, written.data, (written,), cost=cost, rank=rank
    )


def _cost(model: str, training: str, schedule: Schedule, fold: Fold) -> float:
    """Seconds, from those that bart-base takes for an argument on one core."""
    size = 0.01 if model == TINY else 1 if "base" in PurePath(model).name else 3.3
    if schedule.tuning is None:
        return size * 2.4 * len(fold.test)
    train, dev = writing.to_learn_from(fold, training, schedule.most_pairs)
    epoch = len(train) * (0.46 if schedule.tuning["rank"] else 0.8) + len(dev) * 0.25
    return float(size * (schedule.tuning["epochs"] * epoch + len(fold.test)))

"""Every row that is trained or scored on pairs or propositions, and what each budget cuts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from arguscope.studies.harness.encoders import BERT_BASE, TINY
from arguscope.studies.harness.tuning import Tuning
from arguscope.studies.harness.units import Budget
from arguscope.studies.nemeth_2019 import setups, systems
from arguscope.studies.nemeth_2019.features.shared import Group
from arguscope.studies.nemeth_2019.setups import BALANCED, UNBALANCED, Setup
from arguscope.studies.nemeth_2019.systems import ALL_FEATURES, System

# It was pretrained on pairs. all-MiniLM, of the same size, stayed at chance on validation essays.
SMALL_FOR_PAIRS = "cross-encoder/ms-marco-MiniLM-L6-v2"

# Of Google's notebook for movie reviews, which the thesis ran "without major modifications".
_BERT = Tuning(BERT_BASE, learning_rate=2e-5, batch_size=32, epochs=3, warm_up=0.1)
_SMALL = replace(
    _BERT, encoder=SMALL_FOR_PAIRS, learning_rate=1e-4, pooling="mean", head_speed=10, thrifty=True
)
_TINY = replace(_BERT, encoder=TINY, learning_rate=1e-2, batch_size=256, epochs=1, thrifty=True)

Essays = Literal["essays", "redrawn", "longest", "pool"]


@dataclass(frozen=True, slots=True)
class Experiment:
    """A setup and its `model`: a network, an encoder to fine-tune, or a baseline's name.

    With `twice`, it is run with examples split at random and again with essays held out.
    """

    name: str
    setup: Setup
    model: System | Tuning | str
    rank: int
    runs: int = 3
    twice: bool = True
    essays: Essays = "essays"
    cased: bool = False
    whole_sentences: bool = False  # A fine-tuned encoder reads those in place of the propositions.

    def setups(self) -> list[Setup]:
        return [self.setup, *[replace(self.setup, grains=("essays",))] * self.twice]


def experiments(budget: Budget) -> Iterator[Experiment]:
    every = (*_baselines(), *_networks(budget), *_causes(), *_fine_tuning(budget))
    for experiment in every:
        yield replace(experiment, runs=1) if budget == "smoke" else experiment


def for_budget(system: System, budget: Budget) -> System:
    if budget == "smoke":
        return replace(system, units=8, joint_units=8, most_epochs=2)
    return system


def _baselines() -> Iterator[Experiment]:
    for rule in ("majority", "first-paragraph", "first-of-paragraph"):
        yield Experiment(f"baselines/{rule}", UNBALANCED, rule, 0)
        yield Experiment(f"baselines/{rule}-balanced", BALANCED, rule, 0)
    for rule in ("chance", "same-paragraph", "mirror"):
        yield Experiment(f"baselines/{rule}-balanced", BALANCED, rule, 0)
    yield Experiment("baselines/stance-majority", setups.STANCE, "majority", 0)
    yield Experiment("baselines/stance-heuristic", setups.STANCE, "last-but-one", 0)
    yield Experiment("baselines/three-way-majority", setups.THREE_WAY, "majority", 0)
    yield Experiment("baselines/type-majority", setups.TYPES, "majority", 0)
    yield Experiment("baselines/type-heuristic", setups.TYPES, "type-by-place", 0)


def _networks(budget: Budget) -> Iterator[Experiment]:
    local, placed = systems.NO_FULL_TEXT, ALL_FEATURES.without_rst()
    for name, setup, system, rank in (
        ("all-features", BALANCED, ALL_FEATURES, 1),
        ("unbalanced", UNBALANCED, ALL_FEATURES, 2),
        ("stance", setups.STANCE, ALL_FEATURES, 2),
        ("stance-patient", setups.STANCE, systems.PATIENT, 5),
        ("three-way", setups.THREE_WAY, ALL_FEATURES, 2),
        ("types", setups.TYPES, ALL_FEATURES, 2),
        ("no-sentence-vectors", BALANCED, systems.NO_SENTENCE_VECTORS, 2),
        ("no-full-text", BALANCED, local, 2),
        ("only-bert", BALANCED, systems.ONLY_BERT, 2),
        ("argue", BALANCED, systems.ARGUE, 2),
        ("argue-all", BALANCED, systems.ARGUE_ALL, 2),
        ("argue-bert", BALANCED, systems.ARGUE_BERT, 2),
        ("merged-types", setups.MERGED_TYPES, local, 3),
        ("merged", setups.MERGED, local, 3),
        ("merged-full-text", setups.MERGED, placed, 3),
    ):
        yield Experiment(f"networks/{name}", setup, system, rank)
    # The two corpora share no document, so there is one way to split them.
    yield Experiment("networks/general-a", setups.TO_ARAUCARIA, local, 3, twice=False)
    rmsprop = replace(local, optimizer="rmsprop")
    yield Experiment("networks/general-b", setups.TO_ESSAYS, rmsprop, 3, twice=False)
    # Section 6.2.4 has the LSTMs read the sentences too, but table 7.5 has no such row.
    for name, system in (("argue-all", systems.ARGUE_ALL), ("argue-bert", systems.ARGUE_BERT)):
        both, runs = replace(system, sentences=True), 3 if budget == "thesis" else 1
        yield Experiment(f"networks/{name}-sentences", BALANCED, both, 7, runs)
    yield Experiment("leaks/all-features", setups.LEAKS, ALL_FEATURES, 2, runs=10, twice=False)


def _causes() -> Iterator[Experiment]:
    """The headline network with one thing changed."""
    headline = Experiment("", BALANCED, ALL_FEATURES, 5, twice=False)
    with_paragraph = replace(ALL_FEATURES, groups=(*ALL_FEATURES.groups, "paragraph"))
    with_places: tuple[Group, ...] = (*ALL_FEATURES.groups, "places")
    for name, system in (
        ("own-places", replace(ALL_FEATURES, groups=with_places)),
        ("same-paragraph", with_paragraph),
        ("standardised", replace(ALL_FEATURES, standardised=True)),
        ("mean-of-tokens", replace(ALL_FEATURES, reads="mean")),
        ("patient", systems.PATIENT),
        ("large-batches", replace(systems.PATIENT, batch_size=5000)),
        ("published-trainer", replace(systems.PUBLISHED_TRAINER, groups=with_places)),
    ):
        yield replace(headline, name=f"causes/{name}", model=system)
    yield replace(headline, name="causes/cased", cased=True)
    yield replace(headline, name="causes/any-length", setup=replace(BALANCED, most_tokens=None))
    for essays in ("redrawn", "longest", "pool"):
        yield replace(headline, name=f"causes/{essays}", essays=essays)


def _fine_tuning(budget: Budget) -> Iterator[Experiment]:
    """The thesis ran these once. `reduced` can afford BERT for the headline row alone."""
    bert = {"smoke": _TINY, "reduced": replace(_BERT, thrifty=True), "thesis": _BERT}[budget]
    small = _TINY if budget == "smoke" else _SMALL
    lesser = small if budget == "reduced" else bert
    if budget == "thesis":
        yield Experiment("fine-tuning/bert", BALANCED, bert, 4, runs=1)
    else:
        once = replace(BALANCED, also_tested_on="unseen")
        yield Experiment("fine-tuning/bert", once, bert, 4, runs=1, twice=False)
    yield Experiment("fine-tuning/small", BALANCED, small, 4, runs=1)
    shorter = replace(lesser, epochs=2) if budget == "reduced" else lesser
    yield Experiment("fine-tuning/merged", setups.MERGED, shorter, 6, runs=1)
    runs = 10 if budget == "thesis" else 2
    yield Experiment("leaks/fine-tuned", setups.LEAKS, lesser, 6, runs, twice=False)

    cause = Experiment("", BALANCED, lesser, 7, runs=1, twice=False)
    longer = replace(lesser, epochs=2 * lesser.epochs)
    yield replace(cause, name="causes/fine-tuned-longer", model=longer)
    yield replace(cause, name="causes/fine-tuned-sentences", whole_sentences=True)
    # Half as many pairs are related, so two folds test as many.
    yield replace(cause, name="causes/fine-tuned-directed", setup=setups.DIRECTED, runs=2)
    yield replace(cause, name="causes/fine-tuned-longest", essays="longest")
    if budget == "reduced":
        yield replace(cause, name="causes/fine-tuned-whole", model=replace(lesser, thrifty=False))
    else:
        yield replace(cause, name="causes/fine-tuned-redrawn", essays="redrawn")

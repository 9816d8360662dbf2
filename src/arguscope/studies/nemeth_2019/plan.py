"""The study's units. A name's first part is its group, such as `networks/` or `speed/`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property

from arguscope.studies.harness.encoders import BERT_BASE, SMALL, TINY, folder_key
from arguscope.studies.harness.tuning import Tuning
from arguscope.studies.harness.units import Data, Json, Plan, Request, Unit
from arguscope.studies.harness.word_vectors import word_vectors
from arguscope.studies.nemeth_2019 import systems, work
from arguscope.studies.nemeth_2019.comparison import work as comparison
from arguscope.studies.nemeth_2019.counts import counts_of
from arguscope.studies.nemeth_2019.dataset import corpus_data, read_dataset
from arguscope.studies.nemeth_2019.documents import document_of, texts_of, unjudged
from arguscope.studies.nemeth_2019.experiments import (
    SMALL_FOR_PAIRS,
    Experiment,
    experiments,
    for_budget,
)
from arguscope.studies.nemeth_2019.features.tagging import Tagger
from arguscope.studies.nemeth_2019.features.words import tokens_of
from arguscope.studies.nemeth_2019.setups import Setup
from arguscope.studies.nemeth_2019.systems import System
from arguscope.studies.product import shipped_manifest

_CASED = "google-bert/bert-base-cased"
_TIMED_ESSAYS = 20
_MAPS_REVISION = 2  # Raise it when a change to the code alters which maps are held out.

# Rough seconds on one core, for the order of units and for --dry-run.
_TO_EMBED_A_TEXT = {TINY: 0.0, SMALL: 0.012}
_TO_TUNE_ON_A_PAIR = {TINY: 0.0, SMALL: 0.04, SMALL_FOR_PAIRS: 0.04}
_BERT_EMBEDS, _BERT_TUNES = 0.065, 0.35
_TO_TRAIN_ON_AN_EXAMPLE = 1e-4  # For one epoch and one stream of a feed-forward network.


def plan(request: Request) -> Plan:
    planner = _Planner(request)
    units = [unit for experiment in experiments(request.budget) for unit in planner.of(experiment)]
    return Plan([*units, *planner.test_essays()], planner.facts())


class _Planner:
    def __init__(self, request: Request) -> None:
        self._request, self._smoke = request, request.budget == "smoke"
        self._seed: int = request.options.get("seed") or 0
        self._dataset = dataset = read_dataset(request.data, request.budget, self._seed)
        self._encoder = request.encoder or (TINY if self._smoke else BERT_BASE)
        self._files = {"encoder_files": folder_key(self._encoder)}
        default: Tagger = "suffixes" if self._smoke else "nltk"
        self._tagger: Tagger = request.options.get("tagger") or default
        self._tagged = Unit("vectors/tagger", work.check_tagger, {"tagger": self._tagger}, rank=0)
        names = ("essays", "redrawn", "longest", "pool", "unseen", "araucaria", "for_tool")
        self._data = {name: Data.of(getattr(dataset, name)) for name in names}
        self._sizes: dict[tuple[Setup, str], int] = {}

        essays = texts_of(dataset.essays)
        others = set(texts_of([*dataset.pool, *dataset.for_tool])) - set(essays)
        gold = dataset.test.values()
        read = [*gold, *(unjudged(analysis.essay) for analysis in gold)]
        cased = self._encoder if request.encoder or self._smoke else _CASED
        self._vectors = {
            "essays": self._embedding("essays", essays, tokens=True),
            "others": self._embedding("other-essays", sorted(others)),
            "araucaria": self._embedding("araucaria", texts_of(dataset.araucaria)),
            "test": self._embedding("test", texts_of(document_of("", a) for a in read)),
            "cased": self._embedding("cased", essays, cased),
        }

    def facts(self) -> dict[str, Json]:
        dataset = self._dataset
        tunings = {
            experiment.name: asdict(self._tuning(experiment.model))
            for experiment in experiments(self._request.budget)
            if isinstance(experiment.model, Tuning)
        }
        sets = ("essays", "pool", "unseen", "araucaria", "for_tool", "test")
        return {
            "documents": {name: len(getattr(dataset, name)) for name in sets},
            "propositions": sum(len(essay.propositions) for essay in dataset.essays),
            "drawn": dataset.drawn,
            "seed": self._seed,
            "counts": counts_of(dataset),
            "encoder": self._encoder,
            "word_vectors": self._word_vectors.value.description,
            "rst": dataset.has_rst,
            "system": asdict(self._system(systems.ALL_FEATURES)),
            "tunings": tunings,
            "shipped": self._shipped,
            "shipped_version": shipped_manifest()["version"],
        }

    def of(self, experiment: Experiment) -> Iterator[Unit]:
        for setup in experiment.setups():
            if setup.also_tested_on == "unseen" and not self._dataset.unseen:
                setup = replace(setup, also_tested_on=None)
            names = [*setup.corpora, *filter(None, [setup.also_tested_on])]
            data = {n: self._data[experiment.essays if n == "essays" else n] for n in names}
            unit = self._unit(experiment, setup, data)
            if "essays" in setup.grains and "araucaria" in setup.corpora:
                unit = replace(unit, settings={**unit.settings, "revision": _MAPS_REVISION})
            for fold in range(experiment.runs):
                name = f"{experiment.name}/{'+'.join(setup.grains) or 'across'}/fold-{fold}"
                settings = {**unit.settings, "setup": asdict(setup), "fold": fold}
                yield replace(unit, name=name, settings=settings, rank=experiment.rank)

    def test_essays(self) -> Iterator[Unit]:
        """Speeds are units of their own, so that they can be run on an idle machine."""
        corpus = self._dataset.test
        test = {"test": corpus_data(corpus)}
        timed = {"test": corpus_data(dict(list(corpus.items())[:_TIMED_ESSAYS]))}
        timing = {"least_seconds": 0 if self._smoke else 5}

        def speed(name: str, settings: Json, cost: float, *needs: Unit) -> Unit:
            settings = settings | timing
            return Unit(
                f"speed/{name}", comparison.time_system, settings, timed, needs, cost=cost, rank=9
            )

        for system in ("majority", "heuristic", "shipped"):
            of_model = {"hash": self._shipped} if system == "shipped" else {}
            name, settings = "-".join([system, *of_model.values()]), {"system": system} | of_model
            cost = len(corpus) * (0.3 if of_model else 0.02)
            yield Unit(f"test/{name}", comparison.score_system, settings, test, cost=cost, rank=1)
            yield speed(name, settings, 2 * timing["least_seconds"])

        needs = tuple(self._vectors[name] for name in ("essays", "others", "test"))
        data = test | {"train": self._data["for_tool"]}
        pairs = 4 * sum(len(essay.links) for essay in self._dataset.for_tool)
        tools = {"tool": systems.ALL_FEATURES.without_rst(), "tool-local": systems.NO_FULL_TEXT}
        for name, network in tools.items():
            network = self._system(network)
            runs = {"smoke": 1, "reduced": 3 if name == "tool" else 1, "thesis": 3}
            units = [
                Unit(
                    f"test/{name}/fold-{fold}",
                    comparison.train_and_score_tool,
                    {"model": asdict(network), "encoder": self._encoder, "fold": fold},
                    data,
                    needs,
                    after=(self._tagged,),
                    cost=self._training_cost(network, pairs) + len(corpus) * 0.3,
                    rank=3,
                )
                for fold in range(runs[self._request.budget])
            ]
            yield from units
            texts = 45 * len(timed["test"].value)
            cost = texts * _TO_EMBED_A_TEXT.get(self._encoder, _BERT_EMBEDS)
            yield speed(name, {"system": "tool"}, cost, units[0])

    def _unit(self, experiment: Experiment, setup: Setup, data: dict[str, Data]) -> Unit:
        model = experiment.model
        if isinstance(model, str):
            return Unit("baseline", work.score_baseline, {"model": model}, data, cost=0.3)
        key = replace(setup, grains=()), experiment.essays
        if key not in self._sizes:
            self._sizes[key] = len(setup.examples({n: part.value for n, part in data.items()}))
        size = self._sizes[key] * (1 - 1 / setup.folds) ** len(setup.grains)
        if isinstance(model, Tuning):
            tuning = self._tuning(model)
            cost = size * tuning.epochs * _TO_TUNE_ON_A_PAIR.get(tuning.encoder, _BERT_TUNES)
            settings: dict[str, Json] = {"model": asdict(tuning)} | self._files
            if experiment.whole_sentences:
                settings["whole_sentences"] = True
            return Unit("tuning", work.fine_tune_encoder, settings, data, cost=cost)
        system = self._system(model)
        vectors = ["cased" if experiment.cased else "essays"]
        vectors += ["others"] * (experiment.essays != "essays")
        vectors += ["araucaria"] * ("araucaria" in data)
        if system.reads == "words":
            vectors, data = [], data | {"word_vectors": self._word_vectors}
        return Unit(
            "network",
            work.train_and_score,
            {"model": asdict(system)},
            data,
            needs=tuple(self._vectors[name] for name in vectors),
            after=(self._tagged,),
            cost=self._training_cost(system, size),
        )

    def _system(self, system: System) -> System:
        system = replace(for_budget(system, self._request.budget), tagger=self._tagger)
        return system if self._dataset.has_rst else system.without_rst()

    def _tuning(self, tuning: Tuning) -> Tuning:
        return replace(tuning, encoder=self._request.encoder or tuning.encoder)

    def _training_cost(self, system: System, examples: float) -> float:
        epochs = min(system.most_epochs, system.patience + (7 if system.recurrent else 25))
        streams = (1 + system.sentences) * (3 if system.recurrent else 1)
        if system.batch_size > examples:  # Each proposition is then read once an epoch.
            examples /= 2
        return examples * epochs * streams * _TO_TRAIN_ON_AN_EXAMPLE

    def _embedding(
        self, name: str, texts: Sequence[str], encoder: str | None = None, *, tokens: bool = False
    ) -> Unit:
        encoder = encoder or self._encoder
        return Unit(
            f"vectors/{name}",
            work.embed,
            {"encoder": encoder, "tokens": tokens} | self._files,
            {"texts": Data.of(texts)},
            cost=len(texts) * _TO_EMBED_A_TEXT.get(encoder, _BERT_EMBEDS),
            rank=8,  # It runs when a unit needs it.
        )

    @cached_property
    def _shipped(self) -> str:
        return comparison.shipped_hash()

    @cached_property
    def _word_vectors(self) -> Data:
        words = {word for text in texts_of(self._dataset.essays) for word in tokens_of(text)}
        return word_vectors(self._request.word_vectors, self._request.budget, words)

"""The data that a recipe names, read and checked before any training starts."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from arguscope.corpora.essays import Corpus, read_corpus, read_ids, read_prompts
from arguscope.corpora.microtexts import microtext_split, read_microtexts
from arguscope.corpora.persuade import PupilEssay, persuade_split, read_persuade
from arguscope.document import Analysis, Essay
from arguscope.errors import InputError
from arguscope.training.examples import Example, examples_of
from arguscope.training.other_schemes import has_real_paragraphs
from arguscope.training.projection import Reading
from arguscope.training.readings import fingerprint, load_readings
from arguscope.training.recipe import Recipe
from arguscope.training.written import read_written

DEVELOPMENT_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class Material:
    essays: dict[str, list[Example]]
    development: Corpus
    prompts: dict[str, str]
    pupils: list[PupilEssay]
    microtexts: list[Analysis]
    written: list[Example]
    readings: dict[str, Reading] | None = None

    def can_teach(self, essay: Essay) -> bool:
        """Saved readings may cover only a part of a corpus."""
        return self.readings is None or fingerprint(essay) in self.readings

    @property
    def has_sufficiency(self) -> bool:
        return any(e.enough is not None for essay in self.essays.values() for e in essay)

    def summary(self, credit: dict[str, str]) -> list[dict[str, Any]]:
        """For the manifest: each source's size and hash, and none of its text."""
        sources: dict[str, list[Any]] = {
            "brat": list(self.essays.values()),
            "prompts": [self.prompts[name] for name in self.essays if name in self.prompts],
            "persuade": self.pupils,
            "microtexts": [(m.essay.text, m.components, m.relations) for m in self.microtexts],
            "paragraphs": self.written,
            "readings": list((self.readings or {}).items()),
        }
        return [
            {
                "source": name,
                "credit": credit.get(name),
                "texts": len(texts),
                "sha256": hashlib.sha256(repr(texts).encode()).hexdigest(),
            }
            for name, texts in sources.items()
            if texts
        ]


def read_material(recipe: Recipe, data: Path) -> Material:
    sources = recipe.data
    _check_stages_have_sources(recipe)
    training, development = read_essays(recipe, data)
    if not any(gold.components for gold in training.values()):
        raise InputError(
            f"No training essay in {data / sources.brat} has a component. "
            "Mark them as MajorClaim, Claim and Premise."
        )
    pupils, microtexts = [], []
    if sources.persuade:
        pupils = persuade_split(read_persuade(data / sources.persuade))["train"]
        pupils = list(filter(has_real_paragraphs, pupils))
        if not pupils:
            raise InputError(
                f"{data / sources.persuade} leaves no essay to train on, once those for "
                "development and testing are set aside. Give the whole PERSUADE file."
            )
    if sources.microtexts:
        microtexts = [
            *microtext_split(read_microtexts(data / sources.microtexts))["train"].values()
        ]
    material = Material(
        {name: examples_of(gold) for name, gold in training.items()},
        development,
        read_prompts(data / sources.prompts) if sources.prompts else {},
        pupils,
        microtexts,
        read_written(sources.paragraphs) if sources.paragraphs else [],
        load_readings(sources.readings) if sources.readings else None,
    )
    taught = [pupil.essay for pupil in pupils] + [text.essay for text in microtexts]
    if taught and not any(map(material.can_teach, taught)):
        raise InputError(
            f"{sources.readings} holds readings of none of these texts. "
            "Make it again with recipes/teach.py, or leave `readings` out of the recipe."
        )
    return material


def read_essays(recipe: Recipe, data: Path) -> tuple[Corpus, Corpus]:
    sources = recipe.data
    train_ids = read_ids(data / sources.train_ids, "train") if sources.train_ids else None
    dev_ids = read_ids(data / sources.dev_ids, "dev") if sources.dev_ids else []
    if shared := set(train_ids or ()) & set(dev_ids):
        raise InputError(
            f"{min(shared)} is both a training and a development essay. Remove it from one list."
        )
    corpus = read_corpus(
        data / sources.brat,
        None if train_ids is None else train_ids + dev_ids,
        data / sources.sufficiency if sources.sufficiency else None,
    )
    if missing := set(dev_ids) - corpus.keys():
        raise InputError(f"{data / sources.brat} has no {min(missing)}.ann. Correct --dev-ids.")
    if not dev_ids:
        dev_ids = Random(recipe.seed).sample(sorted(corpus), round(DEVELOPMENT_SHARE * len(corpus)))
    development = {name: corpus.pop(name) for name in dev_ids}
    return corpus, development


def _check_stages_have_sources(recipe: Recipe) -> None:
    for number, stage in enumerate(recipe.stages, 1):
        for amount, source in (
            (stage.needs_persuade, "persuade"),
            (stage.microtexts, "microtexts"),
            (stage.written_paragraphs, "paragraphs"),
        ):
            if amount and getattr(recipe.data, source) is None:
                raise InputError(f"Stage {number} uses {source}. Give its path under [data].")
    if recipe.stages[0].needs_teacher and recipe.data.readings is None:
        raise InputError(
            "The first stage cannot use PERSUADE or the microtexts, as the model of the stage "
            "before labels them. Add a second stage for them, or name saved `readings`."
        )

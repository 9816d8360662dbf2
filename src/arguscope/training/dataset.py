"""The data that a recipe names, read and checked before any training starts."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from pydantic import TypeAdapter, ValidationError

from arguscope.corpora.essays import Corpus, read_corpus, read_ids, read_prompts
from arguscope.corpora.gold import needs_label_map
from arguscope.corpora.microtexts import central_claim, microtext_split, read_microtexts
from arguscope.corpora.persuade import persuade_split, read_persuade
from arguscope.corpora.reviewed import CorpusEssay, read_corpus_essays
from arguscope.corpora.reviews import Review, read_reviews
from arguscope.corpora.tables import read_json_lines, read_side_file
from arguscope.document import Analysis, Essay, Span
from arguscope.errors import InputError
from arguscope.formats.record import from_record
from arguscope.model import labels
from arguscope.model.inputs import run_numbers
from arguscope.readers.verbatim import verbatim_essay
from arguscope.training import written
from arguscope.training.examples import Example
from arguscope.training.labelling import with_elements, with_graph, with_review
from arguscope.training.recipe import Recipe
from arguscope.training.sampling import Pools
from arguscope.training.saved_structure import Saved, load_structures, with_saved_structure
from arguscope.training.written_graphs import read_graphs

DEVELOPMENT_SHARE = 0.1
# Fewer far links than this are stray ones, or rebuttals, which are linked anyway.
MIN_FAR_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class Dataset:
    """`development` and `reviewed_development` are for calibration and scores, not learning."""

    pools: Pools
    development: Corpus
    reviewed_development: list[tuple[Essay, Review]]

    def teaches(self, judgement: int) -> bool:
        examples = (example for pool in self.pools.values() for example in pool)
        return any(np.isfinite(example.judgements[:, judgement]).any() for example in examples)

    def teaches_far_links(self) -> bool:
        """Whether its annotation scheme lets a link leave its passage and its paragraph."""
        far = [is_far for example in self.pools["annotated"] for is_far in _far_links(example)]
        return sum(far) > MIN_FAR_SHARE * len(far)

    def summary(self, credit: dict[str, str]) -> list[dict[str, Any]]:
        """For the manifest: each source's size and hash, and none of its text."""
        return [
            {"source": name, "credit": credit.get(name), "texts": len(pool), "sha256": _hash(pool)}
            for name, pool in self.pools.items()
            if pool
        ]


def read_dataset(recipe: Recipe, data: Path) -> Dataset:
    sources = recipe.data
    _check_stages_have_sources(recipe)
    training, development = read_essays(recipe, data)
    if not any(gold.components and _has_words(gold) for gold in training.values()):
        raise InputError(
            f"No training essay in {data / sources.brat} has a component. "
            "Mark them as MajorClaim, Claim and Premise."
        )
    saved = load_structures(sources.readings) if sources.readings else {}
    prompts = read_prompts(data / sources.prompts) if sources.prompts else {}
    topics = _read_topics(sources.topics) if sources.topics else {}
    paths = [data / path for path in sources.reviews] + [*filter(None, [sources.own_reviews])]
    reviews = {review.id: review for review in read_reviews(paths)}
    essays = _other_essays(recipe, data)

    def annotated(name: str, gold: Analysis) -> Example:
        prompt = gold.essay.prompt or prompts.get(name)
        example = Example.unlabelled(gold.essay, [prompt] if prompt else [])
        if name in reviews and name in essays and essays[name].split == "train":
            example = with_review(example, reviews[name])
        return with_graph(example, gold)

    def pupil(given: CorpusEssay) -> Example:
        essay = verbatim_essay(given.text)
        example = Example.unlabelled(essay, topics.get(given.topic, ()))
        if given.elements:
            example = with_elements(example, given.elements)
        if given.id in reviews:
            example = with_review(example, reviews[given.id])
        return with_saved_structure(example, essay, saved)

    pupils = [e for e in essays.values() if e.split == "train" and e.corpus != "forum"]
    # Rare topics tend to come first, so a stage that takes only some essays still sees every topic.
    sizes, random = Counter(essay.topic for essay in pupils), Random(recipe.seed)
    pupils.sort(key=lambda essay: random.random() * sizes[essay.topic])
    pools: Pools = {
        "annotated": [annotated(name, gold) for name, gold in training.items() if _has_words(gold)],
        "reviewed": [pupil(essay) for essay in pupils if essay.id in reviews],
        "persuade": [pupil(e) for e in pupils if e.id not in reviews and sources.persuade],
        "microtexts": _microtexts(data / sources.microtexts, saved) if sources.microtexts else [],
        "written_paragraphs": written.read_paragraphs(sources.paragraphs)
        if sources.paragraphs
        else [],
        "written_essays": written.read_essays(sources.essays) if sources.essays else [],
        "written_graphs": read_graphs(sources.graphs, reviews) if sources.graphs else [],
    }
    for source in ("written_essays", "written_paragraphs", "written_graphs"):
        random.shuffle(pools[source])
    held_out = [e for e in essays.values() if e.split == "dev" and e.id in reviews]
    return Dataset(pools, development, [(verbatim_essay(e.text), reviews[e.id]) for e in held_out])


def read_essays(recipe: Recipe, data: Path) -> tuple[Corpus, Corpus]:
    """The annotated essays for training, and those for development."""
    sources = recipe.data
    train_ids = read_ids(data / sources.train_ids, "train") if sources.train_ids else None
    dev_ids = read_ids(data / sources.dev_ids, "dev") if sources.dev_ids else []
    if shared := set(train_ids or ()) & set(dev_ids):
        raise InputError(
            f"{min(shared)} is both a training and a development essay. Remove it from one list."
        )
    place, ids = data / sources.brat, None if train_ids is None else train_ids + dev_ids
    if place.suffix == ".jsonl" and not (sources.label_map or needs_label_map(place)):
        if ids or sources.sufficiency:
            raise InputError(f"{place} holds records, which take no ids and no table of labels.")
        corpus = _read_records(place)
    else:
        table, label_map = (
            path and data / path for path in (sources.sufficiency, sources.label_map)
        )
        corpus = read_corpus(place, ids, table, label_map=label_map)
    if missing := set(dev_ids) - corpus.keys():
        raise InputError(f"{place} has no essay {min(missing)}. Correct the development ids.")
    if not dev_ids:
        dev_ids = Random(recipe.seed).sample(sorted(corpus), round(DEVELOPMENT_SHARE * len(corpus)))
    development = {name: corpus.pop(name) for name in dev_ids}
    if recipe.train_on_dev:
        return corpus | development, {}
    return corpus, development


def _read_records(path: Path) -> Corpus:
    """Corrected records, as the teacher's page exports them. A model's verdict is no label."""
    results = read_json_lines(path, from_record, "the fields of a record")
    return {
        f"line {number}": replace(result, arguments=()) if result.model else result
        for number, result in enumerate(results, 1)
        if isinstance(result, Analysis)
    }


def _far_links(example: Example) -> Iterator[bool]:
    if (structure := example.structure) is not None:
        sentence = np.searchsorted(example.body.sentences[:, 0], structure.spans[:, 0], "right") - 1
        groups = [run_numbers(opens)[sentence] for opens in (example.opens, example.body.breaks)]
        for source, neighbour in np.argwhere(structure.heads == 1):
            if (target := source + neighbour - labels.MAX_LINK_DISTANCE) != source:
                yield all(group[source] != group[target] for group in groups)


def _has_words(gold: Analysis) -> bool:
    return any(map(str.isalnum, "".join(map(gold.essay.quote, gold.essay.paragraphs))))


def _read_topics(path: Path) -> dict[str | None, list[str]]:
    try:
        return TypeAdapter(dict[str | None, list[str]]).validate_json(read_side_file(path))
    except ValidationError:
        raise InputError(f"{path} cannot be used. Map each topic to a list of prompts.") from None


def _other_essays(recipe: Recipe, data: Path) -> dict[str, CorpusEssay]:
    sources = recipe.data
    if sources.reviews or sources.own_reviews:
        return read_corpus_essays(data)
    if sources.persuade is None:
        return {}
    if not (pupils := persuade_split(read_persuade(data / sources.persuade))["train"]):
        raise InputError(
            f"{data / sources.persuade} leaves no essay to train on, once those for "
            "development and testing are set aside. Give the whole PERSUADE file."
        )
    return {
        p.id: CorpusEssay(p.id, "persuade", "train", p.essay.text, None, p.elements) for p in pupils
    }


def _microtexts(folder: Path, saved: Saved) -> list[Example]:
    """Their units hold connectives, so they teach the thesis and the sides, and no boundaries."""
    examples = []
    for text in microtext_split(read_microtexts(folder))["train"].values():
        graph = with_graph(Example.unlabelled(text.essay), replace(text, arguments=()))
        graph.roles[:, labels.THESIS] = thesis = graph.covered(central_claim(text).span)
        graph.roles[:, labels.THESIS] /= thesis.sum()
        whole = graph.covered(Span(0, len(text.essay.text)))
        graph.roles[:, labels.IN_PASSAGE] = whole
        examples.append(with_saved_structure(replace(graph, structure=None), text.essay, saved))
    return examples


def _hash(examples: Sequence[Example]) -> str:
    digest = hashlib.sha256()
    for example in examples:
        words = [example.title, example.prompts, example.body.text]
        digest.update(json.dumps(words).encode())
        arrays: list[Any] = [example.roles, example.judgements, example.marks]
        arrays += [example.sides, example.elements]
        if structure := example.structure:
            arrays += [structure.spans, structure.types, structure.heads]
        for array in arrays:
            digest.update(np.nan_to_num(array, nan=-1).astype("<f4").tobytes())
    return digest.hexdigest()


def _check_stages_have_sources(recipe: Recipe) -> None:
    sources = recipe.data
    for number, stage in enumerate(recipe.stages, 1):
        for amount, source, given in (
            (stage.persuade_essays or stage.persuade_objections, "persuade", sources.persuade),
            (stage.microtexts, "microtexts", sources.microtexts),
            (stage.written_paragraphs, "paragraphs", sources.paragraphs),
            (stage.written_essays, "essays", sources.essays),
            (stage.written_graphs, "graphs", sources.graphs),
            (stage.reviewed_essays, "reviews", sources.reviews or sources.own_reviews),
        ):
            if amount and not given:
                raise InputError(f"Stage {number} uses {source}. Give its path under [data].")

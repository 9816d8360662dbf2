"""The units of the whole study."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from statistics import fmean

from arguscope.studies.gurcke_2021 import budgets, systems
from arguscope.studies.gurcke_2021.data import counts, read_paragraphs, sub
from arguscope.studies.gurcke_2021.folds import Fold, grouped_folds, published_folds
from arguscope.studies.gurcke_2021.generation import plan as generation
from arguscope.studies.gurcke_2021.inputs import VIEWS, needs_conclusions
from arguscope.studies.gurcke_2021.removed import group_of
from arguscope.studies.gurcke_2021.rows import HEADLINE, ROWS, Row
from arguscope.studies.harness.encoders import BERT_BASE, folder_key
from arguscope.studies.harness.units import Data, Json, Plan, Request, Unit
from arguscope.studies.harness.word_vectors import word_vectors

# Raise it when a change to the code alters what the classifiers' units compute.
REVISION = 1


def plan(request: Request) -> Plan:
    full = read_paragraphs(request.data)
    folds = {
        "full": published_folds(request.data, full),
        "sub": published_folds(request.data, sub(full)),
        "grouped": grouped_folds(full),
    }
    settings = budgets.SETTINGS[request.budget]
    if request.encoder:
        tuning = replace(settings.tuning, encoder=request.encoder)
        settings = replace(settings, tuning=tuning, encoder_files=folder_key(request.encoder))
    texts = (text for p in full for text in (p.text, p.claim, *p.premises))
    vocabulary = {word for text in texts for word in systems.words(text)}
    vectors = word_vectors(request.word_vectors, request.budget, vocabulary)
    generated = generation.plan(request, folds["sub"])

    data = {name: [Data.of(fold) for fold in its_folds] for name, its_folds in folds.items()}
    units = [
        unit
        for row in ROWS
        for fold in data[row.folds]
        for unit in _units(row, fold, settings, vectors, generated.out_of_fold)
    ]
    groups: dict[str, list[str]] = {}
    for paragraph in sub(full):
        groups.setdefault(group_of(paragraph), []).append(paragraph.id)
    facts = {
        "counts": counts(full),
        "shared_essays": {
            name: fmean(map(Fold.shared_essays, folds[name])) for name in ("full", "grouped")
        },
        "removed": {group: " ".join(ids) for group, ids in groups.items()},
        "settings": asdict(settings),
        "word_vectors": vectors.value.description,
        "generation": generated.facts,
    }
    return Plan([*units, *generated.units], facts)


def _units(
    row: Row, fold: Data, settings: budgets.Settings, vectors: Data, generators: Sequence[Unit]
) -> Iterator[Unit]:
    number = fold.value.number
    name, data = f"{row.name}/fold-{number}", {"fold": fold}
    common: dict[str, Json] = {"revision": REVISION, "view": row.view}
    # The claim stands in for the conclusion that is yet to be generated.
    words = sum(len(str(VIEWS[row.view](p, p.claim)).split()) for p in fold.value.train)
    if row.system in ("majority", "length"):
        work = systems.majority if row.system == "majority" else systems.length
        yield Unit(name, work, common, data, rank=row.rank)
        return
    if row.system == "cnn":
        own = common | {"shape": settings.cnn, "seed": number}
        cost = words * settings.cnn["epochs"] * budgets.CNN_SECONDS_A_WORD
        yield Unit(name, systems.cnn, own, data | {"vectors": vectors}, cost=cost, rank=row.rank)
        return
    tuning, space, files = settings.tuning, settings.space, settings.encoder_files
    if row.system == "check":
        if settings.check is None or number >= budgets.CHECK_FOLDS:
            return
        tuning, space, files = settings.check, None, None
    speed = budgets.SECONDS_A_WORD.get(tuning.encoder, budgets.SECONDS_A_WORD[BERT_BASE])
    own = common | {"tuning": asdict(replace(tuning, seed=number)), "space": space, "files": files}
    trials: list[Unit] = []
    for trial in range(settings.headline_trials if row.name == HEADLINE else settings.trials):
        trials.append(
            Unit(
                f"{name}/trial-{trial}",
                systems.encoder,
                own,
                data,
                needs=tuple(generators) if needs_conclusions(row.view) else (),
                after=tuple(trials),
                cost=words * tuning.epochs * speed,
                rank=row.rank,
            )
        )
    yield from trials

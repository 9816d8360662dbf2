"""The classifiers' units of work. Each learns from a fold, and saves its scores and mistakes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from arguscope.studies.gurcke_2021.folds import Fold
from arguscope.studies.gurcke_2021.inputs import needs_conclusions, out_of_fold, shown
from arguscope.studies.harness.scores import class_scores
from arguscope.studies.harness.search import suggest
from arguscope.studies.harness.tuning import Example, Tuning
from arguscope.studies.harness.units import Json, Outcome, Task

CLASSES = ("insufficient", "sufficient")


def words(text: object) -> list[str]:
    return re.findall(r"\w+|[^\w\s]", str(text).lower())


def majority(task: Task) -> Outcome:
    train, _, test = _examples(task)
    commonest = int(2 * sum(label for _, label in train) >= len(train))
    return _outcome(task, [commonest] * len(test))


def length(task: Task) -> Outcome:
    """The number of words, and its sufficient side, that give the best macro F1 in training."""
    train, _, test = _examples(task)
    lengths = np.array([len(words(text)) for text, _ in train])
    gold = np.array([label for _, label in train], bool)
    rules = [(int(bound), long) for bound in np.unique(lengths) for long in (True, False)]
    said = np.array([(lengths >= bound) == long for bound, long in rules])
    f1_sums = sum(
        2 * (its & own).sum(1) / np.maximum(its.sum(1) + own.sum(), 1)
        for its, own in ((said, gold), (~said, ~gold))
    )
    bound, long = rules[int(np.argmax(f1_sums))]
    predicted = [int((len(words(text)) >= bound) == long) for text, _ in test]
    return _outcome(task, predicted, words=bound, long_is_sufficient=long)


def cnn(task: Task) -> Outcome:
    from arguscope.studies.gurcke_2021.cnn import Shape, train_and_predict

    train, dev, test = ([(words(t), label) for t, label in part] for part in _examples(task))
    predicted, dev_scores = train_and_predict(
        train,
        dev,
        [text for text, _ in test],
        task.data["vectors"],
        Shape(**task.settings["shape"]),
        task.settings["seed"],
    )
    return _outcome(task, predicted, dev=dev_scores)


def encoder(task: Task) -> Outcome:
    """One trial. If there is a `space` to search, Optuna picks its values from the earlier ones."""
    from arguscope.studies.harness.classifier import fine_tune

    tuning, values = Tuning(**task.settings["tuning"]), {}
    if space := task.settings["space"]:
        trials = [need.result for need in task.needed.values() if need.artifact is None]
        values = suggest(space, [(t["values"], max(t["dev"])) for t in trials], tuning.seed)
    train, dev, test = _examples(task)
    model = fine_tune(train, dev, len(CLASSES), replace(tuning, **values))
    predicted = model.predict([text for text, _ in test]).argmax(1).tolist()
    return _outcome(task, predicted, dev=model.dev_scores, values=values)


def _examples(task: Task) -> list[list[Example]]:
    fold: Fold = task.data["fold"]
    view = task.settings["view"]
    conclusions: Mapping[str, str] = {}
    if needs_conclusions(view):
        artifacts = [need.artifact for need in task.needed.values() if need.artifact is not None]
        conclusions = out_of_fold(artifacts, fold.train + fold.dev + fold.test)
    return [
        [(shown(view, paragraph, conclusions), int(paragraph.sufficient)) for paragraph in part]
        for part in (fold.train, fold.dev, fold.test)
    ]


def _outcome(task: Task, predicted: Sequence[int], **more: Json) -> Outcome:
    test = task.data["fold"].test
    gold = [int(paragraph.sufficient) for paragraph in test]
    wrong = [p.id for p, label, said in zip(test, gold, predicted, strict=True) if label != said]
    return Outcome({"scores": class_scores(gold, predicted, CLASSES), "wrong": wrong} | more)

"""Is what a writer is told true? Against reviews, and against published labels."""

from collections import defaultdict
from collections.abc import Iterable

from arguscope.corpora.data_folder import MissingDataError
from arguscope.corpora.opposing import read_opposing
from arguscope.corpora.reviewed import CorpusEssay
from arguscope.corpora.reviews import Review
from arguscope.document import Feedback
from arguscope.errors import InputError
from arguscope.evaluation.checks.evaluator import Evaluator
from arguscope.evaluation.measures import precision, recall
from arguscope.evaluation.reviews import (
    EssayCases,
    add_review_scores,
    add_verdict_accuracy,
    compare,
    first_three,
)
from arguscope.evaluation.scorecard import Scorecard

# Bands of ELLIPSE's score for English, which runs from 1 to 5 in halves.
ENGLISH_BANDS = {"low": (1.0, 2.5), "middle": (3.0, 3.0), "high": (3.5, 5.0)}


def on_persuade(evaluator: Evaluator) -> Scorecard:
    """Against the reviews of PERSUADE essays."""
    if not (essays := _compared(evaluator, "persuade")):
        raise _no_reviews(evaluator, "PERSUADE")
    card = _card(evaluator, "persuade", essays)
    add_review_scores(card, "persuade", essays)
    return card


def on_other_writers(evaluator: Evaluator) -> Scorecard:
    """Against the reviews of ELLIPSE's held-out topics and the forum essays, together and apart."""
    ellipse, forum = _compared(evaluator, "ellipse"), _compared(evaluator, "forum")
    if not ellipse + forum:
        raise _no_reviews(evaluator, "ELLIPSE or forum")
    scores = Scorecard()
    groups = {"other_writers": ellipse + forum, "ellipse": ellipse, "forum": forum}
    for group, essays in groups.items():
        if essays:
            add_review_scores(card := _card(evaluator, group, essays), group, essays)
            scores.update(card)
        else:
            scores.notes.append(f"other_writers includes no {group} essay: none has a review.")
    for band, (low, high) in ENGLISH_BANDS.items():
        if essays := [e for e in ellipse if low <= (e.essay.english or 0) <= high]:
            group = f"ellipse_{band}_english"
            add_verdict_accuracy(card := _card(evaluator, group, essays), group, essays)
            scores.update(card)
    return scores


def on_opposing(evaluator: Evaluator) -> Scorecard:
    """`no_opposing_view` against the essays that are labelled as having no opposing argument."""

    def told(items: Iterable[Feedback]) -> set[str]:
        return {item.kind for item in items} & {"no_opposing_view"}

    opposed = read_opposing(evaluator.data.find("opposing"))
    essays = [
        (set() if opposed[name] else {"no_opposing_view"}, predicted)
        for name, predicted in evaluator.predictions.items()
        if name in opposed
    ]
    given = [(wanted, told(predicted.feedback)) for wanted, predicted in essays]
    first = [(wanted, told(first_three(predicted))) for wanted, predicted in essays]
    card = evaluator.essay_card()
    for name, score in (
        ("precision", precision(given)),
        ("precision:first_three", precision(first)),
        ("recall", recall(given)),
    ):
        card.add(f"opposing_no_opposing_view_{name}", score, "essay", "opposing-labels")
    return card


def _compared(evaluator: Evaluator, corpus: str) -> list[EssayCases]:
    reviews: dict[str, list[Review]] = defaultdict(list)
    for review in evaluator.reviews:
        reviews[review.id].append(review)
    essays = [essay for essay in evaluator.corpus_essays(corpus) if essay.id in reviews]
    for essay in essays:
        _check_offsets(essay, reviews[essay.id])
    return [
        compare(essay, evaluator.as_shown(essay), reviews[essay.id])
        for essay in essays[: evaluator.limit]
    ]


def _check_offsets(essay: CorpusEssay, reviews: list[Review]) -> None:
    if (end := max(review.end for review in reviews)) > len(essay.text):
        raise InputError(
            f"A review of {essay.id} reaches offset {end}, but the essay has {len(essay.text)} "
            "characters. Give the text that was reviewed."
        )


def _card(evaluator: Evaluator, group: str, essays: list[EssayCases]) -> Scorecard:
    names = (compared.essay.id for compared in essays)
    return Scorecard.of(f"{group}-{evaluator.split}", names, evaluator.analyzer.model)


def _no_reviews(evaluator: Evaluator, corpus: str) -> MissingDataError:
    what = f"reviewed {corpus} essay in its {evaluator.split} split"
    return MissingDataError.of(evaluator.data.root, what)

"""A model, or predictions that were saved, against gold annotations."""

from collections.abc import Iterable, Mapping

from arguscope.analyzer import Analyzer
from arguscope.corpora.essays import Corpus
from arguscope.document import Analysis, ModelInfo
from arguscope.errors import InputError
from arguscope.evaluation.scorecard import Score, Scorecard
from arguscope.evaluation.structure import add_gold_span_scores, add_raw_text_scores
from arguscope.evaluation.sufficiency import add_sufficiency_scores


def score_model(analyzer: Analyzer, corpus: Corpus, *, split: str = "given") -> dict[str, Score]:
    """Every score: from raw text, on gold spans, and of sufficiency where it is labelled.

    `split` names the essays in the signatures. Each essay's baselines are fitted on the others.
    """
    scores: dict[str, Score] = {}
    for gold_spans in (False, True):
        predictions = predict(analyzer, corpus, gold_spans=gold_spans)
        scores |= score_predictions(corpus, predictions, gold_spans=gold_spans, split=split)
    return scores


def predict(analyzer: Analyzer, corpus: Corpus, *, gold_spans: bool = False) -> Corpus:
    predictions = {}
    for name, gold in corpus.items():
        spans = [component.span for component in gold.components] if gold_spans else None
        try:
            predictions[name] = analyzer.analyze_essay(gold.essay, spans=spans)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return predictions


def score_predictions(
    corpus: Corpus,
    predictions: Mapping[str, Analysis],
    *,
    gold_spans: bool = False,
    split: str = "given",
    fit_on: Iterable[Analysis] = (),
) -> dict[str, Score]:
    """The predictions' scores. An essay without one counts as one in which nothing was found."""
    pairs = [(gold, predictions.get(name, Analysis(gold.essay))) for name, gold in corpus.items()]
    card = Scorecard.of(split, corpus, _model_of(predicted for _, predicted in pairs))
    (add_gold_span_scores if gold_spans else add_raw_text_scores)(card, pairs)
    add_sufficiency_scores(card, pairs, fit_on, gold_spans=gold_spans)
    return card.scores


def _model_of(predictions: Iterable[Analysis]) -> ModelInfo | None:
    models = {predicted.model for predicted in predictions} - {None}
    return models.pop() if len(models) == 1 else None

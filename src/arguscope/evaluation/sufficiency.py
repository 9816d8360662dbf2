"""Local sufficiency against the labelled paragraphs."""

from collections.abc import Iterable

from arguscope.document import Analysis, Argument
from arguscope.evaluation.baselines import Lengths, by_length, by_majority, words_in_paragraph
from arguscope.evaluation.measures import CALIBRATION_BINS, calibration_error, macro_f1
from arguscope.evaluation.scorecard import Scorecard
from arguscope.evaluation.structure import Pairs


def argument_at(analysis: Analysis, paragraph: int) -> Argument | None:
    """The argument that overlaps a paragraph most, if any does."""
    span = analysis.essay.paragraphs[paragraph]
    overlapping = (argument for argument in analysis.arguments if argument.span.overlap(span))
    return max(overlapping, key=lambda argument: argument.span.overlap(span), default=None)


def shown_sufficiency(predicted: Analysis, paragraph: int) -> float | None:
    """The probability behind the verdict that people are shown for a paragraph."""
    argument = argument_at(predicted, paragraph)
    return argument.sufficiency if argument else None


def local_sufficiency(predicted: Analysis, paragraph: int) -> float | None:
    """The probability that a paragraph meets Stab and Gurevych's criterion.

    Predictions that were saved without that field have it as their `sufficiency`.
    """
    if all(argument.local_sufficiency is None for argument in predicted.arguments):
        return shown_sufficiency(predicted, paragraph)
    argument = argument_at(predicted, paragraph)
    return argument.local_sufficiency if argument else None


def is_judged(predicted: Analysis) -> bool:
    """Whether any argument has a probability to score."""
    return any((a.sufficiency, a.local_sufficiency) != (None, None) for a in predicted.arguments)


def labels(gold: Analysis) -> dict[int, bool]:
    """Whether each labelled paragraph is sufficient."""
    return {
        argument.paragraph: passes(argument.local_sufficiency)
        for argument in gold.arguments
        if argument.local_sufficiency is not None
    }


def passes(probability: float | None) -> bool:
    """Whether it is 0.5 or more. A paragraph in which no argument is found is insufficient."""
    return probability is not None and probability >= 0.5


def labelled_lengths(essays: Iterable[Analysis]) -> Lengths:
    return [
        [(label, words_in_paragraph(gold.essay, index)) for index, label in labels(gold).items()]
        for gold in essays
    ]


def add_sufficiency_scores(
    card: Scorecard, essays: Pairs, fit_on: Iterable[Analysis] = (), *, gold_spans: bool = False
) -> None:
    """Add the scores of labelled paragraphs, if any. The baselines are fitted on `fit_on`."""
    essays = [(gold, predicted) for gold, predicted in essays if labels(gold)]
    if not essays:
        return
    name = "sufficiency_on_gold_spans" if gold_spans else "sufficiency"
    judged = [
        [(label, local_sufficiency(predicted, index)) for index, label in labels(gold).items()]
        for gold, predicted in essays
    ]
    verdicts = [[(label, passes(p)) for label, p in cases] for cases in judged]
    card.add(name, macro_f1(verdicts), "paragraph", "at-0.5")

    lengths, others = labelled_lengths(gold for gold, _ in essays), labelled_lengths(fit_on)
    fitted = "fitted-on-other-essays" if any(others) else "leave-one-essay-out"
    if any(others) or len(essays) > 1:
        card.add(f"{name}:length", macro_f1(by_length(lengths, others)), "paragraph", fitted)
        card.add(f"{name}:majority", macro_f1(by_majority(lengths, others)), "paragraph", fitted)

    error = calibration_error([[(y, p) for y, p in cases if p is not None] for cases in judged])
    card.add(f"{name}_ece", error, "paragraph", f"{CALIBRATION_BINS}-bins")

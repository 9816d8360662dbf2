"""The checks by name, and how a list of them is run."""

from collections.abc import Callable, Sequence

from arguscope.corpora.data_folder import MissingDataError
from arguscope.evaluation.checks import altered, assignments, feedback, layout, other_writers
from arguscope.evaluation.checks.evaluator import Evaluator
from arguscope.evaluation.scorecard import Scorecard
from arguscope.evaluation.structure import add_raw_text_scores
from arguscope.evaluation.sufficiency import add_sufficiency_scores


def _structure(evaluator: Evaluator) -> Scorecard:
    card = evaluator.essay_card()
    add_raw_text_scores(card, evaluator.essay_pairs)
    return card


def _sufficiency(evaluator: Evaluator) -> Scorecard:
    card = evaluator.sufficiency_card()
    add_sufficiency_scores(card, evaluator.essay_pairs, evaluator.training_essays)
    return card


BEHAVIOUR: dict[str, Callable[[Evaluator], Scorecard]] = {
    "structure": _structure,
    "sufficiency": _sufficiency,
    "thesis": other_writers.thesis,
    "counter-argument": other_writers.counter_argument,
    "evidence": other_writers.evidence,
    "microtexts": other_writers.microtexts,
    "swapped-claim": altered.swapped_claim,
    "changed-claim": altered.changed_claim,
    "contrast": other_writers.contrast,
    "repeated-premises": altered.repeated_premises,
    "typing-errors": altered.typing_errors,
    "layout": layout.layout,
    "off-question": assignments.off_question,
    "feedback-opposing": feedback.on_opposing,
}
FEEDBACK: dict[str, Callable[[Evaluator], Scorecard]] = {
    "feedback-persuade": feedback.on_persuade,
    "feedback-essays": feedback.on_other_writers,
}
CHECKS = BEHAVIOUR | FEEDBACK


def run_checks(
    evaluator: Evaluator, names: Sequence[str], progress: Callable[[str], None] = lambda _: None
) -> Scorecard:
    """The scores of the named checks. One that lacks its corpus leaves a note instead."""
    card = Scorecard()
    for number, name in enumerate(names, 1):
        progress(f"check {number} of {len(names)}: {name}")
        try:
            card.update(CHECKS[name](evaluator))
        except MissingDataError as error:
            card.notes.append(f"{name} was not run: {error.lack}")
    if refused := evaluator.refused:
        card.notes.append(
            f"Essays that were refused count as empty: {len(refused)}, such as {refused[0]}."
        )
    return card

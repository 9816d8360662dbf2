"""Does a verdict move when the argument changes, and only then?

One paragraph is altered at a time, and the model reads the whole essay around it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from arguscope.document import Analysis, Essay, Span, Verdict
from arguscope.evaluation.baselines import LengthRule, words_in_paragraph
from arguscope.evaluation.checks import alterations
from arguscope.evaluation.checks.alterations import MarkedParagraph
from arguscope.evaluation.checks.evaluator import Evaluator
from arguscope.evaluation.measures import share
from arguscope.evaluation.scorecard import Scorecard
from arguscope.evaluation.sufficiency import (
    argument_at,
    labelled_lengths,
    labels,
    local_sufficiency,
    passes,
    shown_sufficiency,
)


@dataclass(frozen=True, slots=True)
class _Case:
    """A labelled paragraph. Its seed does not depend on what else is being checked."""

    essay: str
    title: str | None
    index: int
    paragraph: MarkedParagraph

    @property
    def seed(self) -> str:
        return f"{self.essay} {self.index}"


@dataclass(frozen=True, slots=True)
class _Change:
    """An essay's analyses before and after a change to one paragraph."""

    paragraph: int
    before: Analysis
    after: Analysis


# None where the paragraph does not lend itself to the change.
_Alteration = Callable[[_Case], MarkedParagraph | None]
# Whether a paragraph passes; None where it is not judged.
_Judge = Callable[[Analysis, int], bool | None]


def swapped_claim(evaluator: Evaluator) -> Scorecard:
    """Sufficient paragraphs fall below 0.5 when given the claim of another paragraph."""
    card = evaluator.sufficiency_card()
    donors = [
        case
        for name, gold in evaluator.all_essays.items()
        for case in _cases(name, gold)
        if case.paragraph.claim_text
    ]

    def swapped(case: _Case, own_essay: bool) -> MarkedParagraph | None:
        old = case.paragraph.claim_text
        # The corpus holds some essays twice, so another essay must also have another title.
        claims = [
            donor.paragraph.claim_text
            for donor in donors
            if (donor.essay == case.essay) == own_essay
            and (own_essay or not case.title or donor.title != case.title)
            and donor.paragraph.claim_text.casefold() != old.casefold()
        ]
        if not old or not claims:
            return None
        return alterations.swap_claim(case.paragraph, Random(case.seed).choice(claims))

    _add(
        card, evaluator, "claim_of_other_essay", partial(swapped, own_essay=False), sufficient=True
    )
    _add(card, evaluator, "claim_of_own_essay", partial(swapped, own_essay=True), sufficient=True)
    return card


def changed_claim(evaluator: Evaluator) -> Scorecard:
    """Sufficient paragraphs fall below 0.5 when their claim is negated or overgeneralised."""

    def negated(case: _Case) -> MarkedParagraph | None:
        return alterations.negate_claim(case.paragraph) if case.paragraph.claim_text else None

    def overgeneralised(case: _Case) -> MarkedParagraph | None:
        if not case.paragraph.claim_text:
            return None
        return alterations.overgeneralise_claim(case.paragraph, case.seed)

    card = evaluator.sufficiency_card()
    _add(card, evaluator, "negated_claim", negated, sufficient=True)
    _add(card, evaluator, "overgeneralised_claim", overgeneralised, sufficient=True)
    return card


def repeated_premises(evaluator: Evaluator) -> Scorecard:
    """Insufficient paragraphs stay below 0.5 when their premises are repeated."""

    def repeated(case: _Case) -> MarkedParagraph | None:
        return alterations.repeat_premises(case.paragraph) if case.paragraph.premises else None

    card = evaluator.sufficiency_card()
    _add(card, evaluator, "repeated_premises", repeated, sufficient=False)
    raw = _changes(evaluator, repeated, sufficient=False, gold_spans=False)
    failing = _failing(raw, _by_sufficiency, {False})
    card.add("repeated_premises:raw_text", share(failing), "paragraph", "raw-text")
    return card


def typing_errors(evaluator: Evaluator) -> Scorecard:
    """From raw text, a verdict is the same with a typing error in 3% of the words."""
    card = evaluator.sufficiency_card()
    changes = []
    for name, gold in evaluator.essays.items():
        mistyped = {c.index: alterations.mistype(c.paragraph, c.seed) for c in _cases(name, gold)}
        after = evaluator.analyzer.analyze_essay(_altered(gold, mistyped)[0])
        changes.append([_Change(at, evaluator.predictions[name], after) for at in mistyped])
    for variant, judge, match in (
        ("", _verdict, "same-verdict"),
        (":same_side_of_0.5", _by_sufficiency, "at-0.5"),
        (":local_sufficiency", _by_local_sufficiency, "at-0.5"),
    ):
        same = [
            [
                before == judge(change.after, change.paragraph)
                for change in essay
                if (before := judge(change.before, change.paragraph)) is not None
            ]
            for essay in changes
        ]
        card.add(f"typing_errors{variant}", share(same), "paragraph", match)
    return card


def _add(
    card: Scorecard, evaluator: Evaluator, name: str, alter: _Alteration, *, sufficient: bool
) -> None:
    """The share that fails once altered, of those that were judged rightly before."""
    changes = _changes(evaluator, alter, sufficient=sufficient, gold_spans=True)
    variants: dict[str, tuple[_Judge, set[bool]]] = {
        "": (_by_sufficiency, {sufficient}),
        ":verdict": (_by_verdict, {sufficient}),
        ":local_sufficiency": (_by_local_sufficiency, {sufficient}),
        ":all_labelled": (_by_sufficiency, {True, False}),
    }
    if any(lengths := labelled_lengths(evaluator.training_essays)):
        variants[":length"] = partial(_by_length, LengthRule.fitted(lengths)), {sufficient}
    for variant, (judge, before) in variants.items():
        card.add(name + variant, share(_failing(changes, judge, before)), "paragraph", "gold-spans")


def _changes(
    evaluator: Evaluator, alter: _Alteration, *, sufficient: bool, gold_spans: bool
) -> list[list[_Change]]:
    """For each essay, the change to each of its paragraphs that has this label."""
    before = evaluator.predictions_on_gold_spans if gold_spans else evaluator.predictions
    changes: list[list[_Change]] = []
    for name, gold in evaluator.essays.items():
        changes.append([])
        for case in _cases(name, gold):
            if labels(gold)[case.index] == sufficient and (paragraph := alter(case)):
                essay, spans = _altered(gold, {case.index: paragraph})
                after = evaluator.analyzer.analyze_essay(essay, spans=spans if gold_spans else None)
                changes[-1].append(_Change(case.index, before[name], after))
    return changes


def _failing(
    changes: Sequence[Sequence[_Change]], judge: _Judge, before: set[bool]
) -> list[list[bool]]:
    """Whether each paragraph fails after its change, if it had one of these judgements before."""
    return [
        [not judge(c.after, c.paragraph) for c in essay if judge(c.before, c.paragraph) in before]
        for essay in changes
    ]


def _altered(gold: Analysis, changed: dict[int, MarkedParagraph]) -> tuple[Essay, list[Span]]:
    """The essay with these paragraphs in place of its own, and the spans of its components."""
    paragraphs = [
        changed.get(at) or MarkedParagraph.of(gold, at) for at in range(len(gold.essay.paragraphs))
    ]
    essay = Essay.from_paragraphs((paragraph.text for paragraph in paragraphs), gold.essay.title)
    spans = [
        Span(place.start + span.start, place.start + span.end)
        for place, paragraph in zip(essay.paragraphs, paragraphs, strict=True)
        for span in paragraph.spans
    ]
    return replace(essay, prompt=gold.essay.prompt), spans


def _cases(name: str, gold: Analysis) -> Iterator[_Case]:
    for index in labels(gold):
        yield _Case(name, gold.essay.title, index, MarkedParagraph.of(gold, index))


def _verdict(analysis: Analysis, paragraph: int) -> Verdict | None:
    argument = argument_at(analysis, paragraph)
    return argument.verdict if argument else None


def _by_verdict(analysis: Analysis, paragraph: int) -> bool | None:
    verdict = _verdict(analysis, paragraph)
    return None if verdict is None else verdict == "sufficient"


def _by_sufficiency(analysis: Analysis, paragraph: int) -> bool | None:
    probability = shown_sufficiency(analysis, paragraph)
    return None if probability is None else passes(probability)


def _by_local_sufficiency(analysis: Analysis, paragraph: int) -> bool:
    return passes(local_sufficiency(analysis, paragraph))


def _by_length(rule: LengthRule, analysis: Analysis, paragraph: int) -> bool:
    return rule.answer(words_in_paragraph(analysis.essay, paragraph))

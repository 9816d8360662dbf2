"""What a writer is told, against a teacher's review of the same essay."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from arguscope.corpora.reviewed import CorpusEssay
from arguscope.corpora.reviews import Review, ReviewedPassage
from arguscope.document import Analysis, Argument, Feedback, Span
from arguscope.document.annotations import FAULT_FAMILIES, FaultKind
from arguscope.evaluation.alignment import Alignment, lies_in, overlap, overlap_by_half
from arguscope.evaluation.measures import LIKE_LENGTH, RankedCase, auc, share
from arguscope.evaluation.scorecard import Scorecard

# The measures that are a share of cases, with what one case is.
SHARES = {
    "verdict_given": "passage",
    "sufficient_right": "passage",
    "insufficient_right": "passage",
    "fault_placed": "feedback",
    "fault_family": "feedback",
    "fault_kind": "feedback",
    "weak_essays_told": "essay",
    "first_three_right": "feedback",
    "praise_right": "feedback",
    "sound_essays_praised": "essay",
    "thesis_found": "essay",
    "no_thesis_precision": "essay",
    "no_thesis_recall": "essay",
    "objection_precision": "component",
    "objection_recall": "objection",
    "answer_on_writers_side": "component",
}

_FAMILY = {kind: family for family, kinds in FAULT_FAMILIES.items() for kind in kinds}
_MATCH = "reviews"

# A measure's name, and whether one of its cases holds.
_Cases = Iterator[tuple[str, bool]]


@dataclass(frozen=True, slots=True)
class EssayCases:
    """One essay's cases under each measure, and its reviewed passages with their sufficiency."""

    essay: CorpusEssay
    cases: dict[str, list[bool]]
    passages: list[RankedCase]


def compare(essay: CorpusEssay, analysis: Analysis, reviews: Sequence[Review]) -> EssayCases:
    """Hold an analysis against each review of its essay. Its text may have been tidied."""
    alignment = Alignment(analysis.essay.text, essay.text)
    positions = [element.span for element in essay.elements if element.type == "Position"]
    cases: dict[str, list[bool]] = defaultdict(list)
    passages: list[RankedCase] = []
    for review in reviews:
        comparison = _Comparison(analysis, review, alignment)
        for name, holds in (
            *comparison.thesis(positions),
            *comparison.sides(),
            *comparison.verdicts(),
            *comparison.faults(),
            *comparison.praise(),
        ):
            cases[name].append(holds)
        passages += comparison.ranked_passages()
    return EssayCases(essay, cases, passages)


def add_review_scores(card: Scorecard, group: str, essays: Sequence[EssayCases]) -> None:
    """Add every measure, with `group` at the start of its name."""
    ranked = [essay.passages for essay in essays]
    by_length = [[case._replace(score=case.length) for case in cases] for cases in ranked]
    for name, score in (
        ("sound_auc", auc(ranked, unit="percent")),
        ("sound_auc:length", auc(by_length, unit="percent")),
        ("sound_auc_at_like_length", auc(ranked, LIKE_LENGTH, unit="percent")),
    ):
        card.add(f"{group}_{name}", score, "passage-pair", _MATCH)
    kinds = sorted({name for essay in essays for name in essay.cases if name.startswith("kind_")})
    for name, level in (SHARES | dict.fromkeys(kinds, "feedback")).items():
        score = share([essay.cases.get(name, []) for essay in essays])
        card.add(f"{group}_{name}", score, level, _MATCH)


def add_verdict_accuracy(card: Scorecard, group: str, essays: Sequence[EssayCases]) -> None:
    """Add how often a verdict is right, and how often a sound passage is called insufficient."""
    for name in ("verdict_right", "sound_called_insufficient"):
        score = share([essay.cases.get(name, []) for essay in essays])
        card.add(f"{group}_{name}", score, "passage", _MATCH)


def first_three(analysis: Analysis) -> list[Feedback]:
    """The three highest-ranked items that are not praise."""
    return [item for item in analysis.feedback if item.kind != "strength"][:3]


class _Comparison:
    """One analysis against one review, in the offsets of the review."""

    def __init__(self, analysis: Analysis, review: Review, alignment: Alignment) -> None:
        self.analysis, self.review, self.place = analysis, review, alignment.place
        self.judged = [(self.place(a), a) for a in analysis.arguments if a.sufficiency is not None]

    def thesis(self, positions: list[Span]) -> _Cases:
        """Writers say their thesis twice, so a Position that PERSUADE's raters marked will do."""
        said_none = any(item.kind == "no_thesis" for item in self.analysis.feedback)
        if said_none:
            yield "no_thesis_precision", self.review.thesis is None
        if self.review.thesis is None:
            yield "no_thesis_recall", said_none
        else:
            found = self.place(self.analysis.thesis) if self.analysis.thesis else None
            yield "thesis_found", any(lies_in(found, s) for s in (self.review.thesis, *positions))

    def sides(self) -> _Cases:
        objections, other_side = self.review.objections, self.analysis.other_side()
        opposed = [self.place(c) for c in self.analysis.components if c.id in other_side]
        for span in opposed:
            yield "objection_precision", any(lies_in(span, o.span) for o in objections)
        for objection in objections:
            yield "objection_recall", any(lies_in(span, objection.span) for span in opposed)
        for component in self.analysis.components:
            span = self.place(component)
            if any(lies_in(span, o.answer) and not overlap(span, o.span) for o in objections):
                yield "answer_on_writers_side", component.id not in other_side

    def verdicts(self) -> _Cases:
        for passage in self.review.passages:
            argument = self._argument_for(passage)
            verdict = argument.verdict if argument else None
            yield "verdict_given", verdict in ("sufficient", "insufficient")
            if not passage.faults:
                yield "sound_called_insufficient", verdict == "insufficient"
        for span, argument in self.judged:
            if argument.verdict in ("sufficient", "insufficient"):
                reviewed = self._passage_at(span)
                said_weak = argument.verdict == "insufficient"
                right = reviewed is not None and bool(reviewed.faults) == said_weak
                yield f"{argument.verdict}_right", right
                yield "verdict_right", right

    def ranked_passages(self) -> Iterator[RankedCase]:
        """A passage that got no probability ranks lowest. Lengths are in characters."""
        for passage in self.review.passages:
            argument = self._argument_for(passage)
            probability = (argument.sufficiency if argument else None) or 0.0
            yield RankedCase(not passage.faults, probability, len(passage.span))

    def faults(self) -> _Cases:
        told = False
        for item in first_three(self.analysis):
            if item.kind in get_args(FaultKind):
                there = self._faults_at(self.place(item))
                right = bool(there)
                yield "fault_placed", right
                if item.kind in _FAMILY:
                    right = _FAMILY[item.kind] in {_FAMILY.get(kind) for kind in there}
                    told = told or right
                    yield "fault_family", right
                    yield "fault_kind", item.kind in there
            elif (holds := self._holds_of_essay(item)) is not None:
                right = holds
            else:
                continue
            yield "first_three_right", right
            yield f"kind_{item.kind}", right
        if any(passage.faults for passage in self.review.passages):
            yield "weak_essays_told", told

    def praise(self) -> _Cases:
        """Praise of the true thesis counts neither way."""
        sound = [passage.span for passage in self.review.passages if not passage.faults]
        worthy = [*sound, *(objection.answer for objection in self.review.objections)]
        praised = False
        for span in (self.place(i) for i in self.analysis.feedback if i.kind == "strength"):
            earned = any(lies_in(span, part) for part in worthy)
            praised = praised or earned
            if earned or not lies_in(span, self.review.thesis):
                yield "praise_right", earned
        if sound:
            yield "sound_essays_praised", praised

    def _argument_for(self, passage: ReviewedPassage) -> Argument | None:
        span, argument = max(
            self.judged, key=lambda pair: overlap(pair[0], passage.span), default=(None, None)
        )
        return argument if overlap_by_half(span, passage.span) else None

    def _passage_at(self, span: Span | None) -> ReviewedPassage | None:
        passage = max(self.review.passages, key=lambda p: overlap(span, p.span), default=None)
        return passage if passage and overlap_by_half(span, passage.span) else None

    def _faults_at(self, span: Span | None) -> set[FaultKind]:
        return {f.kind for p in self.review.passages if lies_in(span, p.span) for f in p.faults}

    def _holds_of_essay(self, item: Feedback) -> bool | None:
        """Whether an item about the thesis or the other side is true; None for other kinds."""
        review = self.review
        match item.kind:
            case "no_thesis":
                return review.thesis is None
            case "no_opposing_view":
                return review.thesis is not None and not review.objections
            case "unanswered_objection":
                standing = (o.span for o in review.objections if o.answer is None)
                return any(lies_in(self.place(item), span) for span in standing)
        return None

"""Does the model hold up on other writers and genres than those of its main corpus?"""

from collections.abc import Sequence
from itertools import islice

from arguscope.corpora.contrast import read_contrast
from arguscope.corpora.microtexts import central_claim, microtext_split, read_microtexts
from arguscope.corpora.persuade import HELD_OUT_TOPICS, PupilEssay
from arguscope.corpora.persuade_topics import topics_of
from arguscope.corpora.splits import Split
from arguscope.document import Analysis, Component, Essay, Span
from arguscope.evaluation.alignment import overlap_by_half
from arguscope.evaluation.baselines import (
    Lengths,
    by_length,
    by_majority,
    word_count,
    words_in_paragraph,
)
from arguscope.evaluation.checks.evaluator import Evaluator
from arguscope.evaluation.measures import LIKE_LENGTH, RankedCase, auc, macro_f1, share
from arguscope.evaluation.scorecard import Score, Scorecard
from arguscope.evaluation.sufficiency import passes, shown_sufficiency
from arguscope.text import sentences_of


def thesis(evaluator: Evaluator) -> Scorecard:
    """The first major claim and the Position overlap by half of either."""
    card = evaluator.pupil_card()
    placed = [pair for pair in evaluator.pupil_pairs if pair[0].elements_of("Position")]
    unseen = [pair for pair in placed if _is_on_held_out_topic(pair[0])]
    groups = {"thesis": placed} | ({"thesis_on_unseen_topics": unseen} if unseen else {})
    for name, pairs in groups.items():
        found = [_is_position(pupil, a.thesis.span if a.thesis else None) for pupil, a in pairs]
        first = [_is_position(pupil, _sentence(pupil.essay, 0)) for pupil, _ in pairs]
        card.add(name, _share(found), "essay", "half-of-either")
        card.add(f"{name}:first_sentence", _share(first), "essay", "half-of-either")
    return card


def counter_argument(evaluator: Evaluator) -> Scorecard:
    """Any attack, or a claim against, where the raters marked a Counterclaim."""

    def lengths(pupils: Sequence[PupilEssay]) -> Lengths:
        return [[(bool(p.elements_of("Counterclaim")), word_count(p.essay.text))] for p in pupils]

    card = evaluator.pupil_card()
    scored, others = (
        lengths([p for p, _ in evaluator.pupil_pairs]),
        lengths(evaluator.pupil_split["train"]),
    )
    found = [
        [(bool(pupil.elements_of("Counterclaim")), predicted.has_counter_argument)]
        for pupil, predicted in evaluator.pupil_pairs
    ]
    card.add("counter_argument", macro_f1(found), "essay", "has-counterclaim")
    for name, baseline in (("length", by_length), ("majority", by_majority)):
        estimate = macro_f1(baseline(scored, others))
        card.add(f"counter_argument:{name}", estimate, "essay", "has-counterclaim")
    return card


def evidence(evaluator: Evaluator) -> Scorecard:
    """Paragraphs of Effective evidence get a higher sufficiency than those of Ineffective."""
    card = evaluator.pupil_card()
    judged, everything, by_words, by_essay_words = [], [], [], []
    for pupil, predicted in evaluator.pupil_pairs:
        essay = pupil.essay
        shown = {at: shown_sufficiency(predicted, at) for at in range(len(essay.paragraphs))}
        found = {at: probability for at, probability in shown.items() if probability is not None}
        rated = {
            at: RankedCase(rating == "Effective", found.get(at, 0.0), words_in_paragraph(essay, at))
            for at, rating in pupil.evidence_by_paragraph().items()
            if rating != "Adequate"
        }
        everything.append(list(rated.values()))
        judged.append([case for at, case in rated.items() if at in found])
        by_words.append([case._replace(score=case.length) for case in judged[-1]])
        by_essay_words.append([case._replace(score=word_count(essay.text)) for case in judged[-1]])
    for name, cases in (
        ("evidence_auc", judged),
        ("evidence_auc:length", by_words),
        ("evidence_auc:essay_length", by_essay_words),
        ("evidence_auc:no_verdict_as_0", everything),
    ):
        card.add(name, auc(cases, LIKE_LENGTH), "paragraph-pair", "length-within-25%")
    for name, cases in (("", judged), (":length", by_words), (":essay_length", by_essay_words)):
        card.add(f"evidence_auc_at_any_length{name}", auc(cases), "paragraph-pair", "any-length")
    return card


def microtexts(evaluator: Evaluator) -> Scorecard:
    """The most confident root, major claims first, is the central claim."""
    part: Split = "test" if evaluator.split == "test" else "train"
    corpus = microtext_split(read_microtexts(evaluator.data.find("microtexts")))[part]
    texts = dict(islice(corpus.items(), evaluator.limit))
    card = Scorecard.of(f"microtexts-{part}", texts, evaluator.analyzer.model)
    if part == "train":
        card.notes.append(
            "The microtexts have no development part. Their training part was scored, "
            "which flatters a model that learnt from it."
        )
    pairs = [(gold, evaluator.analyze(name, gold.essay)) for name, gold in texts.items()]
    later = [pair for pair in pairs if central_claim(pair[0]) != pair[0].components[0]]
    for name, group in (("central_claim", pairs), ("central_claim_not_first", later)):
        for variant, answers in (
            ("", [_surest_root(predicted) for _, predicted in group]),
            (":first_sentence", [_sentence(gold.essay, 0) for gold, _ in group]),
            (":last_sentence", [_sentence(gold.essay, -1) for gold, _ in group]),
        ):
            right = [_is_central(g, span) for (g, _), span in zip(group, answers, strict=True)]
            card.add(name + variant, _share(right), "text", "unit-overlapped-most")
    return card


def contrast(evaluator: Evaluator) -> Scorecard:
    """Paragraphs that argue well or badly are judged rightly, in each kind."""
    paragraphs = read_contrast(evaluator.data.find("contrast"))[: evaluator.limit]
    card = Scorecard.of("contrast", [p.text for p in paragraphs], evaluator.analyzer.model)
    # Paragraphs on one topic share a claim, so they are resampled, and left out, together.
    topics = dict.fromkeys(p.topic for p in paragraphs)
    groups = [[p for p in paragraphs if p.topic == topic] for topic in topics]
    essays = {p: Essay.from_paragraphs([p.text], p.topic) for p in paragraphs}
    found = {
        p: shown_sufficiency(evaluator.analyze(f"{p.topic} ({p.kind})", essays[p]), 0)
        for p in paragraphs
    }
    variants = {"": {p: passes(found[p]) for p in paragraphs}}
    if len(groups) > 1:
        guesses = by_length([[(p.sufficient, word_count(p.text)) for p in g] for g in groups])
        variants[":length"] = {
            p: guess
            for group, cases in zip(groups, guesses, strict=True)
            for p, (_, guess) in zip(group, cases, strict=True)
        }
    for kind in dict.fromkeys(p.kind for p in paragraphs):
        for variant, passed in variants.items():
            right = [[passed[p] == p.sufficient for p in g if p.kind == kind] for g in groups]
            card.add(f"contrast_{kind}{variant}", share(right), "paragraph", "at-0.5")
    return card


def _share(holds: Sequence[bool]) -> Score:
    return share([[case] for case in holds])


def _sentence(essay: Essay, at: int) -> Span | None:
    sentences = sentences_of(essay)
    return sentences[at] if sentences else None


def _is_on_held_out_topic(pupil: PupilEssay) -> bool:
    return any(topic in HELD_OUT_TOPICS for topic in topics_of(pupil.essay.text)[:1])


def _is_position(pupil: PupilEssay, span: Span | None) -> bool:
    positions = pupil.elements_of("Position")
    return any(overlap_by_half(span, p.span) for p in positions)


def _surest_root(predicted: Analysis) -> Span | None:
    def rank(root: Component) -> tuple[bool, float]:
        return root.type == "major_claim", root.confidence or 0.0

    sources = {relation.source for relation in predicted.relations}
    roots = [c for c in predicted.components if c.id not in sources]
    return max(roots, key=rank).span if roots else None


def _is_central(gold: Analysis, span: Span | None) -> bool:
    """Whether no other unit shares as much of the span as the central claim does."""
    if span is None:
        return False
    central = central_claim(gold)
    rivals = [span.overlap(unit.span) for unit in gold.components if unit != central]
    return span.overlap(central.span) > max(rivals, default=0)

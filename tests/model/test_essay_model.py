"""Whatever the reviewer's logits are, the analysis made of them agrees with them and itself."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arguscope.document import Essay
from arguscope.model import labels
from arguscope.model.bundle import Bundle
from arguscope.model.calibration import Calibration, Decoding
from arguscope.model.essay_model import EssayModel
from arguscope.model.reviewer import best_run

TOY = Bundle.open(Path(__file__).parent / "samples" / "format-2")
REVIEWING = replace(TOY, manifest=replace(TOY.manifest, review_calibration=Calibration(0.2)))
MODEL = EssayModel(REVIEWING, 1)
SENTENCES = [
    "I believe that we need more parks.",
    "Admittedly, parks cost money.",
    "However, my uncle says they are cheap.",
    "First, parks are good for health because many studies link parks to health.",
    "Why?",
    "* * *",
]


def analysed(essay, change, monkeypatch):
    reading = change(EssayModel.read(MODEL, essay))
    monkeypatch.setattr(MODEL, "read", lambda _: reading)
    return MODEL.analyze(essay), reading


def told(reading, *, thesis, objections=(), answers=(), standing=(), passages=()):
    """The reading, with the reviewer sure of these sentences. Each paragraph is a block."""
    roles = np.full_like(reading.roles, -9)
    roles[:, labels.OPENS] = np.where(reading.body.breaks, 9, -9)
    for role, rows in (
        (labels.THESIS, [] if thesis is None else [thesis]),
        (labels.ANSWER, answers),
        (labels.UNANSWERED, standing),
        (labels.IN_PASSAGE, passages),
    ):
        roles[list(rows), role] = 9
    sides = np.where(np.isin(reading.encoded.sentence_of, objections), 9.0, -9.0)
    return replace(reading, roles=roles, other_side=sides, essay=np.zeros(2, np.float32))


@given(st.lists(st.integers(-5, 5), min_size=1, max_size=8))
def test_the_best_run_matches_brute_force(gains):
    first, last = best_run(np.array(gains, np.float32))
    sums = (sum(gains[a:b]) for b in range(len(gains) + 1) for a in range(b))
    assert first <= last
    assert sum(gains[first : last + 1]) == max(sums)


@given(
    paragraphs=st.lists(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5), min_size=1),
    seed=st.integers(0, 2**32),
)
def test_any_logits_give_one_consistent_analysis(paragraphs, seed):
    random = np.random.default_rng(seed)

    def noisy(reading):
        def noise(like):
            return random.normal(0, 3, like.shape).astype(np.float32)

        sides = noise(reading.roles[:, 0])[reading.encoded.sentence_of] + noise(reading.other_side)
        tags = reading.tags + noise(reading.tags)
        roles, essay = noise(reading.roles), noise(reading.essay)
        return replace(reading, tags=tags, other_side=sides, roles=roles, essay=essay)

    essay = Essay.from_paragraphs([*map(" ".join, paragraphs), SENTENCES[0]], "Parks")
    with pytest.MonkeyPatch.context() as monkeypatch:
        analysis, reading = analysed(essay, noisy, monkeypatch)
    opposed = analysis.other_side()
    assert (analysis.thesis is None) == (reading.thesis is None or not analysis.components)
    assert [r.source for r in analysis.relations] == [
        c.id for c in analysis.components if c.type == "premise"
    ]
    for part in analysis.components:
        assert essay.paragraph_at(part.start) == essay.paragraph_at(part.end - 1)
        first, last = reading.encoded.words.word_range(
            part.start - reading.body.start, part.end - reading.body.start
        )
        if part != analysis.thesis:
            assert (part.id in opposed) == (reading.opposition[first : last + 1].mean() > 0)
    for argument in analysis.arguments:
        assert bool(argument.faults) == (argument.verdict == "insufficient")
        assert bool(argument.strength) == (argument.verdict == "sufficient")
        for shown in filter(None, [*argument.faults, argument.strength]):
            assert argument.start <= shown.start < shown.end <= argument.end
        if parts := {c.id for c in analysis.components if c.span.overlap(argument.span)}:
            assert argument.verdict is None or not parts <= opposed


def test_a_rebuttal_in_the_next_paragraph_attacks_its_objection(monkeypatch):
    essay = Essay.from_paragraphs([*SENTENCES[:3], SENTENCES[0]], "More parks")
    analysis, _ = analysed(
        essay, lambda r: told(r, thesis=0, objections=[1], answers=[2], passages=[2]), monkeypatch
    )
    (link,) = analysis.relations
    assert [analysis.quote(analysis.component(name)) for name in (link.source, link.target)] == [
        "my uncle says they are cheap",
        "parks cost money",
    ]
    assert (link.type, analysis.other_side()) == ("attack", {link.target})
    objection, answer = analysis.arguments
    assert (objection.verdict, objection.sufficiency) == (None, None)
    assert objection.local_sufficiency is not None
    assert answer.verdict is not None


@pytest.mark.parametrize("standing", [[], [1]])
def test_an_objection_is_unanswered_only_where_the_reviewer_says_so(standing, monkeypatch):
    essay = Essay.from_paragraphs([*SENTENCES[:2], SENTENCES[3]], "More parks")
    analysis, _ = analysed(
        essay, lambda r: told(r, thesis=0, objections=[1], standing=standing), monkeypatch
    )
    assert [analysis.quote(c) for c in map(analysis.component, analysis.other_side())] == [
        "parks cost money"
    ]
    kinds = [item.kind for item in analysis.with_feedback().feedback]
    assert ("unanswered_objection" in kinds) == bool(standing)


def test_a_thesis_that_the_tagger_missed_is_marked_and_no_major_claim_comes_before(monkeypatch):
    def untagged(reading):
        tags = reading.tags.copy()
        tags[reading.encoded.sentence_of == 1] = [3, 0, 0, 0]
        return told(replace(reading, tags=tags), thesis=1)

    essay = Essay.from_paragraphs([SENTENCES[0], SENTENCES[3]], "More parks")
    analysis, _ = analysed(essay, untagged, monkeypatch)
    assert essay.paragraph_at(analysis.thesis.start) == 1
    assert analysis.components[0].type == "claim"


def test_an_objection_that_the_tagger_missed_is_marked_as_a_clause_and_not_a_scrap(monkeypatch):
    def untagged(reading):
        tags, words = reading.tags.copy(), np.flatnonzero(reading.encoded.sentence_of == 1)
        tags[words] = [9, 0, 0, 0]
        tags[words[2], labels.BEGIN], tags[words[3], labels.END], tags[words[-2], labels.END] = (
            2,
            2,
            1,
        )
        reading = told(replace(reading, tags=tags), thesis=0, objections=[1])
        reading.other_side[words[:3]] = -9
        return reading

    essay = Essay.from_paragraphs([SENTENCES[0], "Admittedly, parks cost the town a lot of money."])
    analysis, _ = analysed(essay, untagged, monkeypatch)
    (name,) = analysis.other_side()
    assert analysis.quote(analysis.component(name)) == "parks cost the town a lot of money"


def test_a_sentence_a_line_is_grouped_as_one_block_is():
    sentences = [*SENTENCES[:4], SENTENCES[0]]
    lines, block = (
        Essay.from_paragraphs(form, "Parks") for form in (sentences, [" ".join(sentences)])
    )
    np.testing.assert_array_equal(MODEL.read(lines).roles, MODEL.read(block).roles)


def test_a_text_with_no_stand_and_no_passage_has_no_argument(monkeypatch):
    essay = Essay.from_paragraphs(SENTENCES[:4])
    analysis, _ = analysed(essay, lambda r: told(r, thesis=None), monkeypatch)
    assert (analysis.components, analysis.arguments) == ((), ())


@pytest.mark.parametrize(("sureness", "named"), [(0.01, True), (0.99, False)])
def test_a_fault_is_named_only_where_its_family_is_sure(sureness, named):
    strict = Calibration(unsure_from=1, unsure_to=1)
    manifest = replace(
        TOY.manifest, review_calibration=strict, decoding=Decoding(fault_family=sureness)
    )
    essay = Essay.from_paragraphs([SENTENCES[0], SENTENCES[3], SENTENCES[0]], "More parks")
    arguments = EssayModel(replace(TOY, manifest=manifest)).analyze(essay).arguments
    assert {fault.kind != "insufficient" for a in arguments for fault in a.faults} == {named}

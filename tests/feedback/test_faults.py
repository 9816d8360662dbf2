import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arguscope.feedback.findings import LONGEST_QUOTE, quoted
from arguscope.feedback.headings import heading_of
from arguscope.feedback.settings import SETTINGS
from tests.feedback.drafts import (
    ANSWERED,
    BARE,
    CLOSING,
    OPENING,
    SOUND,
    STORY,
    UNANSWERED,
    WEAK,
    draft,
    essay_with,
    kinds,
)

NO_POSITION = "Our street is full of cars every morning. People have many views on this."


def faults(analysis):
    return [kind for kind in kinds(analysis.feedback) if kind != "strength"]


def test_a_sound_essay_hears_only_what_works():
    analysis = essay_with(SOUND, ANSWERED)
    assert kinds(analysis.feedback) == ["strength"]
    assert analysis.quote(analysis.feedback[0]) == "Lanes make riding safer"


@pytest.mark.parametrize("gold", [False, True])
@pytest.mark.parametrize(
    ("paragraphs", "kind", "words"),
    [
        ((NO_POSITION, SOUND, ANSWERED), "no_thesis", "People have many views on this."),
        ((OPENING, BARE, ANSWERED), "unsupported_claim", "Bikes are good for the shops"),
        ((OPENING, STORY, ANSWERED), "no_claim", "Last summer we drove"),
        ((OPENING, WEAK, ANSWERED), "insufficient", "My uncle rides daily"),
        ((OPENING, SOUND), "no_opposing_view", "The town should build bike lanes"),
        ((OPENING, SOUND, UNANSWERED), "unanswered_objection", "parking will be harder"),
    ],
)
def test_each_fault_is_found_alone_and_points_at_its_words(paragraphs, kind, words, gold):
    analysis = draft(*paragraphs, CLOSING, gold=gold)
    assert faults(analysis) == [kind]
    assert words in analysis.quote(analysis.feedback[0])


@given(st.lists(st.sampled_from([SOUND, WEAK, BARE, ANSWERED, UNANSWERED, STORY]), unique=True))
def test_every_item_quotes_what_it_points_at_and_asks_a_question(body):
    analysis = draft(NO_POSITION, *body)
    assert analysis.feedback
    assert kinds(analysis.feedback).count("strength") == bool(analysis.components)
    for item in analysis.feedback:
        assert re.search("“(.+?)…?”", item.message)[1] in analysis.quote(item)
        assert item.message.endswith("?")


def test_an_unsure_verdict_is_neither_a_fault_nor_a_strength():
    analysis = essay_with(WEAK.replace("{0.1}", "{0.4}"), ANSWERED)
    assert faults(analysis) == []
    assert "everyone fit" not in analysis.feedback[0].message


def test_the_other_sides_claim_is_not_praised_as_the_writers():
    analysis = draft("Some say [A1@0.99 lanes cost too much]. Still, [C1@0.7 we need them].")
    (strength,) = (item for item in analysis.feedback if item.kind == "strength")
    assert analysis.quote(strength) == "we need them"


def test_a_text_of_reasons_alone_still_hears_what_works():
    assert kinds(draft("[P1 Crashes fell by half].").feedback) == ["no_thesis", "strength"]


def test_a_text_with_no_argument_gets_one_item():
    assert kinds(draft(STORY, STORY, STORY, STORY).feedback) == ["no_thesis"]


def test_a_single_paragraph_is_not_asked_for_the_parts_of_an_essay():
    assert faults(draft(WEAK)) == ["insufficient"]


def test_a_whole_essay_in_one_paragraph_is_asked_for_the_other_side():
    assert faults(draft(f"{STORY * 5} {SOUND}")) == ["no_opposing_view"]


def test_a_thesis_alone_is_asked_for_a_reason():
    assert faults(draft(OPENING)) == ["unsupported_claim"]


def test_claims_that_frame_the_essay_lean_on_its_body():
    opening, closing = f"{OPENING} [C8 They are safer].", "In short, [C9 lanes keep us all safe]."
    assert faults(draft(opening, SOUND, ANSWERED, closing)) == []
    assert "unsupported_claim" in faults(draft(opening, STORY, closing))


def test_a_letters_greeting_and_signature_do_not_shift_its_introduction():
    assert faults(draft("Dear council,", STORY, SOUND, ANSWERED, OPENING, "Yours, a rider")) == []


@pytest.mark.parametrize(
    "body",
    [
        ["Some say [A5 parking will be harder]. Even so, [C6 safety matters more] [P6+C6 to us]."],
        [f"{UNANSWERED} Yet [P6-P5 those spaces stand empty]."],
        [UNANSWERED, f"However, {SOUND}"],
        ["[C6 Lanes are cheap]. [P6-C6 Paint wears off], but [P7+C6 a grant covers ten years]."],
    ],
)
def test_an_answered_objection_is_no_fault(body):
    assert faults(essay_with(*body)) == []


def test_a_new_point_in_the_next_paragraph_is_no_answer():
    assert faults(essay_with(UNANSWERED, SOUND)) == ["unanswered_objection"]


def test_an_objection_to_an_answer_is_open_again():
    analysis = essay_with(f"{ANSWERED} Then again, [P6-P4 the grant may end].")
    assert analysis.quote(analysis.feedback[0]) == "the grant may end"


def test_an_objection_needs_no_support():
    body = "Some people on our street say that [A5 parking will be harder]. {0.1}"
    assert faults(essay_with(SOUND, body)) == ["unanswered_objection"]


def test_a_weak_answer_is_not_asked_to_prove_the_objection():
    assert essay_with(f"{ANSWERED} {{0.1}}").feedback[0].message.startswith("Your answer to")


def test_a_reported_view_that_the_model_took_for_the_writers_is_not_praised_or_faulted():
    reported = "Some drivers object that [C5 lanes slow us down]."
    assert faults(essay_with(reported, ANSWERED)) == []
    (strength,) = essay_with(f"{reported} [P5+C5 Trips took no longer]. {{0.9}}").feedback
    assert "slow us down" not in strength.message
    assert faults(essay_with(f"Some drivers object. {BARE}", ANSWERED)) == ["unsupported_claim"]


def test_concessions_that_the_model_may_have_missed_silence_it_but_not_gold():
    body = f"Some drivers say that lanes are a waste. {SOUND}"
    assert faults(essay_with(body)) == []
    assert faults(essay_with(body, gold=True)) == ["no_opposing_view"]


@given(st.lists(st.text("abé😀", min_size=1, max_size=12), min_size=1, max_size=60))
def test_a_quote_is_shortened_between_words(words):
    kept = quoted(" ".join(words))[1:-1]
    assert len(kept) <= LONGEST_QUOTE + 1
    shown = kept.removesuffix("…").split()
    assert shown == words[: len(shown)]
    assert kept.endswith("…") == (shown != words)


def test_every_kind_has_its_own_heading_and_an_unknown_one_is_readable():
    assert len({heading_of(kind) for kind in [*SETTINGS, "strength"]}) == 7
    assert heading_of("circular_reasoning") == "Circular reasoning"

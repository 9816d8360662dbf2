import re
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arguscope.document import Essay, FaultKind, StrengthKind
from arguscope.feedback import KINDS, feedback_for, heading_of
from arguscope.feedback.passages import reason_for
from arguscope.feedback.quoting import MAX_QUOTE, quote_of, quoted
from tests.feedback.drafts import ANSWERED, SOUND, WEAK, essay_with, kinds

UNCLE = "My uncle rides daily and has lost weight"


@pytest.mark.parametrize("kind", get_args(FaultKind))
def test_a_fault_gives_one_item_of_its_kind_at_its_words(kind):
    analysis = essay_with(WEAK.replace("0.1", f"0.34 {kind}@0.01"), ANSWERED)
    (item,) = analysis.feedback
    assert (item.kind, analysis.quote(item), item.leads) == (kind, UNCLE, True)
    why = reason_for(analysis, analysis.arguments[0])
    assert f"“{UNCLE}”" in item.message
    assert f"“{UNCLE}”" in why
    assert item.message.endswith("?")
    assert not re.search(r"[\d%]", why + item.message)


def test_a_weak_passage_without_a_fault_is_asked_about_as_a_whole():
    analysis = essay_with(WEAK, ANSWERED)
    (item,) = analysis.feedback
    assert (item.kind, analysis.quote(item)) == (
        "insufficient",
        f"Lanes make everyone fit. {UNCLE}.",
    )


@pytest.mark.parametrize("verdict", ["unsure", None])
def test_without_a_verdict_nothing_is_said_whatever_the_passage_holds(verdict):
    analysis = essay_with(WEAK.replace("0.1", "0.1 vague"), SOUND, ANSWERED)
    arguments = tuple(replace(argument, verdict=verdict) for argument in analysis.arguments)
    assert feedback_for(replace(analysis, arguments=arguments)) == ()
    assert reason_for(analysis, arguments[0]) is None


def test_only_the_surest_sound_passage_is_praised_and_each_strength_in_its_own_words():
    messages = set()
    for strength in get_args(StrengthKind):
        analysis = essay_with(SOUND, WEAK.replace("0.1", f"0.95 {strength}"), ANSWERED)
        (item,) = analysis.feedback
        assert (item.kind, analysis.quote(item), item.leads) == ("strength", UNCLE, False)
        assert item.message.startswith(reason_for(analysis, analysis.arguments[1]))
        messages.add(item.message)
    assert len(messages) == 3


def test_a_corrected_verdict_turns_a_question_into_praise():
    analysis = essay_with(WEAK.replace("0.1", "0.1 vague"), ANSWERED)
    corrected = replace(analysis.arguments[0], verdict="sufficient", sufficiency=None)
    assert kinds(feedback_for(replace(analysis, arguments=(corrected,)))) == ["strength"]


def test_every_kind_has_its_own_words_and_an_unknown_one_is_readable():
    for part in ("heading", "question", "definition", "before", "after"):
        assert len({getattr(kind, part) for kind in KINDS.values()}) == len(KINDS)
    assert heading_of("circular_reasoning") == "Circular reasoning"


@given(st.lists(st.text("abé😀{}", min_size=1, max_size=12), min_size=1, max_size=60))
def test_a_quote_is_shortened_between_words(words):
    kept = quoted(" ".join(words))[1:-1]
    assert len(kept) <= MAX_QUOTE + 1
    shown = kept.removesuffix("…").split()
    assert shown == words[: len(shown)]
    assert kept.endswith("…") == (shown != words)


def test_a_quote_goes_on_past_a_lone_signpost():
    essay = Essay.from_paragraphs(["First. " + "Bikes are good and " * 10 + "cheap."])
    assert quote_of(essay, essay.paragraphs[0]).startswith("“First. Bikes are good")


def test_a_kind_that_comes_again_is_asked_more_briefly():
    vague = WEAK.replace("0.1", "0.1 vague@0.9")
    again = vague.replace("2", "3")
    first, second = (item.message for item in essay_with(vague, again, ANSWERED).feedback)
    assert second.startswith(f"The same goes for “{UNCLE}”. Can you")
    assert len(second) < len(first)

from dataclasses import replace

import pytest

from arguscope.errors import InputError
from arguscope.feedback.why import MOST_OMISSIONS, MOST_WORDS_READ, explain
from tests.feedback.drafts import SOUND, WEAK, draft, essay_with


class Judge:
    """Doubts uncles, and remembers what it was shown."""

    def __init__(self):
        self.passages = []

    def __call__(self, passage):
        self.passages.append(passage)
        return 0.1 if "uncle" in passage.text else 0.8


def test_each_sentence_is_left_out_in_turn_in_the_paragraphs_own_context():
    analysis, judge = essay_with(SOUND, f"Many ride, e.g. nurses. {WEAK}"), Judge()
    explanation = explain(analysis, 2, judge, prompt="Should we build lanes?")
    assert (explanation.probability, explanation.grouped) == (0.1, False)
    assert [(analysis.essay.quote(o.span), o.probability) for o in explanation.omissions] == [
        ("Many ride, e.g. nurses.", 0.1),
        ("Lanes make everyone fit.", 0.1),
        ("My uncle rides daily and has lost weight.", 0.8),
    ]
    assert judge.passages[-1].text == "Many ride, e.g. nurses. Lanes make everyone fit."
    assert {(p.place, p.topic) for p in judge.passages} == {("body", "Should we build lanes?")}


def test_nothing_is_left_to_judge_of_a_single_sentence():
    (omission,) = explain(draft("[C1 Lanes are safe]. {0.1}"), 0, Judge()).omissions
    assert omission.probability is None


@pytest.mark.parametrize("sentences", [30, 500])
def test_a_long_paragraph_is_left_out_in_groups_at_a_bounded_cost(sentences):
    analysis, judge = draft("It rains a lot. " * sentences + WEAK), Judge()
    explanation = explain(analysis, 0, judge)
    assert explanation.grouped
    assert len(explanation.omissions) <= MOST_OMISSIONS
    assert sum(len(passage.text.split()) for passage in judge.passages) <= MOST_WORDS_READ
    quoted = " ".join(analysis.essay.quote(o.span) for o in explanation.omissions)
    assert quoted == judge.passages[0].text


def test_an_endless_paragraph_and_one_without_a_verdict_are_refused():
    with pytest.raises(InputError, match="too long to explain"):
        explain(draft("It rains a lot. " * 900 + WEAK), 0, Judge())
    with pytest.raises(InputError, match="Paragraph 1 has no verdict"):
        explain(essay_with(WEAK), 0, Judge())


def test_a_model_that_has_not_learnt_sufficiency_has_nothing_to_explain():
    judged = essay_with(WEAK)
    unjudged = tuple(replace(a, sufficiency=None, verdict=None) for a in judged.arguments)
    with pytest.raises(InputError, match="Paragraph 2 has no verdict"):
        explain(replace(judged, arguments=unjudged), 1, lambda _: None)
    with pytest.raises(InputError, match="This model gives no verdict"):
        explain(judged, 1, lambda _: None)


def test_the_real_model_starts_from_the_verdict_that_it_gave(analyzer, examples):
    analysis = analyzer.analyze(examples / "school-start.txt")
    argument = analysis.arguments[0]
    explanation = explain(analysis, argument.paragraph, analyzer.sufficiency_of)
    assert explanation.probability == argument.sufficiency
    assert len({omission.probability for omission in explanation.omissions}) > 1

"""Each check must pass a model that has the virtue, and fail one that lacks it."""

import shutil
from dataclasses import replace

import pytest

from arguscope.corpora.data_folder import DataFolder
from arguscope.corpora.reviews import read_reviews
from arguscope.document import Analysis, Argument, Component, Feedback, ModelInfo
from arguscope.errors import InputError
from arguscope.evaluation.checks.evaluator import Evaluator
from arguscope.evaluation.checks.registry import CHECKS, run_checks
from arguscope.text import sentences_in
from tests.evaluation.checks.data_folder import listed, pupil, write_data_folder
from tests.evaluation.marked import BICYCLES, GARDEN, judged, marked, values

GOLD = [marked(GARDEN), marked(BICYCLES)]
ORIGINALS = {gold.essay.quote(span) for gold in GOLD for span in gold.essay.paragraphs}


class Scripted:
    """Judges each paragraph by `rule`; finds the gold components, or else the given `parts`."""

    model = ModelInfo("scripted", "1")

    def __init__(self, rule=lambda text: True, parts=(), feedback=None):
        self.rule, self.parts, self.feedback, self.read = rule, parts, feedback, []

    def analyze_essay(self, essay, *, spans=None):
        self.read.append(None if spans or essay.prompt else essay.source)
        found = [
            Component(
                words, kind, at, at + len(words), confidence, "against" if kind == "claim" else None
            )
            for words, kind, confidence in self.parts
            if (at := essay.text.find(words)) >= 0
        ]
        known = (gold for gold in GOLD if gold.essay.text == essay.text)
        analysis = next(known, Analysis(essay, tuple(found)))
        passed = [self.rule(essay.quote(span)) for span in essay.paragraphs]
        analysis = judged(analysis, {at: 0.9 if ok else 0.1 for at, ok in enumerate(passed)})
        return replace(analysis, feedback=self.feedback(analysis) if self.feedback else ())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_data_folder(tmp_path_factory.mktemp("data"))


def check(folder, name, model):
    evaluator = Evaluator(
        model, DataFolder(folder), "dev", None, read_reviews([folder / "reviews"])
    )
    return values(run_checks(evaluator, [name]).scores)


@pytest.mark.parametrize(
    ("thesis", "found"), [("go to Venus", 100), ("Venus is hot. We should", 0), ("absent", 0)]
)
def test_thesis(folder, thesis, found):
    scores = check(folder, "thesis", Scripted(parts=[(thesis, "major_claim", 0.9)]))
    assert scores == {"thesis": found, "thesis:first_sentence": 0}


def test_unseen_topics_get_a_figure_of_their_own(tmp_path):
    lines = list(map(pupil, listed("test")))
    on_a_held_out_topic = lines[0].replace("Venus", "cells")
    (tmp_path / "persuade").mkdir()
    (tmp_path / "persuade/essays.jsonl").write_text(f"{on_a_held_out_topic}\n{lines[1]}")
    model = Scripted(parts=[("go to Venus", "major_claim", 0.9)])
    scores = values(run_checks(Evaluator(model, DataFolder(tmp_path), "test"), ["thesis"]).scores)
    assert (scores["thesis"], scores["thesis_on_unseen_topics"]) == (50, 0)


def test_counter_argument(folder):
    objecting = Scripted(parts=[("it costs too much", "claim", 0.9)])
    assert check(folder, "counter-argument", objecting)["counter_argument"] == 100
    assert check(folder, "counter-argument", Scripted())["counter_argument"] == 0


@pytest.mark.parametrize(("liked", "auc"), [("Probes", 1), ("cousin", 0), ("", 0.5)])
def test_evidence(folder, liked, auc):
    scores = check(folder, "evidence", Scripted(lambda text: liked in text))
    assert (scores["evidence_auc"], scores["evidence_auc:length"]) == (auc, 0.5)


@pytest.mark.parametrize(
    ("first", "second", "right"),
    [("claim", "major_claim", 100), ("claim", "claim", 0), ("major_claim", "claim", 0)],
)
def test_the_surest_root_puts_major_claims_first(folder, first, second, right):
    model = Scripted(parts=[("Tea is cheap", first, 0.9), ("Drink tea", second, 0.6)])
    scores = check(folder, "microtexts", model)
    assert scores["central_claim"] == scores["central_claim_not_first"] == right
    assert (scores["central_claim:first_sentence"], scores["central_claim:last_sentence"]) == (
        0,
        100,
    )


def test_contrast(folder):
    scores = check(folder, "contrast", Scripted())
    assert (scores["contrast_evidence"], scores["contrast_empty"]) == (100, 0)
    assert scores["contrast_empty:length"] == 100


@pytest.mark.parametrize(
    ("name", "measure"),
    [
        ("swapped-claim", "claim_of_other_essay"),
        ("swapped-claim", "claim_of_own_essay"),
        ("changed-claim", "negated_claim"),
        ("changed-claim", "overgeneralised_claim"),
    ],
)
def test_only_a_verdict_that_moves_counts_as_falling(folder, name, measure):
    assert check(folder, name, Scripted(ORIGINALS.__contains__))[measure] == 100
    assert check(folder, name, Scripted())[measure] == 0
    always_failing = check(folder, name, Scripted(lambda text: False))
    assert (always_failing[measure], always_failing[f"{measure}:all_labelled"]) == (None, 100)


@pytest.mark.parametrize(
    ("name", "measure", "local"),
    [
        ("swapped-claim", "claim_of_other_essay", 100),
        ("changed-claim", "negated_claim", 100),
        ("typing-errors", "typing_errors", 0),
    ],
)
def test_a_paragraph_without_a_verdict_counts_only_for_local_sufficiency(
    folder, name, measure, local
):
    class Silent(Scripted):
        def analyze_essay(self, essay, *, spans=None):
            analysis = super().analyze_essay(essay)
            arguments = tuple(
                replace(a, sufficiency=None, verdict=None, local_sufficiency=a.sufficiency)
                for a in analysis.arguments
            )
            return replace(analysis, arguments=arguments)

    scores = check(folder, name, Silent(ORIGINALS.__contains__))
    assert (scores[measure], scores[f"{measure}:local_sufficiency"]) == (None, local)


def test_claims_come_from_where_the_measure_says(folder):
    def one_topic(text):
        return not ("ardens" in text and ("kerb" in text)) and not (
            ("anes" in text or "ycling" in text) and ("Seeds" in text or "parents" in text)
        )

    scores = check(folder, "swapped-claim", Scripted(one_topic))
    assert (scores["claim_of_other_essay"], scores["claim_of_own_essay"]) == (100, 0)


def test_repeated_premises(folder):
    steady, padded = (lambda text: "uncle" not in text), (lambda text: text.count("uncle") != 1)
    assert check(folder, "repeated-premises", Scripted(steady))["repeated_premises"] == 100
    assert check(folder, "repeated-premises", Scripted(padded))["repeated_premises"] == 0


def test_typing_errors(folder):
    assert check(folder, "typing-errors", Scripted())["typing_errors"] == 100
    assert check(folder, "typing-errors", Scripted(ORIGINALS.__contains__))["typing_errors"] == 0


def test_feedback_against_other_labels(folder):
    def everything(analysis):
        kinds = ("insufficient", "no_thesis", "no_opposing_view", "unanswered_objection")
        return tuple(
            Feedback(k, "?", p.start, p.end) for k in kinds for p in analysis.essay.paragraphs
        )

    opposing = check(folder, "feedback-opposing", Scripted(feedback=everything))
    assert opposing["opposing_no_opposing_view_precision"] == 50


def test_reviews_of_held_out_essays_are_scored_by_group_and_by_english(folder):
    model = Scripted(lambda text: "nice" not in text)
    scores = check(folder, "feedback-essays", model)
    assert scores["other_writers_insufficient_right"] == scores["ellipse_insufficient_right"] == 50
    # Of an essay's four verdicts, those on its first and last paragraph are on no passage.
    assert scores["ellipse_low_english_verdict_right"] == 25
    assert scores["ellipse_high_english_verdict_right"] == 50
    assert scores["ellipse_low_english_sound_called_insufficient"] == 50
    assert scores["ellipse_high_english_sound_called_insufficient"] == 0
    assert not any("middle" in name or "forum" in name for name in scores)
    assert check(folder, "feedback-persuade", model)["persuade_verdict_given"] == 100


class BySentence:
    """Makes a passage of each sentence, and leads with those that `rule` finds weak."""

    model = None

    def __init__(self, rule):
        self.rule = rule

    def analyze_essay(self, essay):
        arguments = tuple(
            Argument(
                at, (), (), 0.5, self.rule(essay, sentence), None, sentence.start, sentence.end
            )
            for at, paragraph in enumerate(essay.paragraphs)
            for sentence in sentences_in(essay.text, paragraph)
        )
        weak = (a for a in arguments if a.verdict == "insufficient")
        feedback = tuple(Feedback("vague", "?", a.start, a.end, leads=True) for a in weak)
        return Analysis(essay, arguments=arguments, feedback=feedback)


def test_layout(folder):
    def agreement(model, form):
        scores = check(folder, "layout", model)
        return [scores[f"layout_{form}_{what}"] for what in ("passages", "verdicts", "feedback")]

    steady = BySentence(lambda essay, s: "insufficient" if "ni" in essay.quote(s) else "sufficient")
    assert agreement(steady, "lines") == agreement(steady, "block") == [100, 100, 100]
    fussy = BySentence(lambda essay, s: "sufficient" if essay.paragraphs[1:] else "insufficient")
    assert agreement(fussy, "block") == [100, 0, 0]
    assert agreement(Scripted(), "block")[0] == 0


@pytest.mark.parametrize(
    ("strays", "found", "false_alarms"),
    [(lambda essay: essay.prompt not in essay.title, 100, 0), (lambda essay: True, 100, 100)],
)
def test_off_question(folder, strays, found, false_alarms):
    class Asking(Scripted):
        def analyze_essay(self, essay):
            return Analysis(essay, off_question=strays(essay))

    assert check(folder, "off-question", Asking()) == {
        "off_question_found": found,
        "off_question_false_alarms": false_alarms,
    }


def test_an_essay_that_is_refused_counts_as_empty_and_is_named(folder):
    class Refusing(Scripted):
        def analyze_essay(self, essay):
            raise InputError("Too long.")

    reviews = read_reviews([folder / "reviews"])
    evaluator = Evaluator(Refusing(), DataFolder(folder), "dev", None, reviews)
    card = run_checks(evaluator, ["feedback-essays"])
    assert card.scores["ellipse_verdict_given"].value == 0
    assert "Essays that were refused count as empty: 2, such as low." in card.notes


def test_each_essay_is_analysed_once_and_the_limit_holds(folder):
    run_checks(Evaluator(model := Scripted(), DataFolder(folder), "dev", limit=1), CHECKS)
    from_files = [source for source in model.read if source]
    assert len(from_files) == len(set(from_files)) == 3


def test_a_check_without_its_corpus_says_so_and_the_rest_run(folder, tmp_path):
    shutil.copytree(folder / "aae2", tmp_path / "aae2")
    results = run_checks(Evaluator(Scripted(), DataFolder(tmp_path), "dev"), CHECKS)
    assert results.scores["relation"].value == 100
    assert f"thesis was not run: {tmp_path} has no persuade/essays.jsonl." in results.notes
    assert len(results.notes) == len(CHECKS) - 3

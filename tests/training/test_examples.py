from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arguscope import ArguscopeError
from arguscope.corpora.reviews import Objection, Review, ReviewedPassage
from arguscope.document import Essay, Fault, Span
from arguscope.model import labels
from arguscope.model.bundle import Bundle
from arguscope.training import written
from arguscope.training.alterations import altered, swapped
from arguscope.training.calibration import best_temperature
from arguscope.training.dataset import read_dataset
from arguscope.training.examples import Example
from arguscope.training.labelling import with_review
from arguscope.training.pseudo_labels import pseudo_labelled
from arguscope.training.recipe import Recipe, Sources, Variation
from arguscope.training.restoring import restore
from arguscope.training.saved_structure import load_structures
from arguscope.training.stages import text_encoder_for
from arguscope.training.variation import alone, passages_in, varied
from arguscope.training.written_graphs import read_graphs
from tests.conftest import ROOT

FERRY = """# ferry
prompt: Bridge or ferry?

OT| Although {the boat is slow}, we should keep it.

@reasoning
P| A bridge costs too much.
F| We have few taxpayers.
F| Each would pay double.
@@vague
P| A bridge costs too much.
F| Money is a problem.
F| It matters a lot.

O| Drivers hate the queue.

R| Keep the boat.
"""


@pytest.fixture(scope="module")
def essays(corpus):
    recipe = Recipe(data=Sources(sufficiency=corpus / "labels.tsv"))
    return read_dataset(recipe, corpus).pools["annotated"]


@pytest.fixture(scope="module")
def ferries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    other = FERRY.replace("A bridge costs too much", "Cats like fish").replace("Bridge or", "A")
    (folder / "essays.txt").write_text(FERRY + other)
    return written.read_essays(folder)


def quotes(example):
    return [example.body.text[start:end] for start, end in example.structure.spans]


def other_side(example):
    return "".join(c for c, side in zip(example.body.text, example.sides, strict=True) if side == 1)


def label(example, row):
    return ("sound", *labels.FAULT_KINDS)[example.judgements[row, labels.LABELS].argmax()]


def test_the_temperature_makes_confidence_match_accuracy():
    # Right three times in four, at a logit of 3: ln 3 is the honest logit.
    assert best_temperature([3] * 4, [True, True, True, False]) == pytest.approx(2.731, rel=0.01)


def test_a_graph_gives_the_thesis_the_sides_and_the_passages(essays):
    example = essays[0]
    assert example.roles[:, labels.THESIS].tolist() == [1, 0, 0, 0, 0]
    assert example.roles[:, labels.ANSWER].tolist() == [0, 0, 0, 1, 0]
    assert example.roles[2, labels.UNANSWERED] == 0
    assert other_side(example) == quotes(example)[3]
    assert passages_in(example) == [(1, 1), (2, 3)]
    assert example.judgements[1:3, labels.ENOUGH].tolist() == [1, 0]
    assert np.isnan(example.judgements[:, labels.LABELS]).all()


def test_a_review_joins_an_objection_to_its_passage_and_finds_the_conceding_clause():
    concession = "Although the boat is very slow,"
    texts = ["Keep it.", f"Some hate it. {concession} it is cheap. We all save.", "So keep it."]
    essay = Essay.from_paragraphs(texts)
    first, body, _ = essay.paragraphs
    reply = Span(essay.text.index(concession), body.end)
    passage = ReviewedPassage(reply, None, (Fault("vague", body.end - 12, body.end),))
    objection = Objection(Span(body.start, reply.start + 44), reply)
    example = with_review(Example.unlabelled(essay), Review("own", first, (objection,), (passage,)))
    assert passages_in(example) == [(1, 3)]
    assert other_side(example) == f"Some hate it.{concession}"
    assert label(example, 1) == "vague"
    assert example.marks[1:4, labels.SHOWS].tolist() == [0, 0, 1]


def test_a_review_teaches_grades_functions_and_which_objection_is_left_standing():
    essay = Essay.from_paragraphs(["Keep it.", "It is cheap. We save.", "Some hate the queue."])
    first, body, last = essay.paragraphs
    functions = ((body.start, "P"), (essay.text.index("We save"), "R"))
    passage = ReviewedPassage(body, None, (), grade=4, functions=functions)
    review = Review("own", first, (Objection(last, None),), (passage,))
    example = with_review(Example.unlabelled(essay), review)
    assert example.judgements[1, labels.GRADES].tolist() == [1, 1, 1, 0, 0]
    found = example.marks[1:3, labels.FUNCTIONS].argmax(axis=1)
    assert [labels.FUNCTION_LETTERS[at] for at in found] == ["P", "R"]
    np.testing.assert_equal(example.roles[:, labels.UNANSWERED], [np.nan, np.nan, np.nan, 1])


def test_a_written_essay_comes_in_both_its_versions(ferries):
    sound, weak, *_ = ferries
    assert (label(sound, 1), label(weak, 1)) == ("sound", "vague")
    assert other_side(weak) == "the boat is slowDrivers hate the queue."
    assert weak.roles[[0, 4], labels.UNANSWERED].tolist() == [0, 1]
    assert sound.prompts == ("Bridge or ferry?",)


def test_a_written_graph_gives_its_components_and_links_beside_its_review(tmp_path):
    (tmp_path / "one.txt").write_text(
        "# ferry\nThe ferry\nI think [1M we should keep it].\n"
        "True, [1!3 it is slow]. But [2>3 we are few], so [3C a bridge is too dear].\n"
    )
    weak = ReviewedPassage(Span(38, 99), None, (Fault("vague", 38, 99),))
    (example,) = read_graphs(tmp_path, {"ferry": Review("ferry", None, (), (weak,))})
    assert label(example, 1) == "vague"
    graph = example.structure
    words = [example.body.text[start:end] for start, end in graph.spans]
    assert words == ["we should keep it", "it is slow", "we are few", "a bridge is too dear"]
    assert graph.types.argmax(axis=1).tolist() == [0, 2, 2, 1]
    assert (graph.heads.argmax(axis=1) - labels.MAX_LINK_DISTANCE).tolist() == [0, 2, 1, 0]
    assert example.sides[graph.spans[:, 0]].tolist() == [0, 0.5, 0, 0]


@pytest.mark.parametrize("line", ["[1C it is slow.", "[1>2 it is slow].", "[1>1 it is slow]."])
def test_a_written_graph_with_a_wrong_mark_is_refused_by_name(line, tmp_path):
    (tmp_path / "one.txt").write_text(f"# ferry\nThe ferry\n{line}\n")
    with pytest.raises(ArguscopeError, match="the essay ferry"):
        read_graphs(tmp_path, {})


def test_a_written_essay_with_an_unknown_label_is_refused_by_name(tmp_path):
    (tmp_path / "essays.txt").write_text(FERRY.replace("@@vague", "@@woolly"))
    with pytest.raises(ArguscopeError, match=r"ferry.*woolly"):
        written.read_essays(tmp_path)


@given(seed=st.integers(0, 2**32))
def test_variation_keeps_every_label_on_its_words(essays, seed):
    original, random = essays[0], Random(seed)
    drawn = varied(original, essays, Variation(no_breaks=0.4, more_breaks=0.4, typos=1), random)
    for before, after in zip(quotes(original), quotes(drawn), strict=True):
        assert [word[0] for word in after.split(" ")] == [word[0] for word in before.split(" ")]
    lone = alone(drawn, 2, 3)
    assert quotes(lone) == quotes(drawn)[3:5]
    assert other_side(lone) == quotes(lone)[0]


def test_only_another_essays_prompt_is_off_the_question(ferries):
    variation = Variation(no_title=0, prompt=0.5, wrong_prompt=0.5)
    drawn = [varied(ferries[0], ferries, variation, Random(seed)) for seed in range(30)]
    shown = {(example.prompt, example.off_question) for example in drawn if example.prompt}
    assert shown == {("Bridge or ferry?", 0), ("A ferry?", 1)}


def test_a_foreign_claim_makes_a_sound_passage_off_the_point(ferries):
    changed = swapped(ferries[0], (1, 3), ferries[2:], Random(0))
    assert "Cats like fish. We have few" in changed.body.text
    assert label(changed, 1) == "off_point"
    assert label(ferries[0], 1) == "sound"


@given(seed=st.integers(0, 2**32))
def test_no_alteration_mends_a_weak_passage_or_moves_a_label(ferries, seed):
    changed = altered(ferries[1], (1, 3), ferries, Random(seed))
    assert label(changed, 1) != "sound"
    assert other_side(changed) == other_side(ferries[1])
    assert all(changed.body.text[end - 1] == "." for _, end in changed.body.sentences)


def test_a_teacher_fills_in_only_what_is_unknown(essays):
    teacher, tokenizer = restore(Bundle.open(ROOT / "tests/model/samples/format-2"), 0)
    known = essays[0]
    bare = replace(
        Example.unlabelled(Essay.from_paragraphs(known.body.text.split("\n"))), title=known.title
    )
    filled, guessed = pseudo_labelled(teacher, text_encoder_for(teacher, tokenizer), [known, bare])
    assert quotes(guessed) == quotes(known)
    assert passages_in(guessed) == passages_in(known)
    assert np.array_equal(filled.roles[given := np.isfinite(known.roles)], known.roles[given])
    assert np.isfinite(filled.judgements[filled.opens]).all()


def test_saved_readings_of_format_1_still_open():
    (found,) = load_structures(ROOT / "tests/training/readings-format-1.jsonl").values()
    assert found == [[], [[0, 12, "claim", 0, False], [21, 40, "premise", 0, True]]]


@pytest.mark.slow
def test_the_written_texts_can_be_read_and_their_markup_is_gone():
    paragraphs = written.read_paragraphs(ROOT / "recipes/paragraphs")
    essays = written.read_essays(ROOT / "recipes/written") + read_graphs(
        ROOT / "recipes/graphs", {}
    )
    texts = [example.body.text for example in paragraphs + essays]
    assert not [text for text in texts if set(text) & set("{}|@")]
    assert all(quote == quote.strip(" .") for example in paragraphs for quote in quotes(example))

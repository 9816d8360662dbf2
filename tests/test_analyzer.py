from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import arguscope
from arguscope import Analysis, Analyzer, ArguscopeError, Refusal
from arguscope.document import Essay, Span

PARAGRAPH = (
    "First, cities should plant more trees. Trees cool the streets in summer, and they clean the "
    "air that we breathe. Furthermore, people who live near parks walk more often."
)


@pytest.fixture(scope="module")
def essay_text(examples):
    return (examples / "school-start.txt").read_text("utf-8")


def quotes(analysis):
    return [(component.type, analysis.quote(component)) for component in analysis.components]


def test_the_example_essay_has_its_thesis_and_three_arguments(examples):
    analysis = arguscope.analyze(examples / "school-start.txt")
    assert "nine o" in analysis.quote(analysis.thesis)
    assert [argument.paragraph for argument in analysis.arguments] == [1, 2, 3]
    assert analysis.arguments[1].verdict == "insufficient"
    premises = [c.id for c in analysis.components if c.type == "premise"]
    assert [relation.source for relation in analysis.relations] == premises


def test_an_essay_without_a_title_keeps_its_first_paragraph(analyzer, essay_text):
    analysis = analyzer.analyze(essay_text.partition("\n\n")[2])
    assert analysis.essay.title is None
    assert len(analysis.essay.paragraphs) == 5
    assert analysis.essay.paragraph_at(analysis.thesis.start) == 0


def test_a_single_paragraph_is_judged(analyzer):
    analysis = analyzer.analyze(PARAGRAPH)
    (argument,) = analysis.arguments
    assert argument.verdict is not None
    assert [analysis.quote(analysis.component(claim)) for claim in argument.claims] == [
        "cities should plant more trees"
    ]


def test_a_claim_without_premises_is_insufficient(analyzer):
    essay = Essay.from_paragraphs(["Trees.", "First, trees make a city cooler.", "The end."])
    analysis = analyzer.analyze_essay(essay, spans=[Span(15, 39)])
    assert [argument.verdict for argument in analysis.arguments] == ["insufficient"]


def test_a_story_has_no_argument(analyzer):
    story = "We got to the farm at ten. Ben fed the goats while I looked for eggs. Then it rained."
    assert analyzer.analyze(story).components == ()


@pytest.mark.parametrize(
    ("prompt", "is_off"),
    [("Should lessons begin later in the morning?", False), ("Should zoos be closed?", True)],
)
def test_an_essay_on_another_topic_is_off_its_question(analyzer, essay_text, prompt, is_off):
    analysis = analyzer.analyze(f"Prompt: {prompt}\n\n{essay_text}")
    assert (analysis.feedback[0].kind == "off_question") == is_off


def test_offsets_hold_with_crlf_emoji_and_accents(analyzer, essay_text):
    text = essay_text.replace("\n\n", " 😀👩‍🎓 café\n\n", 2)
    windows_text = text.replace("\n", "\r\n")
    plain, windows = (analyzer.analyze(form, verbatim=True) for form in (text, windows_text))
    assert windows.essay.text == windows_text
    assert quotes(windows) == quotes(plain)
    assert ("claim", "a later start would give teenagers the sleep they need") in quotes(windows)


def test_a_paragraph_of_2000_words_is_read_to_its_end(analyzer):
    analysis = analyzer.analyze(" ".join([PARAGRAPH] * 70))
    length = len(analysis.essay.text)
    assert len(analysis.essay.text.split()) > 2000
    assert {component.start * 20 // length for component in analysis.components} == set(range(20))
    assert analysis.components[-1].end > length - len(PARAGRAPH)


def test_a_result_does_not_depend_on_neighbours_threads_or_memory(analyzer, essay_text):
    alone = analyzer.analyze(essay_text)
    other = Analyzer(threads=1, remember=8)
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(other.analyze, [PARAGRAPH, essay_text, PARAGRAPH * 3, essay_text]))
    assert results[1] == results[3] == alone


def test_the_assignment_reaches_the_model(analyzer):
    plain = analyzer.analyze(PARAGRAPH)
    prompted = analyzer.analyze(PARAGRAPH, prompt="Should cities spend money on trees?")
    assert prompted.essay.text == plain.essay.text
    assert prompted.components != plain.components


def test_given_spans_are_kept_exactly(analyzer):
    essay = Essay.from_paragraphs([PARAGRAPH, PARAGRAPH], "Trees")
    spans = [Span(14, 44), Span(47, 51), Span(len(essay.text) - 30, len(essay.text))]
    analysis = analyzer.analyze_essay(essay, spans=spans)
    assert [component.span for component in analysis.components] == spans
    with pytest.raises(ArguscopeError, match="within one paragraph"):
        analyzer.analyze_essay(essay, spans=[Span(0, 20)])


def test_a_paragraph_of_invisible_characters_has_no_component(analyzer):
    assert analyzer.analyze_essay(Essay.from_paragraphs(["\u200b\ufeff"])).components == ()


def test_a_mistyped_path_is_not_analysed_as_an_essay():
    with pytest.raises(ArguscopeError, match=r"my essay\.docx: The file does not exist"):
        arguscope.analyze(Path("my essay.docx"))


def test_a_stream_goes_on_past_bad_input(analyzer, tmp_path):
    (tmp_path / "a.txt").write_text(PARAGRAPH)
    (tmp_path / "b.txt").write_text("")
    results = list(analyzer.stream([tmp_path, " ", tmp_path / "gone.txt", PARAGRAPH]))
    assert [type(result) for result in results] == [Analysis, Refusal, Refusal, Refusal, Analysis]
    assert results[0].components == results[-1].components


def test_a_stream_goes_on_past_an_unexpected_fault(analyzer, monkeypatch):
    monkeypatch.setattr("arguscope.analyzer.Analyzer.analyze_essay", lambda *_, **__: 1 / 0)
    results = list(analyzer.stream([PARAGRAPH, PARAGRAPH]))
    assert ["please report the fault" in result.error for result in results] == [True, True]


def test_an_argument_is_judged_as_it_is_given():
    claim = "Street trees make a town cooler in summer"
    sound = arguscope.judge(
        claim,
        [
            "a survey of 300 streets found those with trees four degrees cooler at noon",
            "the leaves keep the sun off the tarmac, so it stores less heat to give off at night",
            "where the trees were felled, the same streets were warmer the next year",
        ],
    )
    empty = arguscope.judge(claim, "Trees are very important for many reasons \udce9")
    assert (sound.claims, len(sound.premises), sound.faults) == (("c1",), 3, ())
    assert sound.sufficiency > empty.sufficiency
    assert empty.verdict == "insufficient"
    assert empty.faults


@pytest.mark.parametrize(("claim", "premises"), [("", ["It is hot."]), ("Plant trees.", None)])
def test_an_argument_without_words_is_refused(claim, premises):
    with pytest.raises(ArguscopeError, match="as a sentence or a clause"):
        arguscope.judge(claim, premises)

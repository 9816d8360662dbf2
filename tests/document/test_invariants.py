from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arguscope.document import Analysis, Argument, Component, Essay, Feedback, Relation, Span
from arguscope.errors import AnnotationError

ESSAY = Essay.from_paragraphs(["Ban cars. They are loud.", "Some need them."], "Cars")
THESIS = Component("a", "major_claim", 6, 14)
PREMISE = Component("b", "premise", 16, 29)
OBJECTION = Component("c", "claim", 32, 46, stance="against")


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Span(4, 4), "hold no text"),
        (lambda: Span(-1, 4), "hold no text"),
        (lambda: Essay("abc", (Span(0, 4),)), "has 3 characters"),
        (lambda: Essay("abcdef", (Span(0, 4), Span(3, 6))), "overlap"),
        (lambda: Component("a", "thesis", 0, 1), "Use one of"),
        (lambda: Component("a", "premise", 0, 1, stance="for"), "not a claim"),
        (lambda: Component("a", "claim", 0, 1, float("nan")), "from 0 to 1"),
        (lambda: Relation("a", "b", "rebuts"), "Use one of"),
        (lambda: Argument(0, (), (), 1.2), "from 0 to 1"),
        (lambda: Analysis(ESSAY, (Component("a", "claim", 40, 99),)), "outside the text"),
        (lambda: Analysis(ESSAY, feedback=(Feedback("strength", "", 0, 99),)), "outside the text"),
        (lambda: Analysis(ESSAY, (THESIS, Component("b", "claim", 13, 20))), "overlap"),
        (lambda: Analysis(ESSAY, (PREMISE, THESIS)), "out of order"),
        (lambda: Analysis(ESSAY, (THESIS, Component("a", "claim", 16, 20))), "share an id"),
        (lambda: Analysis(ESSAY, (THESIS,), (Relation("z", "a", "support"),)), "names z"),
        (lambda: Analysis(ESSAY, (THESIS,), (Relation("a", "a", "support"),)), "cycle"),
        (lambda: Analysis(ESSAY, arguments=(Argument(2, (), ()),)), "paragraph 2"),
        (lambda: Analysis(ESSAY, arguments=(Argument(0, ("z",), ()),)), "names z"),
    ],
)
def test_a_broken_invariant_is_named(build, cause):
    with pytest.raises(AnnotationError, match=cause):
        build()


def test_a_longer_cycle_is_refused():
    links = tuple(Relation(source, target, "support") for source, target in ("ab", "bc", "ca"))
    with pytest.raises(AnnotationError, match="cycle"):
        Analysis(ESSAY, (THESIS, PREMISE, OBJECTION), links)


def test_an_analysis_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        Analysis(ESSAY).components = ()


def test_a_stance_is_drawn_as_an_edge_to_the_thesis():
    link = Relation("b", "a", "support")
    analysis = Analysis(ESSAY, (THESIS, PREMISE, OBJECTION), (link,))
    assert analysis.graph_edges() == (link, Relation("c", "a", "attack"))
    assert analysis.has_counter_argument
    assert analysis.components_by_paragraph() == [[THESIS, PREMISE], [OBJECTION]]


@given(st.lists(st.text(min_size=1), max_size=5), st.none() | st.text())
def test_paragraph_offsets_quote_the_paragraphs(paragraphs, title):
    essay = Essay.from_paragraphs(paragraphs, title)
    assert [essay.quote(span) for span in essay.paragraphs] == paragraphs
    for index, span in enumerate(essay.paragraphs):
        assert essay.paragraph_at(span.start) == essay.paragraph_at(span.end - 1) == index
        assert essay.paragraph_at(span.end) is None

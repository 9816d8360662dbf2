"""Analyses for the tests of formats: one built by hand, and a strategy for any."""

from dataclasses import replace

from hypothesis import strategies as st

from arguscope import document
from arguscope.document import Analysis, Argument, Component, Essay, Feedback, Relation
from arguscope.formats.layout import arguments_by_paragraph, essay_around
from arguscope.readers.verbatim import verbatim_essay

TEXT = (
    "Trees on Café Street 🌳\n\n"
    "Our street needs trees, and I think the town should plant them this spring.\n\n"
    "First, trees keep a street cool, because their leaves shade the road & the <b>walls</b>. "
    "Some say that roots crack the pavement.\n\n"
    "Admittedly, planting costs money. Still, every street deserves its trees."
)


def sample(source="drafts/trees.txt"):
    """An analysis with something in every field."""

    def component(name, kind, words, confidence, stance=None):
        start = TEXT.index(words)
        return Component(name, kind, start, start + len(words), confidence, stance)

    components = (
        component("c1", "major_claim", "the town should plant them this spring", 0.97),
        component("c2", "claim", "trees keep a street cool", 0.9, "for"),
        component("c3", "premise", "their leaves shade the road & the <b>walls</b>", 0.88),
        component("c4", "premise", "roots crack the pavement", 0.61),
        component("c5", "claim", "planting costs money", 0.7, "against"),
        component("c6", "major_claim", "every street deserves its trees", 0.8),
    )
    left_out = (document.LeftOut("Works Cited", "reference list"),)
    return Analysis(
        replace(verbatim_essay(TEXT, source), author="Pupil 7", left_out=left_out),
        components,
        (Relation("c3", "c2", "support", 0.93), Relation("c4", "c2", "attack", 0.55)),
        (Argument(1, ("c2",), ("c3", "c4"), 0.31, "insufficient", 'Shade "cools" a street.'),),
        (
            Feedback(
                "insufficient",
                "What else shows this?",
                components[1].start,
                components[1].end,
                leads=True,
            ),
        ),
        document.ModelInfo("sample", "1"),
    )


def passages(thesis=True):
    """Two passages in a paragraph, one over two paragraphs, and an answer in the next one."""
    essay = Essay.from_paragraphs(
        [
            "Keep the pool open 🏊. Swimming is healthy. It is just good. Lessons save lives.",
            "Drownings fell by half where they are taught.",
            "Some say that it costs too much.",
            "Yet tickets pay for the heating.",
        ],
    )
    essay = replace(essay, source="pool.txt")

    def at(first, last=None):
        last = last or first
        return essay.text.index(first), essay.text.index(last) + len(last)

    components = (
        Component("c1", "major_claim", *at("Keep the pool open"), 0.9),
        Component("c2", "claim", *at("Swimming is healthy"), 0.9, "for"),
        Component("c3", "premise", *at("It is just good"), 0.9),
        Component("c4", "claim", *at("Lessons save lives"), 0.9, "for"),
        Component("c5", "premise", *at("Drownings", "taught"), 0.9),
        Component("c6", "claim", *at("it costs too much"), 0.9, "against"),
        Component("c7", "premise", *at("tickets", "heating"), 0.9),
    )
    relations = (
        Relation("c3", "c2", "support", 0.8),
        Relation("c5", "c4", "support", 0.8),
        Relation("c7", "c6", "attack", 0.8),
    )
    vague = document.Fault("vague", *at("It is just good."), 0.6)
    evidence = document.Strength("evidence", *at("Drownings", "taught."))
    weak, sound = at("Swimming", "good."), at("Lessons", "taught.")
    arguments = (
        Argument(0, ("c2",), ("c3",), 0.1, "insufficient", None, *weak, 0.7, (vague,)),
        Argument(0, ("c4",), ("c5",), 0.9, "sufficient", None, *sound, 0.8, (), evidence),
        Argument(2, ("c6",), (), local_sufficiency=0.2),
        Argument(3, (), ("c7",), 0.5, "unsure", local_sufficiency=0.5),
    )
    return Analysis(essay, components[0 if thesis else 1 :], relations, arguments).with_feedback()


def bare(source="bare.txt"):
    """An essay in which nothing was found."""
    return Analysis(replace(Essay.from_paragraphs(["It rained all day."]), source=source))


def edges(analysis):
    """The graph by the components' places in the text order, whatever their ids."""
    order = {component.id: index for index, component in enumerate(analysis.components)}
    return sorted((order[e.source], order[e.target], e.type) for e in analysis.graph_edges())


def quoted_edges(analysis):
    quotes = {component.id: analysis.quote(component) for component in analysis.components}
    return sorted((quotes[e.source], quotes[e.target], e.type) for e in analysis.graph_edges())


def spans(analysis):
    return [(c.type, c.start, c.end) for c in analysis.components]


AWKWARD = [
    *"ab é中😀.,:'\"<>&[]{}*_#@\\/-+=\t\u0301\xa0",
    "]]>",
    "&amp;",
    "<!--",
    "//",
    ".A.",
    ":love:",
]
LINE_ENDS = ["\n", "\r\n", "\r", "\n\n", "\u2028", "\x85"]


@st.composite
def analyses(draw, alphabet=(*AWKWARD, *LINE_ENDS)):
    """Premises form a forest, and claims have a stance where there is a thesis, as the model's."""
    filler = st.lists(st.sampled_from(alphabet), max_size=6).map("".join)
    confidences = st.none() | st.floats(0, 1)
    kinds = draw(st.lists(st.sampled_from(["major_claim", "claim", "premise"]), max_size=7))
    text, components = "Opening words." + draw(filler), []
    for number, kind in enumerate(kinds, 1):
        words = f"{draw(st.sampled_from(['w', '😀', '<']))}{draw(filler)}x"
        has_stance = kind == "claim" and "major_claim" in kinds
        stance = draw(st.sampled_from(["for", "against"])) if has_stance else None
        span = len(text), len(text) + len(words)
        components.append(Component(f"c{number}", kind, *span, draw(confidences), stance))
        text += words + draw(filler)
    placed, relations = [c.id for c in components if c.type != "premise"], []
    for premise in draw(st.permutations([c.id for c in components if c.type == "premise"])):
        if placed:
            target, kind = (
                draw(st.sampled_from(placed)),
                draw(st.sampled_from(["support", "attack"])),
            )
            relations.append(Relation(premise, target, kind, draw(confidences)))
        placed.append(premise)
    relations.sort(key=lambda relation: relation.source)
    essay = essay_around(text, [component.span for component in components], "essay.txt")
    analysis = Analysis(essay, tuple(components), tuple(relations))
    arguments = tuple(
        replace(
            argument,
            sufficiency=draw(st.floats(0, 1)),
            verdict="unsure",
            conclusion=draw(st.none() | filler),
        )
        for argument in arguments_by_paragraph(analysis)
        if argument.premises and not analysis.other_side() >= {*argument.claims, *argument.premises}
    )
    return replace(analysis, arguments=arguments)

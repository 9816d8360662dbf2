"""Analyses built in the test, so that what a report must show is known exactly."""

import re
from dataclasses import replace

from hypothesis import strategies as st

from arguscope.document import (
    Analysis,
    Argument,
    Component,
    Essay,
    Feedback,
    LeftOut,
    ModelInfo,
    Relation,
    Span,
)

_MARK = re.compile(r"\{(\w+):(.*?)\}", re.DOTALL)
_TYPES = {"m": "major_claim", "c": "claim", "x": "claim", "p": "premise"}
_STANCES = {"c": "for", "x": "against"}


def annotated(paragraphs, links="", *, title=None, verdicts=None, notes=(), model=None, **essay):
    """Components are written {id:words}: m1 a major claim, c1 and x1 claims for and against,
    p1 a premise. Links are p1+c1 or p1-c1. A note is its kind, message and the words it points at.
    """
    plain = replace(
        Essay.from_paragraphs([_MARK.sub(r"\2", p) for p in paragraphs], title), **essay
    )
    components = []
    for span, paragraph in zip(plain.paragraphs, paragraphs, strict=True):
        for mark in _MARK.finditer(paragraph):
            name, start = mark[1], span.start + len(_MARK.sub(r"\2", paragraph[: mark.start()]))
            end, stance = start + len(mark[2]), _STANCES.get(name[0])
            components.append(Component(name, _TYPES[name[0]], start, end, stance=stance))
    relations = [
        Relation(source, target, "support" if sign == "+" else "attack")
        for source, sign, target in re.findall(r"(\w+)([+-])(\w+)", links)
    ]
    arguments = [Argument(at, (), (), *verdict) for at, verdict in (verdicts or {}).items()]
    feedback = [
        Feedback(kind, message, start, start + len(words), rank < 3 and kind != "strength")
        for rank, (kind, message, words) in enumerate(notes)
        for start in [plain.text.index(words)]
    ]
    return Analysis(plain, *map(tuple, (components, relations, arguments, feedback)), model)


MODEL = ModelInfo("tiny", "1.0")
GARDEN = annotated(
    [
        "The yard is bare 🌱🌱. I think {m1:our school should plant a garden}.",
        "First, {c1:a garden teaches biology}. {p1:Pupils see each stage of growth}, and "
        "{p2:they remember what they touch}.",
        "Also, {c2:it would make lunch better}. {p3:My uncle’s tomatoes taste good}.",
        "Some say {x1:it costs too much}, but {p4:parents have offered the tools}.",
        "So {m2:we should start digging}.",
    ],
    "p1+c1 p2+p1 p3+c2 p4-x1",
    title="A school garden",
    verdicts={1: (0.91, "sufficient"), 2: (0.2, "insufficient"), 3: (0.48, "unsure")},
    notes=[
        ("insufficient", "Would a doubter agree?", "lunch better. My uncle’s"),
        ("unsupported_claim", "What shows this?", "it costs too much"),
        ("no_claim", "What is the point here?", "The yard is bare"),
        ("strength", "Could you do this again?", "a garden teaches biology"),
        ("unanswered_objection", "How do you answer this?", "Some say"),
    ],
    model=MODEL,
    left_out=(LeftOut("Period 4 English", "name block"),),
    source="class/garden.txt",
)
NO_ARGUMENT = annotated(["We walked to the lake and had lunch."], model=MODEL)
# Gold annotations: no thesis or model, links across paragraphs, a premise with three targets.
TANGLED = annotated(
    ["{c1:Trams are clean}. {c2:Trams are quiet}.", "{p1:They run on wires}. {x1:They smell}."],
    "p1+c1 p1+c2 p1-x1 x1-c1",
    verdicts={0: (None, "insufficient"), 1: (None, None)},
)
MARKUP = "<script>alert(1)</script> [bold]x[/] [/nope] &amp; ]]> :smile: \x1b[31m\x07\x9b\u202e\x00"
HOSTILE = annotated(
    [f"{MARKUP} {{c1:{MARKUP} claim}} {{p1:{MARKUP} premise}}"],
    "p1+c1",
    title=MARKUP,
    notes=[("insufficient", MARKUP, "premise")],
    left_out=(LeftOut(MARKUP, MARKUP),),
    source=f"caf\udce9 {MARKUP}",
    author=MARKUP,
    model=ModelInfo(MARKUP, MARKUP),
)


def chain(length):
    """Premises that each support the one before."""
    text = " ".join(f"{{p{at}:step number {at}}}." for at in range(length))
    return annotated([text], " ".join(f"p{at}+p{at - 1}" for at in range(1, length)))


def long_essay(claims=5, premises=4):
    filler = "because the words of a real reason run on for two or three lines of a narrow box"
    body = [
        f"{{c{c}:Claim number {c} holds {filler}}}. "
        + " ".join(
            f"{{p{c}_{p}:Reason {c}.{p} holds {filler} end{c}x{p}}}." for p in range(premises)
        )
        for c in range(claims)
    ]
    links = " ".join(f"p{c}_{p}+c{c}" for c in range(claims) for p in range(premises))
    return annotated(["{m1:This is the thesis}.", *body], links)


@st.composite
def analyses(draw):
    """Any valid analysis: components and passages may cross paragraphs or lie outside them."""
    text = draw(st.text("ab <&\né🌱", min_size=1, max_size=80))

    def spans():
        cuts = sorted(draw(st.sets(st.integers(0, len(text)), max_size=24)))
        return [Span(start, end) for start, end in zip(cuts[::2], cuts[1::2], strict=False)]

    components = []
    for at, span in enumerate(spans()):
        kind = draw(st.sampled_from("mcxp"))
        components.append(
            Component(f"{kind}{at}", _TYPES[kind], span.start, span.end, stance=_STANCES.get(kind))
        )
    # Links follow one order of the components, and major claims start none, so no cycle forms.
    order = draw(st.permutations(components))
    relations = [
        Relation(source.id, target.id, draw(st.sampled_from(["support", "attack"])))
        for at, source in enumerate(order)
        if at and source.type != "major_claim"
        for target in draw(st.lists(st.sampled_from(order[:at]), max_size=2, unique=True))
    ]
    feedback = [Feedback("no_claim", "Why?", span.start, span.end) for span in spans()]
    essay = Essay(text, tuple(spans()))
    # Drawn twice, so that some overlap.
    passages = [*spans(), *spans()[:1]] if essay.paragraphs else []
    arguments = [Argument(0, (), (), 0.1, "insufficient", None, s.start, s.end) for s in passages]
    return Analysis(essay, *map(tuple, (components, relations, arguments, feedback)))

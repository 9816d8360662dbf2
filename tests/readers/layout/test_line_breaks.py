import re

import pytest

from arguscope.readers.documents import read_text
from arguscope.readers.layout.hyphens import join_lines
from tests.readers.made_files import PARAGRAPHS, TITLE, body, wrapped


@pytest.mark.parametrize("width", [40, 60, 72, 80, 120])
@pytest.mark.parametrize(("indent", "between"), [("", "\n\n"), ("    ", "\n"), ("\t", "\n")])
def test_wrapped_lines_are_joined(width, indent, between):
    essay = read_text(TITLE + between + wrapped(PARAGRAPHS, width, indent, between))
    assert (essay.title, body(essay)) == (TITLE, PARAGRAPHS)


def test_short_last_lines_alone_part_paragraphs():
    assert body(read_text(wrapped(PARAGRAPHS, 72, between="\n"))) == PARAGRAPHS


def test_double_spaced_lines_are_joined():
    text = wrapped(PARAGRAPHS, 60, "    ", "\n").replace("\n", "\n\n")
    assert body(read_text(text)) == PARAGRAPHS


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [70, 1000])
def test_paragraphs_without_capitals_or_full_stops_stay_as_they_are(width, between):
    paragraphs = [re.sub("[.,]", "", text.lower()) for text in PARAGRAPHS]
    essay = read_text(wrapped(paragraphs, width, "  ", between))
    assert (essay.title, body(essay), essay.left_out) == (None, paragraphs, ())


def test_short_sentences_on_their_own_lines_are_not_joined():
    lines = ["I think the buses should be free.", "They cost too much for us.", "We must act."] * 3
    assert body(read_text("\n".join(lines))) == lines


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        ("Prompt: Who should pay for buses?\nShould Buses Be Free?\n", ""),
        ("Prompt:\nWho should pay for buses?\n", ""),
        ("Title: Should buses be free?\n", "\nSmith, J. (2020). Free transit. Penguin."),
        ("Dear Principal.\n", "\nSincerely,\nJane Doe"),
    ],
)
def test_a_sentence_a_line_keeps_the_paragraphs_that_blank_lines_mark(before, after):
    paragraphs = [
        ["Our buses should be free for everyone.", "Why?", "Three things will show it."],
        ["Fares keep the poorest at home.", "My neighbour walks an hour to the clinic."],
        ["Free buses would empty the roads.", "Each one takes forty cars off the bridge."],
        ["So let us drop the fares for good."],
    ]
    lines, usual = (
        read_text(before + "\n\n".join(map(between.join, paragraphs)) + after) for between in "\n "
    )
    assert body(lines) == [" ".join(sentences) for sentences in paragraphs]
    assert lines == usual


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["the coun-", "cil is well-", "known"], "the council is well-known"),
        (["the coun-", "cil of Wester-", "gaarde"], "the council of Westergaarde"),
        (["a neigh-", "bouring town"], "a neighbouring town"),
        (["a life-", "long habit"], "a life-long habit"),
        (
            ["a coun-", "cil to co-", "operate and co-operate"],
            "a council to co-operate and co-operate",
        ),
        (["the mid-", "1990s and anti-", "American"], "the mid-1990s and anti-American"),
        (["short-", "and long-term"], "short- and long-term"),
        (["free—", "at last -", "for all"], "free—at last - for all"),
        (["the coun\xad", "cil"], "the council"),
    ],
)
def test_hyphens_at_line_ends(lines, joined):
    assert join_lines([lines]) == [joined]

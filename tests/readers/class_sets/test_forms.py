import pytest

from tests.readers.class_sets.sets import as_csv, as_xlsx, read, refusal, submissions_in_upload
from tests.readers.made_files import PARAGRAPHS, body, text_of

ESSAYS = [text_of(*PARAGRAPHS[:n], *PARAGRAPHS[n + 1 :]) for n in range(3)]
CLASS = list(zip(["Bo Lund", "Cy Moss", "Di Voss"], ESSAYS, strict=True))
REFLECTIONS = [paragraph[:140] for paragraph in PARAGRAPHS[:3]]
PROMPT = "Should the buses of our town be free? Give your view, with reasons."


def form(columns):
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def submissions(columns):
    return list(submissions_in_upload("a.csv", as_csv(form(columns))))


NAMES = [name for name, _ in CLASS]


@pytest.mark.parametrize(
    "essay", ["Essay question", "Untitled Question", "Assignment", "Q2", "Comments"]
)
@pytest.mark.parametrize("remark", ["How did you find this essay?", "Reflection"])
def test_the_long_answers_are_the_essays_and_the_choice_is_told(essay, remark):
    items = submissions({"Name": NAMES, remark: REFLECTIONS, essay: ESSAYS})
    assert [(item.author, item.content) for item in items] == CLASS
    assert (items[0].hand_in.column, items[0].hand_in.name_column) == (essay, "Name")
    assert items[0].hand_in.passed_over == (remark,)


@pytest.mark.parametrize(
    "columns",
    [
        {"Why?": ESSAYS, "How did you find this essay?": [text[:500] for text in ESSAYS]},
        {"Upload your essay": ["https://example.org/1"] * 3, "How did it go?": REFLECTIONS},
    ],
)
def test_a_close_choice_is_asked(columns):
    assert "Several columns" in refusal("a.csv", as_csv(form({"Name": NAMES, **columns})))


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Why? [Feedback]", [text * 2 for text in ESSAYS]),
        ("Teacher comments", [text * 2 for text in ESSAYS]),
        ("Read this first", [ESSAYS[0] * 3] * 3),
        ("source_text", [ESSAYS[0] * 3] * 3),
    ],
)
def test_the_teachers_words_are_no_essay_however_long(heading, cells):
    assert read("a.csv", as_csv(form({"Name": NAMES, heading: cells, "Why?": ESSAYS}))) == CLASS


@pytest.mark.parametrize(
    "columns",
    [
        {"What is your name?": NAMES, "What is your name? [Score]": ["0"] * 3},
        {"Email": ["anonymous"] * 3, "Name": [""] * 3, "Name2": NAMES, "Points - Name": "000"},
        {"Last": ["Lund", "Moss", "Voss"], "First": ["Bo", "Cy", "Di"]},
    ],
)
def test_a_forms_names(columns):
    assert read("a.csv", as_csv(form({**columns, "Essay": ESSAYS}))) == CLASS


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_the_header_rows_of_qualtrics_are_no_pupils(save):
    rows = [
        ["StartDate", "ResponseId", "Q1", "Q2"],
        ["Start Date", "Response ID", "Your name", PROMPT * 2],
    ]
    rows += [['{"ImportId":"a"}'] * 4] if save is as_csv else []
    data = save(rows + [["2025-05-02", "R_1", *row] for row in CLASS])
    assert read("a.csv", data) == read("a.csv", data, text_column="Q2", name_column="Q1") == CLASS


def test_a_second_response_is_a_later_draft_but_a_namesakes_is_not():
    items = submissions(
        {
            "Timestamp": ["5/3/2025 8:00", "5/2/2025 9:00", "5/2/2025 8:00"],
            "Email Address": ["a@example.org", "b@example.org", "A@example.org"],
            "Name": ["Bo Lund"] * 3,
            "Essay": ESSAYS,
        }
    )
    assert [(item.hand_in.draft, item.hand_in.latest) for item in items] == [
        (2, True),
        (1, True),
        (1, False),
    ]
    assert items[0].hand_in.pupil == items[2].hand_in.pupil != items[1].hand_in.pupil


@pytest.mark.parametrize(
    ("heading", "cell", "prompt"),
    [
        ("Prompt", PROMPT, PROMPT),
        ("essay_question", PROMPT * 3, PROMPT * 3),
        ("assignment", PROMPT, PROMPT),
        ("Assignment", "Persuasive Essay 2", None),
        ("prompt", "3", None),
    ],
)
def test_a_prompt_column_is_the_assignment(heading, cell, prompt):
    item, *_ = submissions({"Name": NAMES, heading: [cell] * 3, "Text": ESSAYS})
    assert (item.content, item.read().prompt) == (ESSAYS[0], prompt)


def test_a_cell_of_excels_greatest_length_gets_a_warning():
    cut, whole = submissions(
        {"Name": "AB", "Essay": [(ESSAYS[0] * 99)[:n] for n in (32_767, 32_768)]}
    )
    assert "probably cut" in cut.hand_in.warnings[0]
    assert not whole.hand_in.warnings


@pytest.mark.parametrize(
    "cell",
    [
        "<br /><br />".join(PARAGRAPHS),
        "<br />\n<br />\n".join(PARAGRAPHS),
        "<b>" + "</b>\n\n".join(PARAGRAPHS),
        "".join(f"&lt;p&gt;{text}&lt;/p&gt;" for text in PARAGRAPHS),
        "\n".join(PARAGRAPHS).replace("’", "&#8217;").replace("é", "&eacute;"),
        "_x000D_\n".join(PARAGRAPHS),
        "\\n\\n".join(PARAGRAPHS),
        "\n".join(PARAGRAPHS).encode().decode("latin-1"),
    ],
    ids=range(8),
)
def test_what_a_forms_editor_left_in_a_cell_is_not_the_pupils(cell):
    (item,) = submissions({"Name": ["Bo"], "Essay": [cell]})
    assert body(item.read()) == PARAGRAPHS


def test_signs_that_only_look_like_markup_stay():
    text = "If x <y and a<b, then R&D wins &amp; <my town> gains."
    (item,) = submissions({"Name": ["Bo"], "Essay": [text]})
    assert item.read().text == text.replace("&amp;", "&")

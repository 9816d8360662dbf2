import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arguscope.readers.class_sets import submissions_in
from arguscope.readers.limits import Limits
from tests.readers.class_sets.sets import (
    CLASS,
    ROWS,
    as_csv,
    as_jsonl,
    as_xlsx,
    as_zip,
    essay,
    members_of,
    read,
    refusal,
    setting_named,
    submissions_in_upload,
)

QUESTION = (
    "In three to five paragraphs, say whether our town should build a new park on the old lot, "
    "and give the reasons that you find the strongest for that view"
)


def with_column(heading, cells, rows=ROWS):
    return [[*row, cell] for row, cell in zip(rows, [heading, *cells], strict=True)]


SAME_AS_CLEAN = {
    "clean.csv": as_csv(ROWS),
    "semicolons.csv": as_csv(ROWS, "cp1252", delimiter=";"),
    "pipes.csv": as_csv(ROWS, delimiter="|"),
    "tabs.TSV": as_csv(ROWS, delimiter="\t"),
    "unicode-text.txt": as_csv(ROWS, "utf-16", delimiter="\t"),
    "marked.csv": as_csv(ROWS, "utf-8-sig", quoting=1),
    "old-mac.csv": as_csv(ROWS, lineterminator="\r"),
    "hinted.csv": b"sep=;\r\n" + as_csv(ROWS, delimiter=";"),
    "titles.csv": as_csv([["Essay"], [QUESTION], ["Teacher:", "Room 4", "May"], [], *ROWS]),
    "long-title.csv": as_csv([["Prompt:", QUESTION], *ROWS]),
    "typed-titles.csv": b'Room 4, May\n"Parks" essays\nOne, two, three, four\n' + as_csv(ROWS),
    "total.csv": as_csv([*ROWS, ["Average", ""]]),
    "fenced.csv": b"```csv\n" + as_csv(ROWS) + b"```\n",
    "marked-up.csv": as_csv([ROWS[0], *([f"<b>{name}</b>&nbsp;", text] for name, text in CLASS)]),
    "survey_12_345_a.csv": as_csv(ROWS),
    "capitals.csv": as_csv([[" NAME ", "ESSAY"], *CLASS]),
    "gaps.csv": as_csv([ROWS[0], [], ROWS[1], ["", " "], *ROWS[2:], []]),
    "pasted-twice.csv": as_csv([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "form.csv": as_csv([["What is your name?", QUESTION], *CLASS]),
    "indexed.csv": as_csv([["", *ROWS[0]], *([n, *row] for n, row in enumerate(CLASS))]),
    "prompt.csv": as_csv(with_column("Prompt", [QUESTION] * 3)),
    "teacher.csv": as_csv(with_column("Teacher name", ["Room 4"] * 3)),
    "clean.jsonl": as_jsonl(ROWS),
    "standard input": as_jsonl(ROWS).replace(b"\n", b"\r\n\r\n"),
    "array.json": b"[\n" + as_jsonl(ROWS).replace(b"\n", b",\n") + b"]\n",
    "clean.xlsx": as_xlsx(ROWS),
    "titles.xlsx": as_xlsx([["English 11"], [], *([None, *row] for row in ROWS)]),
    "cover.xlsx": as_xlsx([["Read me"], ["Essays are on the next sheet"]], Essays=ROWS),
    "workbook.csv": as_xlsx(ROWS),
}


@pytest.mark.parametrize("name", SAME_AS_CLEAN)
def test_a_table_saved_another_way_gives_the_same_submissions(name):
    assert read(name, SAME_AS_CLEAN[name]) == CLASS
    sources = [str(item.source) for item in submissions_in_upload(name, SAME_AS_CLEAN[name])]
    assert sources == [f"{name}#{number}" for number in (1, 2, 3)]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")), st.sampled_from(",;\t"))
def test_any_cell_comes_back_unchanged(text, separator):
    rows = [*ROWS, ["Di", f"x{text}"], ["Ed", "Last."]]
    expected = [tuple(row) for row in rows[1:]]
    assert read("a.csv", as_csv(rows, delimiter=separator)) == expected
    assert read("a.jsonl", as_jsonl(rows)) == expected


def test_a_header_typed_with_spaces_is_understood():
    data = as_csv(ROWS).replace(b"Name,", b"Name, ").replace(b',"Parks', b', "Parks')
    assert read("a.csv", data) == CLASS


def test_one_unquoted_column_is_not_split_at_its_commas():
    lines = [" ".join(text.split()) for _, text in CLASS]
    assert read("a.csv", "\n".join(["essay", *lines]).encode()) == [(None, s) for s in lines]


def test_a_table_without_a_header_loses_no_row():
    assert read("a.csv", as_csv([["Town Parks", *row] for row in CLASS])) == CLASS
    numbered = [(str(number), text) for number, (_, text) in enumerate(CLASS)]
    assert read("a.csv", as_csv(numbered)) == [(None, text) for _, text in CLASS]
    assert read("a.csv", as_csv(numbered), name_column="1") == numbered


def test_a_table_saved_as_txt_is_told_from_a_name_block():
    rows = [["Name", "Persuasive essay"], *([name, QUESTION] for name, _ in CLASS)]
    assert read("a.txt", as_csv(rows, delimiter="\t")) == [tuple(row) for row in rows[1:]]
    document = f"Name\tEssay 1\n\t{QUESTION}".encode()
    assert read("a.txt", document) == [(None, document)]


@pytest.mark.parametrize(
    ("headings", "cells", "author"),
    [
        (["Last name", "First name"], ["Lee", "Sam"], "Sam Lee"),
        (["Nachname", "Vorname"], ["Lee", "Sam"], "Sam Lee"),
        (["Surname", "Name"], ["Lee", "Sam"], "Sam Lee"),
        (["Student ID", "studentName"], ["7", "Sam"], "Sam"),
        (["Name", "Email Address"], ["", "sam@example.org"], "sam@example.org"),
        (["essay_id", "score"], ["A1", "4"], "A1"),
    ],
)
def test_the_best_label_is_chosen(headings, cells, author):
    data = as_csv([[*headings, "Text"], [*cells, essay("us")]])
    assert read("a.csv", data) == [(author, essay("us"))]


def test_two_essay_columns_are_listed_with_the_setting_that_chooses():
    data = as_csv(with_column("Revised essay", [essay("all")] * 3))
    message = refusal("a.csv", data)
    assert '1 "Name", 2 "Essay", 3 "Revised essay"' in message
    assert setting_named("a.csv", data) == "text_column"
    assert read("a.csv", data, text_column="essay") == CLASS
    assert read("a.csv", data, text_column="3")[0] == ("Zoë A", essay("all"))
    assert 'no column "Draft"' in refusal("a.csv", data, text_column="Draft")


def test_two_name_columns_are_listed_with_the_setting_that_chooses():
    data = as_csv(with_column("Student name", "XYZ"))
    assert setting_named("a.csv", data) == "name_column"
    assert read("a.csv", data, name_column="Name") == CLASS


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", as_csv(ROWS[:1]), "no rows"),
        ("a.csv", as_csv([["Name", "Mark"], ["Cy", "4"]]), "No column holds essays"),
        ("a.csv", bytes(range(8)) * 100, "binary"),
        ("a.jsonl", b"Just words.\n", "not JSON Lines"),
        ("a.xlsx", as_xlsx(ROWS)[:2000], "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it as XLSX"),
    ],
    ids=range(6),
)
def test_a_table_that_cannot_be_used_is_refused_with_its_cause(name, data, cause):
    assert cause in refusal(name, data)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Di,\r\n", "essay cell is empty"),
        ("Di\r\n", "essay cell is empty"),
        ('Di,"Parks\n\nThey are good, I think\r\n', "lines 7 to 9 has a stray or unclosed"),
        ('Di,"She said "no" to it.\n\nThen, she left."\r\n', "lines 7 to 9 has a stray"),
        ("Di,Parks are good, and they are cheap.\r\n", "line 7 has more cells"),
        ("Di," + "word " * 3000 + "\r\n", "larger than 0.01 MB"),
    ],
    ids=range(6),
)
def test_a_bad_csv_row_costs_only_that_row(row, cause):
    data = as_csv(ROWS[:2]) + row.encode() + as_csv(ROWS[2:])
    first, (_, bad), *rest = read("a.csv", data, limits=Limits(document_mb=0.01))
    assert [first, *rest] == CLASS
    assert cause in bad


def test_an_unquoted_tsv_cell_may_open_with_a_quotation():
    text = '"Green is good" says the sign, and I agree.'
    data = f"name\ttext\nDi\t{text}\nEd\tYes.\n".encode()
    assert read("a.tsv", data) == [("Di", text), ("Ed", "Yes.")]


@pytest.mark.parametrize("line", [b'{"Name": "Di", "Ess', b"[1]", b"[" * 9999, b'{"other": null}'])
def test_a_bad_json_line_costs_only_that_line(line):
    (_, bad), *rest = read("a.jsonl", line + b"\n" + as_jsonl(ROWS))
    assert rest == CLASS
    assert bad.startswith("refused")


def test_a_cell_may_be_longer_than_the_csv_modules_default():
    assert read("a.csv", as_csv([*ROWS, ["Di", "word " * 40_000]]))[-1] == ("Di", "word " * 40_000)


def test_every_sheet_of_essays_is_read():
    data = as_xlsx(ROWS[:2], Marks=[["Name", "Mark"], ["Cy", 4]], Later=[ROWS[0], *ROWS[2:]])
    assert read("a.xlsx", data) == CLASS
    assert [str(item.source) for item in submissions_in_upload("a.xlsx", data)][
        1
    ] == "a.xlsx/Later#1"


def with_sheet(xml):
    return as_zip(members_of(as_xlsx(ROWS)) | {"xl/worksheets/sheet1.xml": xml})


def sheet_of(*rows):
    """A sheet that declares one cell, as some programs' do. A cell is XML, or an inline string."""
    inline = "<c t='inlineStr'><is><t>{}</t></is></c>"
    cells = ("".join(c if c[0] == "<" else inline.format(c) for c in row) for row in rows)
    return with_sheet(
        "<worksheet xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'>"
        f"<dimension ref='A1'/><sheetData>{''.join(f'<row>{row}</row>' for row in cells)}"
        "</sheetData></worksheet>"
    )


def test_rich_text_formulas_numbers_and_escapes_give_what_the_cell_shows():
    rich = (
        "<c t='inlineStr'><is><r><t>Parks </t></r><r><t>help._x000D__xD83C__xDF33_</t></r>"
        "<rPh sb='0' eb='1'><t>sound</t></rPh></is></c>"
    )
    header = ["Name", "<c t='str'><f>A9</f><v>Essay</v></c>"]
    data = sheet_of(header, ["<c><v>7.654321E6</v></c>", rich])
    assert read("a.xlsx", data) == [("7654321", "Parks help.\r🌳")]


@pytest.mark.parametrize(
    "xml",
    [
        '<!DOCTYPE a [<!ENTITY e "Essay">]><a><row><c><v>&e;</v></c></row></a>',
        "<a>" * 100_000,
        "<a><row>" + "<c/>" * 100_000,
        "<a>" + "<b/>" * 600_000 + "</a>",
        "<a b='" + "x" * 6_000_000 + "'/>",
    ],
    ids=["entities", "depth", "cells", "padding", "attribute"],
)
def test_a_workbook_built_to_cost_memory_is_refused(xml):
    assert "damaged" in refusal("a.xlsx", with_sheet(xml), limits=Limits(document_mb=5))


@pytest.mark.parametrize(("name", "save"), [("a.csv", as_csv), ("a.jsonl", as_jsonl)])
def test_tables_stream(tmp_path, name, save):
    path = tmp_path / name
    path.write_bytes(save([ROWS[0], *[["Cy", essay("us") * 20]] * 3000]))
    tracemalloc.start()
    count = sum(1 for _ in submissions_in([path]))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 3000
    assert peak < path.stat().st_size / 4


@pytest.mark.slow
def test_the_persuade_corpus_is_a_table(shared):
    items = list(submissions_in([shared / "data/persuade/essays.jsonl"]))
    assert len({item.author for item in items if item.content}) == 2700

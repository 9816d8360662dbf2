import codecs
import csv
import io
from itertools import islice, repeat
from urllib.parse import unquote

import pytest
from lxml import html

from arguscope.document import Refusal
from arguscope.report.class_folder import class_files
from arguscope.report.class_table import ClassRow, class_csv, render_index, row_of
from arguscope.report.view import view_of
from tests.report.samples import GARDEN, HOSTILE, NO_ARGUMENT, annotated

SCAN = Refusal("class.zip/scan.pdf", "It holds no text. Save it as a Word file.", "Élève C")


def table(data):
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_a_row_counts_what_was_found_and_unsure_is_not_weak():
    assert row_of(GARDEN) == ClassRow(
        "garden.txt", "class/garden.txt", None, "A school garden", 58, "Yes", 3, 4, (3,), "Yes"
    )


def test_an_essay_without_verdicts_is_not_said_to_have_no_weak_paragraph():
    assert row_of(NO_ARGUMENT).weak_paragraphs is None


def test_dismissals_change_only_their_own_cells():
    notes = [(kind, "?", "Trams") for kind in ("no_thesis", "insufficient", "no_opposing_view")]
    weak = (0.1, "insufficient")
    analysis = annotated(["{c1:Trams win}.", "{c2:So}."], verdicts={0: weak, 1: weak}, notes=notes)
    rows = [row_of(analysis, dismissed) for dismissed in ((), {0}, {1}, {2})]
    assert [(row.thesis, row.weak_paragraphs, row.counter_argument) for row in rows] == [
        ("No", (1, 2), "No"),
        ("Yes (teacher)", (1, 2), "No"),
        ("No", (2,), "No"),
        ("No", (1, 2), "Yes (teacher)"),
    ]


def test_a_mark_without_a_feedback_item_can_be_dismissed_too():
    weak = (0.1, "insufficient")
    notes = [("insufficient", "?", "Trams")]
    analysis = annotated(["{c1:Trams win}.", "{c2:So}."], verdicts={0: weak, 1: weak}, notes=notes)
    rows = [row_of(analysis, {note.index}) for note in view_of(analysis).unasked]
    assert [(row.thesis, row.weak_paragraphs, row.counter_argument) for row in rows] == [
        ("Yes (teacher)", (1, 2), "No"),
        ("No", (1, 2), "Yes (teacher)"),
        ("No", (1,), "No"),
    ]
    assert view_of(GARDEN).unasked == []


def test_the_csv_holds_analysed_and_refused_rows():
    analysed, refused = table(b"".join(class_csv(map(row_of, [GARDEN, SCAN]))))
    assert (analysed["Weak paragraphs"], analysed["Which paragraphs"]) == ("1", "3")
    assert {heading: cell for heading, cell in refused.items() if cell} == {
        "Student": "Élève C",
        "Source": "class.zip/scan.pdf",
        "Status": "refused",
        "Why refused": SCAN.error,
    }


@pytest.mark.parametrize("delimiter", [",", ";"])
@pytest.mark.parametrize(
    "text",
    ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", "\r\n =1", "＝1", "a;=1", 'a;"=1', "a\n=1", "a,=1"],
)
def test_no_cell_is_a_formula_whichever_separator_the_sheet_expects(text, delimiter):
    data = b"".join(class_csv([ClassRow(text, text, text, text)])).decode("utf-8-sig")
    _, cells = csv.reader(io.StringIO(data, newline=""), delimiter=delimiter)
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in cells)


def test_the_csv_streams():
    assert len(list(islice(class_csv(repeat(row_of(GARDEN))), 3))) == 3


def test_the_index_keeps_markup_as_text():
    page = html.fromstring(render_index([(row_of(HOSTILE), "a.html")]).encode())
    assert len(page.xpath("//script")) == 1
    assert "<script>" in page.xpath("//tbody//a")[0].text_content()


def test_the_folder_links_each_row_to_its_own_report():
    essays = [
        annotated([f"Essay number {number}."], source=source)
        for number, source in enumerate(["index.txt", "a/100% #a.txt", "b/100% #A.txt"])
    ]
    files = dict(class_files([*essays, SCAN]))
    assert len(files) == 5
    index = html.fromstring(files["index.html"])
    links = index.xpath("//tbody//@href")
    assert len(links) == 3
    for number, link in enumerate(links):
        assert "#" not in link
        assert f"Essay number {number}.".encode() in files[unquote(link)]
    assert SCAN.error in index.text_content()
    assert [row["Status"] for row in table(files["class.csv"])] == [*["analysed"] * 3, "refused"]


def test_files_of_one_name_are_told_apart_by_their_folders():
    essays = [annotated(["Trams win."], source=f"9b.zip/Pupil {n}/essay.txt") for n in (1, 2)]
    pages = {name: html.fromstring(data) for name, data in class_files(essays) if ".html" in name}
    assert "Pupil 2" in pages["index.html"].xpath("//tbody//th")[1].text_content()
    assert "Pupil 2" in pages["essay-2.html"].xpath("//header")[0].text_content()


def test_the_folder_honours_dismissals():
    files = dict(class_files([SCAN, GARDEN, GARDEN], dismissed={2: {0}}))
    assert [row["Weak paragraphs"] for row in table(files["class.csv"])] == ["", "1", "0"]
    assert b"May need more support" in files["garden.html"]
    assert b"May need more support" not in files["garden-2.html"]

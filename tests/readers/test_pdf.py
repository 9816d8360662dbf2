import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image as Bitmap
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import BalancedColumns, Image, PageBreak, Paragraph, Table

from arguscope.errors import InputError
from arguscope.readers.documents import read_document
from tests.readers.made_files import PARAGRAPHS, TITLE, body, left_out, pdf_of, pdf_paragraphs

SPACED = {"spaceAfter": 9}
HEADER = "running header or footer"


def scan():
    data = io.BytesIO()
    Bitmap.new("L", (20, 20)).save(data, "PNG")
    return Image(data, 300, 400)


@pytest.mark.parametrize("margin", [36, 72, 120])
@pytest.mark.parametrize(
    "style",
    [
        SPACED,
        {"firstLineIndent": 36, "leading": 28},
        {"firstLineIndent": 18, "alignment": 4, "fontName": "Helvetica", "fontSize": 10},
        {"spaceAfter": 6, "fontName": "Courier", "leading": 20},
    ],
    ids=["gaps", "double-spaced", "justified", "typewriter"],
)
def test_paragraphs_survive_fonts_margins_and_page_breaks(style, margin):
    def furniture(canvas, document):
        canvas.drawRightString(560, 842 - margin / 2, f"Buses {document.page}")
        canvas.drawCentredString(297, margin / 2, f"Page {document.page}")

    story = pdf_paragraphs(TITLE, **{**style, "alignment": 1, "firstLineIndent": 0})
    essay = read_document(
        pdf_of(story + pdf_paragraphs(*PARAGRAPHS * 5, **style), furniture, margin)
    )
    assert (essay.title, body(essay)) == (TITLE, PARAGRAPHS * 5)
    assert left_out(essay, HEADER)[:2] == ["Buses 1", "Buses 2"]
    assert left_out(essay, "page number")[:2] == ["Page 1", "Page 2"]


def test_a_title_page_and_a_reference_page_are_set_aside():
    title = "Why a Town That Wants Fewer Cars on Its Streets Should Let Its Buses Run for Free"
    bold = {"fontName": "Times-Bold", "alignment": 1, "leading": 24}
    details = ["Student Name", "Department of Geography", "GEO 210: Transport", "May 4, 2025"]
    entry = "Transit Office. (2021). " + "A count of riders on all routes of the town, " * 3 + "4."
    story = [
        *pdf_paragraphs(title, **bold),
        *pdf_paragraphs(*details, alignment=1, leading=24),
        PageBreak(),
        *pdf_paragraphs(title, **bold),
        *pdf_paragraphs(*PARAGRAPHS, firstLineIndent=36, leading=24),
        PageBreak(),
        *pdf_paragraphs("References", **bold),
        *pdf_paragraphs(entry, entry, leftIndent=36, firstLineIndent=-36, leading=24),
    ]
    essay = read_document(pdf_of(story, margin=100))
    assert (essay.title, body(essay)) == (title, PARAGRAPHS)
    assert left_out(essay, "name block") == details
    assert " ".join(left_out(essay, "reference list")) == f"References {entry} {entry}"


def test_footnotes_their_marks_and_a_watermark_are_set_aside():
    def furniture(canvas, document):
        canvas.setFont("Times-Roman", 9)
        canvas.drawString(78, 80, "1 Counted in the spring.")
        canvas.saveState()
        canvas.rotate(45)
        canvas.drawString(400, 100, "DRAFT")
        canvas.restoreState()

    style = ParagraphStyle("noted", fontName="Times-Roman", fontSize=12, leading=15, **SPACED)
    noted = Paragraph(PARAGRAPHS[0].replace("day.", "day.<super>1</super>"), style)
    essay = read_document(pdf_of([noted, *pdf_paragraphs(*PARAGRAPHS[1:], **SPACED)], furniture))
    assert body(essay) == PARAGRAPHS
    assert left_out(essay, "footnote") == ["1 Counted in the spring."]
    assert left_out(essay, HEADER) == ["DRAFT"]


def test_a_table_and_its_caption_are_set_aside():
    table = Table([["Route", "Riders"], ["North", "412"], ["South", "96"]], colWidths=120)
    first, caption, *rest = pdf_paragraphs(
        PARAGRAPHS[0], "Table 1. Riders a day.", *PARAGRAPHS[1:], **SPACED
    )
    essay = read_document(pdf_of([first, table, caption, *rest]))
    assert body(essay) == PARAGRAPHS
    assert left_out(essay, "table") == ["Route Riders | North 412 | South 96"]
    assert left_out(essay, "caption") == ["Table 1. Riders a day."]


def test_a_figure_within_a_sentence_does_not_split_its_paragraph():
    before, after = PARAGRAPHS[1].split(" of them ")
    parts = (PARAGRAPHS[0], before, "Figure 1: An empty bus.", "of them " + after, PARAGRAPHS[2])
    story = pdf_paragraphs(*parts, **SPACED)
    essay = read_document(pdf_of([*story[:2], PageBreak(), scan(), *story[2:]]))
    assert (body(essay), left_out(essay, "caption")) == (PARAGRAPHS[:3], [parts[2]])


def test_two_columns_are_read_in_turn():
    columns = BalancedColumns(pdf_paragraphs(*PARAGRAPHS, firstLineIndent=18), nCols=2)
    assert body(read_document(pdf_of([columns]))) == PARAGRAPHS


def test_a_scan_is_refused_though_the_scanner_stamped_it():
    with pytest.raises(InputError, match=r"scan.*OCR"):
        read_document(pdf_of([scan(), *pdf_paragraphs("Scanned with a phone")]))


def test_a_scanned_page_among_typed_ones_is_listed():
    essay = read_document(pdf_of([*pdf_paragraphs(*PARAGRAPHS, **SPACED), PageBreak(), scan()]))
    assert left_out(essay, "picture") == ["(Page 2 is a picture.)"]


def test_a_password_is_named_as_the_cause():
    with pytest.raises(InputError, match="password-protected"):
        read_document(pdf_of(pdf_paragraphs(*PARAGRAPHS), encrypt="secret"))


def test_threads_may_read_at_once():
    files = [pdf_of(pdf_paragraphs(text)) for text in PARAGRAPHS]
    with ThreadPoolExecutor(8) as pool:
        assert [essay.text for essay in pool.map(read_document, files * 30)] == PARAGRAPHS * 30


def test_a_browsers_footer_close_under_a_full_page_is_set_aside():
    address = "https://example.org/essay 1/1"

    def footer(canvas, document):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(30, 20, address)

    story = pdf_paragraphs(*PARAGRAPHS, leading=26, firstLineIndent=36)
    height = 72 + sum(paragraph.wrap(528, 1000)[1] for paragraph in story) - 10
    essay = read_document(pdf_of(story, footer, margin=22, pagesize=(584, height)))
    assert (body(essay), left_out(essay, HEADER)) == (PARAGRAPHS, [address])

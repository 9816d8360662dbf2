from arguscope.readers.documents import read_document
from tests.readers.made_files import (
    PARAGRAPHS,
    TITLE,
    body,
    docx_of,
    left_out,
    saved,
    word_document,
    word_paragraphs,
    word_run,
)


def test_styles_headers_and_tables_are_set_aside():
    document = word_document()
    document.add_heading("I think that buses should be free.", 0)
    document.add_paragraph(PARAGRAPHS[0])
    document.add_heading("Fares keep people from work.", 1)
    document.add_paragraph(PARAGRAPHS[1])
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Riders", "412"], strict=True):
        cell.text = text
    document.add_paragraph("Riders on a weekday.", "Caption")
    document.add_paragraph("Cheaper Travel", "List Bullet")
    document.add_paragraph(PARAGRAPHS[2])
    document.sections[0].header.paragraphs[0].text = "Second draft"
    essay = read_document(saved(document))
    assert essay.title == "I think that buses should be free."
    assert body(essay) == [*PARAGRAPHS[:2], "Cheaper Travel", PARAGRAPHS[2]]
    assert [(part.reason, part.text) for part in essay.left_out] == [
        ("heading", "Fares keep people from work."),
        ("table", "Riders | 412"),
        ("caption", "Riders on a weekday."),
        ("running header or footer", "Second draft"),
    ]


def test_an_essay_typed_into_a_table_is_read():
    document = word_document()
    for cell, text in zip(
        document.add_table(5, 1).column_cells(0), [TITLE, *PARAGRAPHS], strict=True
    ):
        cell.text = text
    essay = read_document(saved(document))
    assert (essay.title, body(essay)) == (TITLE, PARAGRAPHS)


def test_tracked_changes_are_accepted():
    essay = read_document(
        docx_of(
            f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{word_run('The buses ')}</w:p>"
            "<w:p><w:del><w:r><w:delText>might</w:delText></w:r></w:del>"
            f"<w:ins>{word_run('should')}</w:ins><w:moveFrom>{word_run(' now')}</w:moveFrom>"
            f"{word_run(' be free')}<w:moveTo>{word_run(' now.')}</w:moveTo></w:p>"
        )
    )
    assert body(essay) == ["The buses should be free now."]


def test_controls_links_and_fields_keep_their_words_in_place():
    essay = read_document(
        docx_of(
            f"<w:sdt><w:sdtContent><w:p>{word_run('The ')}"
            f"<w:sdt><w:sdtContent>{word_run('buses ')}</w:sdtContent></w:sdt>"
            f"<w:hyperlink>{word_run('should be fare')}</w:hyperlink><w:r><w:noBreakHyphen/></w:r>"
            f"<w:r><w:instrText>REF free</w:instrText></w:r>{word_run('free.')}"
            "</w:p></w:sdtContent></w:sdt>"
        )
    )
    assert body(essay) == ["The buses should be fare-free."]


def test_a_text_box_is_read_once_and_is_body_only_if_it_holds_new_prose():
    def box(text):
        content = f"<w:txbxContent>{word_paragraphs(text)}</w:txbxContent>"
        return (
            f"<w:p><w:r><mc:AlternateContent><mc:Choice>{content}</mc:Choice>"
            f"<mc:Fallback>{content}</mc:Fallback></mc:AlternateContent></w:r></w:p>"
        )

    pull_quote = PARAGRAPHS[0].split(". ")[1] + "."
    xml = word_paragraphs(*PARAGRAPHS[:3]) + box("Ride free!") + box(pull_quote)
    essay = read_document(docx_of(xml + box(PARAGRAPHS[3])))
    assert body(essay) == PARAGRAPHS
    assert left_out(essay, "text box") == ["Ride free!", pull_quote]


def test_notes_and_hidden_text_are_listed():
    essay = read_document(
        docx_of(
            f"<w:p>{word_run(PARAGRAPHS[0])}<w:r><w:footnoteReference/></w:r>"
            "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Check this.</w:t></w:r></w:p>",
            footnotes=f"<w:footnote>{word_paragraphs(PARAGRAPHS[1])}</w:footnote>",
        )
    )
    assert body(essay) == PARAGRAPHS[:1]
    assert left_out(essay, "footnote") == PARAGRAPHS[1:2]
    assert left_out(essay, "hidden text") == ["Check this."]


def test_a_note_typed_with_raised_numbers_is_a_footnote():
    mark = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r>'
    xml = f"<w:p>{word_run(PARAGRAPHS[0])}{mark}</w:p><w:p>{mark}{word_run(' Trams too.')}</w:p>"
    essay = read_document(docx_of(xml))
    assert (body(essay), left_out(essay, "footnote")) == (PARAGRAPHS[:1], ["¹ Trams too."])


def test_a_translated_style_is_known_by_its_name():
    styled = f'<w:p><w:pPr><w:pStyle w:val="Kop1"/></w:pPr>{word_run("drivers gain too.")}</w:p>'
    style = '<w:style w:styleId="Kop1"><w:name w:val="heading 1"/></w:style>'
    xml = word_paragraphs(PARAGRAPHS[0]) + styled + word_paragraphs(PARAGRAPHS[2])
    assert left_out(read_document(docx_of(xml, styles=style)), "heading") == ["drivers gain too."]


def test_line_breaks_part_paragraphs():
    essay = read_document(saved(word_document("\n".join([TITLE, *PARAGRAPHS]))))
    assert (essay.title, body(essay)) == (TITLE, PARAGRAPHS)

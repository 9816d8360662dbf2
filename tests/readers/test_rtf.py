from arguscope.readers.documents import read_document
from tests.readers.made_files import PARAGRAPHS, body, rtf_of, rtf_paragraphs


def test_escapes_are_decoded():
    content = (
        r"The caf\'e9\rquote s \u8220\'93bus\u8221? \{is\} f" + "\r\n"
        r"r{\b ee}\~{\uc0\u-10179\u-8564}\emdash at last.\par"
    )
    assert body(read_document(rtf_of(content))) == ["The café’s “bus” {is} free 🚌—at last."]


def test_only_the_visible_text_is_body():
    essay = read_document(
        rtf_of(
            r"{\stylesheet{\s1\b heading 1;}}{\*\generator Writer;}{\header Second draft\par}"
            r"I think the {\field{\*\fldinst HYPERLINK x}{\fldrslt buses}}{\pict\bin3 }}}}"
            r"{\*\footnote\pard\chftn Trams too.} {\deleted might}should be free.\par"
            r"\pard\s1 fares and work\par\pard\intbl Riders\cell 412\cell\row"
            + rtf_paragraphs(*PARAGRAPHS)
        )
    )
    assert body(essay) == ["I think the buses should be free.", *PARAGRAPHS]
    assert [(part.reason, part.text) for part in essay.left_out] == [
        ("running header or footer", "Second draft"),
        ("footnote", "Trams too."),
        ("heading", "fares and work"),
        ("table", "Riders | 412"),
    ]


def test_a_byte_is_in_the_character_set_of_its_font():
    fonts = r"{\fonttbl{\f0\fnil\fcharset0 Calibri;}{\f1\fnil\fcharset238 Calibri;}}"
    content = r"\f0 The bus from Plze\f1\'f2\f0  to Troms\'f8 is free.\par"
    essay = read_document(rtf_of(fonts + content))
    assert body(essay) == ["The bus from Plzeň to Tromsø is free."]

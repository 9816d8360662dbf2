import pytest

from arguscope.errors import InputError
from arguscope.readers.documents import read_document
from tests.readers.made_files import PARAGRAPHS, body, odt_of, odt_paragraphs, zip_of


def test_notes_headings_tables_and_headers_are_set_aside():
    essay = read_document(
        odt_of(
            f"<text:tracked-changes>{odt_paragraphs('Deleted words.')}</text:tracked-changes>"
            "<text:p>The<text:s/>bu<text:span>ses</text:span><text:note>"
            "<text:note-citation>1</text:note-citation>"
            f"<text:note-body>{odt_paragraphs('Trams too.')}"
            f"</text:note-body></text:note><office:annotation>{odt_paragraphs('Why?')}"
            "</office:annotation> should be free, I think.</text:p>"
            f"<text:h>fares and work</text:h>{odt_paragraphs(*PARAGRAPHS)}"
            f"<table:table><table:table-cell>{odt_paragraphs('412')}</table:table-cell></table:table>"
            f"<text:p><draw:frame><draw:text-box>{odt_paragraphs('Ride free!')}</draw:text-box>"
            "</draw:frame></text:p>",
            header=odt_paragraphs("Second draft"),
        )
    )
    assert body(essay) == ["The buses should be free, I think.", *PARAGRAPHS]
    assert [(part.reason, part.text) for part in essay.left_out] == [
        ("footnote", "Trams too."),
        ("heading", "fares and work"),
        ("table", "412"),
        ("text box", "Ride free!"),
        ("running header or footer", "Second draft"),
    ]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"content.xml": "?", "META-INF/manifest.xml": "<encryption-data/>"}, "password"),
        ({"content.xml": "<document><body><spreadsheet/></body></document>"}, "spreadsheet"),
    ],
)
def test_other_open_documents_are_refused(parts, cause):
    with pytest.raises(InputError, match=cause):
        read_document(zip_of(parts))

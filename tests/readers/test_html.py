import pytest

from arguscope.readers.documents import read_text
from tests.readers.made_files import PARAGRAPHS, TITLE, body, left_out, wrapped


def test_a_web_page_gives_its_article():
    essay = read_text(
        f"<html><script>let x = 1</script><nav><ul><li>Home</ul></nav><h1>{TITLE}</h1>"
        f"<p>{wrapped(PARAGRAPHS[:1], 30)}<sup><a href='#ftnt1'>[1]</a></sup>"
        "<figure><img alt='A bus'><figcaption>An empty bus.</figcaption></figure>"
        "<p>The bu<span>ses</span> are&nbsp;<i hidden>not </i>cheap &amp; clean.<!-- check -->"
        "<div><p><a href='#ftnt_ref1'>[1]</a> Trams too.</div><footer>Second draft</footer>"
    )
    assert (essay.title, body(essay)) == (TITLE, [PARAGRAPHS[0], "The buses are cheap & clean."])
    assert [(part.reason, part.text) for part in essay.left_out] == [
        ("navigation", "Home"),
        ("caption", "An empty bus."),
        ("hidden text", "not"),
        ("footnote", "Trams too."),
        ("running header or footer", "Second draft"),
    ]


@pytest.mark.parametrize(
    "page",
    [
        "<p>" + "<br>\n".join(PARAGRAPHS),
        "<pre>" + wrapped(PARAGRAPHS),
        "<table><tr><td>" + "<br><br>".join(PARAGRAPHS),
        "<div>" * 3000 + "<p>".join(PARAGRAPHS),
        "".join(f"<html><body><p>{text}</p></body></html>" for text in PARAGRAPHS),
        "<html><head><meta charset=koi8-r><body>" + "<p>".join(PARAGRAPHS),
    ],
    ids=["breaks", "preformatted", "layout table", "deep", "after the end", "wrong charset"],
)
def test_untidy_markup_loses_nothing(page):
    assert body(read_text(page)) == PARAGRAPHS


def test_the_heading_that_canvas_adds_is_no_title():
    page = "<h1>Essay 2: Pupil Example</h1><div><p>" + "<p>".join([TITLE, *PARAGRAPHS])
    essay = read_text(page, "canvas.zip/examplepupil_4102_text.html")
    assert (essay.title, left_out(essay, "name block")) == (TITLE, ["Essay 2: Pupil Example"])
    assert read_text(page, "essay.html").title == "Essay 2: Pupil Example"

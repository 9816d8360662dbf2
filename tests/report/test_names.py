import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arguscope.document import Source
from arguscope.report.names import FileNames


@pytest.mark.parametrize(
    ("source", "author", "stem"),
    [
        ("corpus/essay004.txt", None, "essay004"),
        ("Résumé v1.2.docx", "Student A", "Résumé v1.2"),
        ("canvas.zip/a_1_2_essay.docx", "Student A", "Student A"),
        ("class.zip/../../etc/passwd", None, "passwd"),
        ("class.zip/..\\..\\start.bat", None, "start"),
        ("class.zip/..", None, "essay"),
        ("class.csv#3", None, "class-3"),
        ("class.csv#3", "../../a:b", "a-b"),
        ("nul.txt", None, "nul_"),
        ("class.csv#3", "COM1.x", "COM1_.x"),
        (None, None, "essay"),
    ],
)
def test_stem(source, author, stem):
    assert FileNames().stem_for(Source.parse(source), author) == stem


def test_names_that_a_file_system_would_confuse_are_kept_apart():
    names = FileNames(reserved=["index"])
    sources = ["a/Essay.txt", "essay-2.txt", "b/essay.pdf", "INDEX.txt", "é.txt", "e\u0301.txt"]
    stems = [names.stem_for(Source.parse(source), None) for source in sources]
    assert stems == ["Essay", "essay-2", "essay-3", "INDEX-2", "é", "e\u0301-2"]


_NAMES = st.text("aA./\\ :\x00\n\udc80") | st.text() | st.just("🌱" * 300)


@given(st.lists(st.tuples(_NAMES, _NAMES), max_size=8))
def test_any_names_give_distinct_plain_stems(origins):
    names = FileNames()
    stems = [names.stem_for(Source.parse(f"a.zip/{member}"), author) for member, author in origins]
    assert len({stem.casefold() for stem in stems}) == len(stems)
    for stem in stems:
        assert 0 < len(stem.encode()) < 230
        assert not re.search(r'[\x00-\x1f<>:"/\\|?*]|^[. -]|[. ]$', stem)

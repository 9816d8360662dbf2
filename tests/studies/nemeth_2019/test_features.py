import nltk
import numpy as np
import pytest

from arguscope.document import Analysis, Component, Essay, Span
from arguscope.errors import InputError
from arguscope.studies.nemeth_2019.documents import document_of
from arguscope.studies.nemeth_2019.examples import Example
from arguscope.studies.nemeth_2019.features import tagging
from arguscope.studies.nemeth_2019.features.embeddings import Embeddings, Encoder
from arguscope.studies.nemeth_2019.features.rst import discourse_beside, read_discourse
from arguscope.studies.nemeth_2019.features.shared import (
    GENERABLE,
    WITHOUT_FULL_TEXT,
    SharedFeatures,
)
from tests.studies.nemeth_2019.made_up import write_parse

TEXT = "Trams should run, because they are lovely. Trams help, for example, running traders."
PARTS = ["Trams should run", "they are lovely", "Trams help, for example, running traders"]
UNITS = ["Trams should run ,", "because they are lovely .", f"{PARTS[2]} -LRB- ."]
TREE = [
    ((1, 1), "Nucleus", "span"),
    ((2, 2), "Satellite", "explanation"),
    ((1, 2), "Nucleus", "span"),
    ((3, 3), "Satellite", "example"),
]
SPANS = [Span(TEXT.index(part), TEXT.index(part) + len(part)) for part in PARTS]


def features(indices, groups=GENERABLE, discourse=None):
    components = (Component(f"T{at}", "premise", s.start, s.end) for at, s in enumerate(SPANS))
    analysis = Analysis(Essay.from_paragraphs([TEXT]), tuple(components))
    example = Example(document_of("", analysis, discourse=discourse), indices)
    return SharedFeatures(groups, "suffixes").of(example)


def test_the_features_of_a_pair():
    values = features((0, 2))
    expected = {
        "positionDiff": SPANS[2].start / len(TEXT),
        "sentenceDiff": 0.5,
        "sameSentence": False,
        "claimIndicator1": 1,
        "premiseIndicator1": 0,
        "premiseIndicator2": 1,
        "tokens1": 3,
        "tokens2": 8,
        "sharesNounsPropositions": True,
        "sharedNounsPropositions": 1,
        "sharesVerbsPropositions": False,
        "sharedStemsText1": 1,
    }
    assert {name: values[name] for name in expected} == expected
    assert values["sentPosSentence1"] > values["sentPosProposition1"] == 0
    assert features((0, 1))["sameSentence"]
    assert features((2, 0))["positionDiff"] == values["positionDiff"]


def test_own_places_follow_the_order_of_the_pair():
    ahead, back = features((0, 1), ("places",)), features((1, 0), ("places",))
    assert 0 <= ahead["positArg1"] == back["positArg2"] < ahead["positArg2"] < 1
    assert 0 <= ahead["sen1"] == back["sen2"] <= ahead["sen2"] < 1


def test_features_of_the_full_text_can_be_left_out():
    assert set(features((0, 2))) - set(features((0, 2), WITHOUT_FULL_TEXT)) == {
        *("positionDiff", "sentenceDiff"),
        *(f"share{form}StemsText{side}" for form in "sd" for side in "12"),
        *(f"sent{score}Text" for score in ("Compound", "Neg", "Neu", "Pos")),
    }
    assert features((2,))["positArg"] == SPANS[2].start / len(TEXT)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_rst_features(tmp_path, line_end):
    assert discourse_beside(tmp_path, "a", TEXT) is None
    write_parse(tmp_path, "a", UNITS, TREE)
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_text().replace("\n", line_end).encode("utf-8-sig"))
    discourse = discourse_beside(tmp_path, "a", TEXT)
    assert discourse.parents == (None, 0, 0)
    assert features((1, 0), ("rst",), discourse) == {"rstCon": True, "rstConParent": False}
    assert features((1, 2), ("rst",), discourse) == {"rstCon": False, "rstConParent": True}


@pytest.mark.parametrize(
    ("units", "tree", "message"),
    [
        (["Quite", "another", "text"], TREE, "another text"),
        (UNITS, TREE[:-1], "not a tree"),
        (UNITS, [*TREE, TREE[-1], ((4, 4), "Nucleus", "span")], "not a tree"),
        (UNITS, [*TREE, "__import__('os')"], "line 5"),
        ([UNITS[0], "", UNITS[2]], TREE, "without a gap"),
    ],
)
def test_a_wrong_parse_is_refused(tmp_path, units, tree, message):
    write_parse(tmp_path, "a", units, tree)
    with pytest.raises(InputError, match=message):
        discourse_beside(tmp_path, "a", TEXT)


@pytest.mark.parametrize(("name", "units"), [("8Sep2005Obama665", 4), ("8Sep2006Obama502", 14)])
def test_the_samples_of_dplp(shared, name, units):
    merge = shared / "data" / "rst" / f"{name}.txt.merge"
    text = " ".join(line.split("\t")[2] for line in merge.read_text("utf-8").splitlines() if line)
    discourse = read_discourse(merge, merge.with_suffix(".brackets"), text)
    assert len(discourse.spans) == units
    assert all(discourse.spans)
    assert discourse.parents.count(None) == 1


@pytest.mark.slow
def test_embeddings_do_not_depend_on_their_batch_and_lose_no_token():
    encoder, long = Encoder("tiny"), "people think " * 400
    together = encoder.embed(["we think", "people should think more", long], tokens=True)
    stored = Embeddings.from_bytes(together.to_bytes(), encoder.embed(["this"]).to_bytes())
    alone = encoder.embed(["we think"], tokens=True)["we think"]
    np.testing.assert_allclose(stored["we think"].tokens, alone.tokens, atol=2e-3)
    np.testing.assert_array_equal(stored[long].cls, together[long].cls)
    assert [len(stored[text].tokens) for text in ("we think", long, "this")] == [2, 800, 0]


def test_a_missing_tagger_gives_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    tagging.load_tagger.cache_clear()
    with pytest.raises(InputError, match=r"nltk\.downloader"):
        tagging.load_tagger("nltk")

from hashlib import sha256

import pytest

from arguscope.corpora.contrast import read_contrast
from arguscope.corpora.microtexts import central_claim, microtext_split, read_microtexts
from arguscope.corpora.opposing import read_opposing
from arguscope.errors import InputError


def test_a_fixed_third_of_the_microtexts_is_for_test(shared):
    corpus = read_microtexts(shared / "data/microtexts")
    split = microtext_split(corpus)
    assert (len(split["train"]), len(split["test"])) == (75, 37)
    assert split["train"] | split["test"] == corpus
    assert sha256(" ".join(split["test"]).encode()).hexdigest()[:12] == "658adb7bbe5c"
    assert all(central_claim(text) == text.thesis for text in corpus.values())


def test_a_folder_without_microtexts_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"holds no \.xml"):
        read_microtexts(tmp_path)


def test_opposing_labels(tmp_path):
    (tmp_path / "labels.tsv").write_text("id\tlabel\na\tpositive\nb\tnegative\n")
    assert read_opposing(tmp_path / "labels.tsv") == {"a": True, "b": False}
    (tmp_path / "labels.tsv").write_text("id\tlabel\na\tyes\n")
    with pytest.raises(InputError, match="line 2: the label is 'yes'"):
        read_opposing(tmp_path / "labels.tsv")


def test_a_contrast_label_must_be_true_or_false(tmp_path):
    line = '{"topic": "Tea", "kind": "empty", "text": "Tea is tea.", "sufficient": %s}\n'
    (tmp_path / "paragraphs.jsonl").write_text(line % "false")
    assert [(p.kind, p.sufficient) for p in read_contrast(tmp_path / "paragraphs.jsonl")] == [
        ("empty", False)
    ]
    (tmp_path / "paragraphs.jsonl").write_text(line % "false" + line % '"false"')
    with pytest.raises(InputError, match="line 2"):
        read_contrast(tmp_path / "paragraphs.jsonl")

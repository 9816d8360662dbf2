import gzip
import struct

import numpy as np
import pytest

from arguscope.errors import InputError
from arguscope.studies.harness.encoders import TINY, load_encoder
from arguscope.studies.harness.word_vectors import WordVectors, word_vectors

GLOVE = "tree 1 2\ntree house 9 9\ncafé 3 4\nother 5 6\n".encode()
BINARY = b"2 2\n" + b"".join(
    word.encode() + b" " + struct.pack("<2f", *row) + b"\n"
    for word, row in (("tree", (1, 2)), ("café", (3, 4)))
)
WORDS = ["Tree", "café", "unheard"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE),
        ("fast.vec", b"4 2\n" + GLOVE.replace(b"\n", b" \r\n")),
        ("word2vec.bin", BINARY),
        ("word2vec.bin.gz", gzip.compress(BINARY, mtime=0)),
    ],
    ids=["glove", "fasttext", "word2vec", "gzip"],
)
def test_every_format_gives_the_same_vectors(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "plain").write_bytes(GLOVE)
    data = word_vectors(tmp_path / name, "thesis", WORDS)
    matrix = data.value.matrix(WORDS)
    assert matrix[:2].tolist() == [[1, 2], [3, 4]]
    assert matrix[2].any()
    assert (matrix[2] == data.value.matrix(["unheard"])).all()
    assert data.value.description == f"{name}, which has 2 of the 3 words"
    assert data.key == word_vectors(tmp_path / "plain", "thesis", WORDS).key
    assert data.key != word_vectors(None, "thesis", WORDS).key


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.bin", BINARY[:-4], "cut short"),
        ("cut.txt", "tree 1 2\ncafé 3".encode(), "cut short"),
        ("nan.txt", b"tree 1 nan", "holds no word vectors"),
        ("essay.txt", b"tree houses are fun", "holds no word vectors"),
        ("german.txt", b"Baum 1 2", "none of the corpus's words"),
        ("plain.gz", GLOVE, "Cannot read"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        word_vectors(tmp_path / name, "thesis", WORDS)


def test_the_stand_in_averages_an_encoder_s_pieces(tmp_path):
    for part in load_encoder(TINY, ["tree - house"]):
        part.save_pretrained(tmp_path)
    *pieces, whole = WordVectors("", str(tmp_path)).matrix(["tree", "-", "house", "tree-house"])
    assert not np.allclose(pieces[0], pieces[2])
    assert whole == pytest.approx(np.mean(pieces, 0), abs=1e-6)

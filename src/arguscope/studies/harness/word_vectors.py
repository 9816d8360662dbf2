"""Word vectors from a file that the user names, or else a stand-in."""

import gzip
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from arguscope.errors import InputError
from arguscope.studies.harness.encoders import SMALL, load_encoder
from arguscope.studies.harness.units import Budget, Data, digest

Vectors = NDArray[np.float32]

DIMENSIONS = 300
_RANDOM_DIMENSIONS = 16


@dataclass(frozen=True)
class WordVectors:
    """Vectors that a unit can take to any machine. `description` says which, for the report."""

    description: str
    encoder: str | None = None
    known: dict[str, Vectors] | None = None

    def matrix(self, words: Iterable[str]) -> Vectors:
        """A row for each word. One that the file lacks gets a random row, always the same."""
        if self.encoder:
            table, tokenizer = _stand_in(self.encoder)
            pieces = (tokenizer.encode(word, add_special_tokens=False) for word in words)
            rows = [table[ids or [tokenizer.unk_token_id]].mean(0) for ids in pieces]
            return np.array(rows, np.float32).reshape(-1, table.shape[1])
        known = self.known or {}
        size = len(next(iter(known.values()))) if known else _RANDOM_DIMENSIONS
        rows = [known[word] if word in known else _random_row(word, size) for word in words]
        return np.array(rows, np.float32).reshape(-1, size)


def word_vectors(path: Path | None, budget: Budget, words: Collection[str]) -> Data:
    """`WordVectors` for a unit's data. Of a file, only the rows of `words` are kept."""
    if path:
        known = _read(path, words)
        about = f"{path.name}, which has {len(known):,} of the {len(set(words)):,} words"
        return Data(WordVectors(about, known=known), digest(known))
    if budget == "smoke":
        return Data(
            WordVectors(f"a stand-in: {_RANDOM_DIMENSIONS} random numbers a word"), "random"
        )
    about = (
        f"a stand-in: the mean of a word's pieces in the input embeddings of {SMALL}, "
        f"reduced to their {DIMENSIONS} principal components"
    )
    return Data(WordVectors(about, encoder=SMALL), digest([SMALL, DIMENSIONS]))


@lru_cache(maxsize=1)
def _stand_in(encoder: str) -> tuple[Vectors, Any]:
    model, tokenizer = load_encoder(encoder)
    table = model.get_input_embeddings().weight.detach().numpy()
    table = table - table.mean(0)
    axes = np.linalg.eigh(table.T @ table).eigenvectors[:, ::-1][:, :DIMENSIONS]
    # The sign of an axis is the library's choice, and must not differ between machines.
    axes = axes * np.sign(axes[np.abs(axes).argmax(0), range(axes.shape[1])])
    projected = table @ axes
    return projected * (0.15 / projected.std()), tokenizer  # The scale of word2vec's.


def _random_row(word: str, size: int) -> Vectors:
    rng = np.random.default_rng(list(sha256(word.encode()).digest()))
    return rng.uniform(-0.25, 0.25, size).astype(np.float32)


def _read(path: Path, words: Collection[str]) -> dict[str, Vectors]:
    wanted = {form.encode() for word in words for form in (word, word.lower())}
    binary = ".bin" in path.suffixes
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as opened:
            rows = (_binary_rows if binary else _text_rows)(cast(BufferedReader, opened), wanted)
            found = {word.decode(): row for word, row in rows}
        if len(set(map(len, found.values()))) > 1:
            raise ValueError
        if not all(len(row) and np.isfinite(row).all() for row in found.values()):
            raise ValueError
    except OSError as error:
        cause = error.strerror or error
        raise InputError(
            f"Cannot read {path}: {cause}. Name the file of word vectors.", "word_vectors"
        ) from None
    except (ValueError, EOFError):
        raise InputError(
            f"{path} is cut short or holds no word vectors. Give a text file with a word and its "
            "numbers on each line, or word2vec's .bin."
        ) from None
    forms = {word: word if word in found else word.lower() for word in sorted(words)}
    if not (known := {word: found[form] for word, form in forms.items() if form in found}):
        raise InputError(f"{path} has none of the corpus's words. Give English word vectors.")
    return known


def _text_rows(file: BufferedReader, wanted: set[bytes]) -> Iterator[tuple[bytes, Vectors]]:
    size = 0
    for line in file:
        word, _, numbers = line.partition(b" ")
        if not size:
            if numbers.strip().isdigit() and word.isdigit():
                continue  # word2vec's and fastText's header.
            size = len(numbers.split())
        # A longer line is of a "word" with spaces in it, as GloVe has a few.
        if word in wanted and len(cells := numbers.split()) <= size:
            yield word, np.array([float(cell) for cell in cells], np.float32)


def _binary_rows(file: BufferedReader, wanted: set[bytes]) -> Iterator[tuple[bytes, Vectors]]:
    count, size = map(int, file.readline(100).split())
    for _ in range(count):
        word = b""
        while (byte := file.read(1)) not in (b" ", b""):
            word += byte
        if len(row := file.read(4 * size)) < 4 * size or size < 1:
            raise EOFError
        if (word := word.lstrip(b"\n")) in wanted:
            yield word, np.frombuffer(row, "<f4")

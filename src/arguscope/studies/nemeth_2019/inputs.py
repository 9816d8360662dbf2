"""From examples to what a network reads."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.utils.rnn import pack_sequence

from arguscope.studies.harness.word_vectors import WordVectors
from arguscope.studies.nemeth_2019.examples import Example
from arguscope.studies.nemeth_2019.features.embeddings import Embeddings
from arguscope.studies.nemeth_2019.features.shared import SharedFeatures
from arguscope.studies.nemeth_2019.features.tagging import TAGS
from arguscope.studies.nemeth_2019.features.words import words_of
from arguscope.studies.nemeth_2019.networks import Batch, Side, Stream
from arguscope.studies.nemeth_2019.systems import System
from arguscope.training.pretrained import best_device

_ONE_HOT = dict(zip(TAGS, np.eye(len(TAGS), dtype=np.float32), strict=True))
_NO_TAG = np.zeros(len(TAGS), np.float32)


@dataclass(frozen=True, slots=True)
class Sources:
    """The vectors of every text that the examples hold. A system needs only one of the two."""

    embeddings: Embeddings
    word_vectors: WordVectors | None = None


def batches_of(examples: Sequence[Example], system: System, sources: Sources) -> list[Batch]:
    """In order, and of like size, so that no step is taken on a small remainder."""
    count = -(-len(examples) // system.batch_size)
    cuts = [len(examples) * at // count for at in range(count + 1)] if examples else []
    reader = _Reader(system, sources)
    return [reader.batch(examples[cuts[at] : cuts[at + 1]]) for at in range(count)]


class _Reader:
    def __init__(self, system: System, sources: Sources) -> None:
        self._system, self._sources = system, sources
        self._features = SharedFeatures(system.groups, system.tagger)
        self._device = best_device()
        self._words: dict[str, NDArray[np.float32]] = {}

    def batch(self, examples: Sequence[Example]) -> Batch:
        shared = np.array([list(self._features.of(e).values()) for e in examples], np.float32)
        sides = [self._side(examples, side) for side in range(len(examples[0].indices))]
        return Batch(sides, torch.from_numpy(shared).to(self._device))

    def _side(self, examples: Sequence[Example], side: int) -> Side:
        distinct: dict[tuple[str, str], int] = {}
        propositions = (example.propositions[side] for example in examples)
        rows = [distinct.setdefault((p.text, p.sentence), len(distinct)) for p in propositions]
        levels = range(2 if self._system.sentences else 1)
        streams = [self._stream([texts[level] for texts in distinct]) for level in levels]
        return Side(streams, torch.tensor(rows, device=self._device))

    def _stream(self, texts: list[str]) -> Stream:
        reads, embeddings = self._system.reads, self._sources.embeddings
        arrays = [
            self._tagged_words(text) if reads == "words" else getattr(embeddings[text], reads)
            for text in texts
        ]
        if not self._system.recurrent:
            return torch.tensor(np.stack(arrays), dtype=torch.float32, device=self._device)
        sequences = [
            torch.tensor(array, dtype=torch.float32, device=self._device) for array in arrays
        ]
        return pack_sequence(sequences, enforce_sorted=False)

    def _tagged_words(self, text: str) -> NDArray[np.float32]:
        if (vectors := self._sources.word_vectors) is None:
            raise ValueError("this system reads word vectors, and was given none")
        words = words_of(text, self._system.tagger)
        if new := sorted(set(words.tokens) - self._words.keys()):
            self._words.update(zip(new, vectors.matrix(new), strict=True))
        tags = [_ONE_HOT.get(tag, _NO_TAG) for tag in words.tags]
        return np.hstack([np.stack([self._words[token] for token in words.tokens]), np.stack(tags)])

"""A frozen encoder's vectors of propositions and sentences, at sentence and at token level."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256

import numpy as np
import safetensors.numpy
import torch
from numpy.typing import NDArray

from arguscope.errors import InputError
from arguscope.studies.harness.encoders import TINY, load_encoder
from arguscope.studies.harness.units import digest
from arguscope.training.pretrained import best_device

# Half precision halves the cache. Fresh vectors are rounded too, so the cache changes no result.
Vectors = NDArray[np.float16]

_MAX_TOKENS = 512
_BATCH_TOKENS = 1024
_PADDING = 1.15
# A stored tool must meet the same tiny encoder again, so its words cannot come from a corpus.
_TINY_WORDS = (
    "a and are be because but can example for i in is it more not of people should that the "
    "therefore they think this to we , ."
)


@dataclass(frozen=True, slots=True)
class Embedded:
    """One text. `tokens` leaves out the special ones, and has no rows if they were not kept."""

    cls: Vectors
    mean: Vectors
    tokens: Vectors


@dataclass(frozen=True, slots=True)
class Embeddings:
    """The vectors of many texts, by their hashes, so that no text is stored."""

    by_hash: Mapping[bytes, Embedded]

    def __getitem__(self, text: str) -> Embedded:
        return self.by_hash[_hash(text)]

    def to_bytes(self) -> bytes:
        if not (texts := list(self.by_hash.values())):
            return b""
        return safetensors.numpy.save(
            {
                "hashes": np.array([list(key) for key in self.by_hash], np.uint8),
                "cls": np.stack([text.cls for text in texts]),
                "mean": np.stack([text.mean for text in texts]),
                "tokens": np.concatenate([text.tokens for text in texts]),
                "ends": np.cumsum([len(text.tokens) for text in texts]),
            }
        )

    @classmethod
    def from_bytes(cls, *parts: bytes) -> "Embeddings":
        by_hash: dict[bytes, Embedded] = {}
        for arrays in map(safetensors.numpy.load, filter(None, parts)):
            tokens = np.split(arrays["tokens"], arrays["ends"][:-1])
            texts = map(Embedded, arrays["cls"], arrays["mean"], tokens)
            by_hash |= dict(zip((row.tobytes() for row in arrays["hashes"]), texts, strict=True))
        return cls(by_hash)


class Encoder:
    def __init__(self, name: str) -> None:
        self.name = name
        model, self._tokenizer = load_encoder(name, [_TINY_WORDS])
        if None in (self._tokenizer.cls_token_id, self._tokenizer.pad_token_id):
            raise InputError(f"{name} has no [CLS] or padding token. Give an encoder like BERT.")
        # The tiny one's random weights may differ between versions of its libraries.
        table = model.get_input_embeddings().weight.detach().numpy()
        self.fingerprint = TINY if name == TINY else digest(table[::100])
        self._model = model.to(best_device()).eval()

    def embed(self, texts: Iterable[str], *, tokens: bool = False) -> Embeddings:
        """A text too long for the encoder is read in windows, whose [CLS] vectors are averaged."""
        windows = [(text, ids) for text in dict.fromkeys(texts) for ids in self._windows(text)]
        states: dict[int, Vectors] = {}
        for batch in _batches([len(ids) for _, ids in windows]):
            states |= zip(batch, self._states([windows[at][1] for at in batch]), strict=True)
        by_text: dict[str, list[Vectors]] = {}
        for at, (text, _) in enumerate(windows):
            by_text.setdefault(text, []).append(states[at])
        return Embeddings({_hash(text): _joined(parts, tokens) for text, parts in by_text.items()})

    def _windows(self, text: str) -> list[list[int]]:
        tokenizer = self._tokenizer
        first, *inner, last = tokenizer(text, verbose=False)["input_ids"]
        inner = inner or [tokenizer.unk_token_id]
        room = min(_MAX_TOKENS, tokenizer.model_max_length) - 2
        return [[first, *inner[at : at + room], last] for at in range(0, len(inner), room)]

    @torch.inference_mode()
    def _states(self, windows: list[list[int]]) -> list[Vectors]:
        padded = self._tokenizer.pad({"input_ids": windows}, return_tensors="pt")
        states = self._model(**padded.to(self._model.device)).last_hidden_state
        rows = states.half().cpu().numpy()
        return [row[: len(ids)] for row, ids in zip(rows, windows, strict=True)]


def _hash(text: str) -> bytes:
    return sha256(text.encode(errors="replace")).digest()[:12]


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Indices of like length, so that little of the work is padding."""
    batch: list[int] = []
    for at in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = (len(batch) + 1) * lengths[at]
        filled = sum(lengths[other] for other in batch) + lengths[at]
        if batch and padded > min(_BATCH_TOKENS, _PADDING * filled):
            yield batch
            batch = []
        batch.append(at)
    if batch:
        yield batch


def _joined(windows: list[Vectors], keep_tokens: bool) -> Embedded:
    def mean(rows: Vectors) -> Vectors:
        averaged: Vectors = rows.mean(0, np.float32).astype(np.float16)
        return averaged

    tokens = np.concatenate([window[1:-1] for window in windows])
    first = np.stack([window[0] for window in windows])
    return Embedded(mean(first), mean(tokens), tokens if keep_tokens else tokens[:0].copy())

"""Examples as padded arrays: the network's inputs, and the labels that it is to learn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from arguscope.model import labels
from arguscope.model.encoding import Indices, TextEncoder
from arguscope.model.inputs import EncodedBody, encode_body, run_numbers
from arguscope.training.examples import Example, Structure

Batch = dict[str, Tensor]
Arrays = dict[str, NDArray[Any]]

UNKNOWN = -1
SAMPLE_SIZE = 16
# Fused attention wants rows of a multiple of this.
_ALIGNMENT = 16
# The linker needs a component to look at, even where none is known.
_PLACEHOLDER = Structure.of([(0, 1, None, None)])


def encode_examples(encoder: TextEncoder, examples: Sequence[Example]) -> list[EncodedBody]:
    return [encode_body(encoder, e.body, e.title, e.prompt) for e in examples]


def batch_of(examples: Sequence[Example], encoded: Sequence[EncodedBody]) -> Arrays:
    pairs = list(zip(examples, encoded, strict=True))
    rows = [_sentence_labels(example, body) for example, body in pairs]
    return _windows(encoded) | _stacked(rows) | blocks_and_components(examples, encoded)


def blocks_and_components(examples: Sequence[Example], encoded: Sequence[EncodedBody]) -> Arrays:
    """The part of a batch that the judge and the linker need."""
    return _stacked([_structure(*pair) for pair in zip(examples, encoded, strict=True)])


def sample_batches(encoder: TextEncoder, examples: Sequence[Example]) -> list[Arrays]:
    """Enough text to see how large the encoder's activations are."""
    chosen = examples[:SAMPLE_SIZE]
    return [batch_of([example], encode_examples(encoder, [example])) for example in chosen]


def to_device(batch: Arrays, device: torch.device) -> Batch:
    """Counts stay behind, as packing a sequence reads them on the CPU."""
    return {
        name: torch.from_numpy(values).to("cpu" if name.endswith("_counts") else device)
        for name, values in batch.items()
    }


def _windows(encoded: Sequence[EncodedBody]) -> Arrays:
    windows = [window for body in encoded for window in body.words.windows]
    length = -(-max(len(window.token_ids) for window in windows) // _ALIGNMENT) * _ALIGNMENT
    starts = iter(range(0, length * len(windows), length))
    word_tokens, topic_tokens = [], []
    for body in encoded:
        own = [(window, next(starts)) for window in body.words.windows]
        word_tokens.append(np.concatenate([window.words + start for window, start in own]))
        topic_tokens.append(own[0][1] + np.arange(body.words.topic_length))
    return {
        "token_ids": _padded([window.token_ids for window in windows], 0, length),
        "segment_ids": _padded([window.segment_ids for window in windows], 0, length),
        "present": _padded([np.ones(len(window.token_ids), bool) for window in windows], 0, length),
        "word_tokens": _padded(word_tokens, 0),
        "topic_tokens": _padded(topic_tokens, UNKNOWN),
    }


def _sentence_labels(example: Example, body: EncodedBody) -> Arrays:
    return {
        "sentences": body.sentences,
        "sentence_of": body.sentence_of,
        "sentence_counts": np.array(len(body.sentences)),
        "breaks": example.body.layout(),
        "roles": example.roles,
        "marks": example.marks,
        "elements": example.elements,
        "sides": example.sides[body.words.offsets[:, 0]].astype(np.float32),
        "off_question": np.array(example.off_question, np.float32),
    }


def _structure(example: Example, body: EncodedBody) -> Arrays:
    structure, offsets = example.structure, body.words.offsets
    tags = np.full(len(offsets), UNKNOWN if structure is None else labels.OUTSIDE)
    known = structure if structure is not None and len(structure.spans) else _PLACEHOLDER
    firsts = np.searchsorted(offsets[:, 1], known.spans[:, 0], "right").clip(max=len(offsets) - 1)
    lasts = np.maximum(firsts, np.searchsorted(offsets[:, 0], known.spans[:, 1]) - 1)
    components: Indices = np.stack([firsts, lasts], axis=1)
    for first, last in components.tolist() if known is structure else ():
        # Tags cannot express a one-word component, or two that share a word.
        start = first if tags[first] == labels.OUTSIDE else first + 1
        if start < last:
            tags[start : last + 1] = labels.INSIDE
            tags[start], tags[last] = labels.BEGIN, labels.END
    blocks = example.blocks
    return {
        "blocks": blocks,
        "block_of": run_numbers(example.opens),
        "judgements": example.judgements[blocks[:, 0]],
        "components": components,
        "component_counts": np.array(len(components)),
        "tags": tags,
        "types": known.types,
        "heads": known.heads,
    }


def _stacked(rows: Sequence[Arrays]) -> Arrays:
    batch = {}
    for name, first in rows[0].items():
        column = [row[name] for row in rows]
        if first.ndim == 0:
            batch[name] = np.stack(column)
        elif first.dtype.kind == "f":
            batch[name] = _padded(column, 0 if name == "breaks" else np.nan)
        else:
            batch[name] = _padded(column, UNKNOWN if name in ("tags", "elements") else 0)
    return batch


def _padded(rows: Sequence[NDArray[Any]], filler: float, length: int = 0) -> NDArray[Any]:
    shape = (len(rows), length or max(map(len, rows)), *rows[0].shape[1:])
    table = np.full(shape, filler, rows[0].dtype)
    for padded, row in zip(table, rows, strict=True):
        padded[: len(row)] = row
    return table

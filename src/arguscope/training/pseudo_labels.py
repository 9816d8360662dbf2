"""Pseudo-labels: a teacher model says what the examples' own labels leave open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np
import torch
from torch import Tensor

from arguscope.model import labels
from arguscope.model.boundaries import viterbi
from arguscope.model.encoding import Scores, TextEncoder
from arguscope.model.inputs import EncodedBody
from arguscope.training import batches
from arguscope.training.examples import Example, Structure
from arguscope.training.loop import estimated_tokens, prepared
from arguscope.training.network import Network
from arguscope.training.optimising import batches_by_length

BATCH_TOKENS = {"cuda": 32_000}
SMALL_BATCH_TOKENS = 1_000


@torch.inference_mode()
def pseudo_labelled(
    teacher: Network, encoder: TextEncoder, examples: Sequence[Example]
) -> list[Example]:
    """The examples in their order, with every unknown label filled in."""

    def inputs(group: list[int]) -> tuple[list[EncodedBody], batches.Arrays]:
        chosen = [examples[at] for at in group]
        encoded = batches.encode_examples(encoder, chosen)
        return encoded, batches.batch_of(chosen, encoded)

    budget = BATCH_TOKENS.get(teacher.device.type, SMALL_BATCH_TOKENS)
    order = range(len(examples))
    groups = batches_by_length(order, lambda at: estimated_tokens(examples[at]), budget, Random(0))
    teacher.eval()
    filled: dict[int, Example] = {}
    for group, (encoded, batch) in zip(groups, prepared(groups, inputs), strict=True):
        chosen = [examples[at] for at in group]
        filled.update(zip(group, _filled(teacher, chosen, encoded, batch), strict=True))
    return [filled[at] for at in order]


def _filled(
    teacher: Network, examples: list[Example], encoded: list[EncodedBody], given: batches.Arrays
) -> Iterator[Example]:
    batch = batches.to_device(given, teacher.device)
    vectors = teacher.vectors(batch)
    read = teacher.review(vectors, batch)
    choices = [read.roles[..., labels.THESIS], read.essay[:, labels.NO_THESIS, None]]
    roles = read.roles.sigmoid()
    roles[..., labels.THESIS] = torch.cat(choices, dim=1).softmax(dim=1)[:, :-1]
    arrays = _arrays(roles, read.tags, read.other_side.sigmoid())
    examples = [_with_reading(*row) for row in zip(examples, encoded, *arrays, strict=True)]

    batch |= batches.to_device(batches.blocks_and_components(examples, encoded), teacher.device)
    judged, linked = teacher.judge_and_link(vectors.words, read, batch)
    verdicts = judged.judgements.sigmoid()
    for choice in (labels.LABELS, labels.STRENGTHS):
        verdicts[..., choice] = judged.judgements[..., choice].softmax(dim=2)
    arrays = _arrays(verdicts, judged.marks.sigmoid(), *(part.softmax(dim=2) for part in linked))
    for example, said, marks, types, heads in zip(examples, *arrays, strict=True):
        judgements, firsts = example.judgements.copy(), example.blocks[:, 0]
        judgements[firsts] = _or(judgements[firsts], said)
        known = example.structure
        yield replace(
            example,
            judgements=judgements,
            marks=_or(example.marks, marks),
            structure=known
            and Structure(known.spans, _or(known.types, types), _or(known.heads, heads)),
        )


def _with_reading(
    example: Example, body: EncodedBody, roles: Scores, tags: Scores, sides: Scores
) -> Example:
    offsets, roles = body.words.offsets, _or(example.roles, roles)
    word_at = np.searchsorted(offsets[:, 0], np.arange(len(example.sides)), side="right") - 1
    structure = example.structure
    if structure is None:
        path = tags[: len(offsets)].argmax(axis=1)
        # Each word's best tag is the best path too, wherever it is a path.
        if not labels.ALLOWED[
            np.append(labels.OUTSIDE, path), np.append(path, labels.OUTSIDE)
        ].all():
            path = np.array(viterbi(tags[: len(offsets)], labels.TRANSITIONS))
        spans = zip(offsets[path == labels.BEGIN, 0], offsets[path == labels.END, 1], strict=True)
        structure = Structure.of([(start, end, None, None) for start, end in spans])
    return replace(
        example,
        opens=np.append(True, roles[1:, labels.OPENS] > 0.5),
        roles=roles,
        sides=_or(example.sides, sides[word_at]),
        structure=structure,
    )


def _or(known: Scores, said: Scores) -> Scores:
    return np.where(np.isnan(known), said[: len(known)], known)


def _arrays(*tensors: Tensor) -> list[Scores]:
    return [tensor.cpu().numpy() for tensor in tensors]

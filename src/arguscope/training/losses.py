"""The training objective."""

import torch
from torch import Tensor
from torch.nn import functional

from arguscope.model import labels
from arguscope.training.batches import UNKNOWN, Batch
from arguscope.training.network import Network
from arguscope.training.recipe import Stage

# Losses are sums over words, sentences or components; these make the tasks' gradients comparable.
WEIGHTS = {
    "tags": 0.015,
    "tag_paths": 0.2,
    "types": 0.2,
    "heads": 0.2,
    "sides": 0.08,
    "thesis": 1.0,
    "restated": 0.15,
    "objections": 0.3,
    "blocks": 0.2,
    "unbroken_blocks": 0.15,
    "elements": 0.02,
    "off_question": 2.0,
    "labels": 1.0,
    "soundness": 0.5,
    "grades": 0.6,
    "strengths": 0.15,
    "local": 0.6,
    "marks": 0.1,
    "functions": 0.1,
}


def batch_losses(network: Network, batch: Batch, stage: Stage) -> dict[str, Tensor]:
    """The weighted loss of each task, over the labels that are known."""
    vectors = network.vectors(batch)
    read = network.review(vectors, batch)
    judged, linked = network.judge_and_link(vectors.words, read, batch)

    def roles(columns: slice) -> Tensor:
        return _yes_or_no(read.roles[..., columns], batch["roles"][..., columns])

    def judgements(columns: slice) -> tuple[Tensor, Tensor]:
        return judged.judgements[..., columns], batch["judgements"][..., columns]

    def marks(columns: slice) -> Tensor:
        return _yes_or_no(judged.marks[..., columns], batch["marks"][..., columns])

    # Every essay also teaches how to group its sentences, had it been typed as one block.
    unbroken = torch.zeros_like(batch["breaks"])
    unbroken[:, 0] = 1
    guessed = network.reviewer.group(read.states, unbroken, batch["sentence_counts"])
    stated = batch["roles"][..., labels.THESIS]
    # NaN in the first sentence makes the whole choice unknown; further on, it is padding.
    none = (1 - stated.nansum(dim=1, keepdim=True)).clamp(min=0) + 0 * stated[:, :1]
    thesis = [read.roles[..., labels.THESIS], read.essay[:, labels.NO_THESIS, None]]
    kinds, true_kinds = judgements(labels.LABELS)
    soundness = kinds[..., labels.SOUND] - kinds[..., 1:].logsumexp(dim=2)
    losses = {
        "tags": _class(read.tags, batch["tags"]),
        "tag_paths": tag_path_loss(read.tags, batch["tags"]),
        "types": _choice(linked.types, batch["types"]),
        "heads": _choice(linked.heads, batch["heads"]),
        "sides": stage.opposition_weight * _yes_or_no(read.other_side, batch["sides"]),
        "thesis": stage.thesis_weight * _choice(torch.cat(thesis, 1), torch.cat([stated, none], 1)),
        "restated": roles(slice(labels.RESTATED, labels.OBJECTION)),
        "objections": roles(slice(labels.OBJECTION, labels.OPENS)),
        "blocks": roles(slice(labels.OPENS, None)),
        "unbroken_blocks": _yes_or_no(guessed, batch["roles"][..., labels.OPENS :]),
        "elements": _class(network.elements(read.states), batch["elements"]),
        "off_question": _yes_or_no(read.essay[:, labels.OFF_QUESTION], batch["off_question"]),
        "labels": _choice(kinds, true_kinds),
        "soundness": _yes_or_no(soundness, true_kinds[..., labels.SOUND]),
        "grades": _yes_or_no(*judgements(labels.GRADES)),
        "strengths": _choice(*judgements(labels.STRENGTHS)),
        "local": _yes_or_no(*judgements(slice(labels.RELEVANT, None))),
        "marks": marks(slice(labels.FUNCTIONS.start)),
        "functions": marks(labels.FUNCTIONS),
    }
    return {task: WEIGHTS[task] * loss for task, loss in losses.items()}


def tag_path_loss(logits: Tensor, tags: Tensor) -> Tensor:
    """A CRF's loss: each essay's true tags against all the sequences that the decoder allows."""
    moves = torch.from_numpy(labels.TRANSITIONS).to(logits.device)
    is_outside = torch.arange(labels.TAG_COUNT, device=logits.device) == labels.OUTSIDE
    outside = torch.where(is_outside, 0, labels.FORBIDDEN_SCORE)
    known = (tags != UNKNOWN).unsqueeze(2)
    scores = torch.where(known, logits.log_softmax(dim=2), outside)
    true = scores.gather(2, torch.where(known, tags.unsqueeze(2), labels.OUTSIDE)).sum()
    # Multiplying the words' tables in pairs takes a few large steps, and not one for each word.
    filler = outside.expand(len(tags), 2 ** tags.shape[1].bit_length() - tags.shape[1], -1)
    tables = torch.cat([scores, filler], dim=1).unsqueeze(2) + moves
    while tables.shape[1] > 1:
        tables = (tables[:, ::2, :, :, None] + tables[:, 1::2, None]).logsumexp(dim=3)
    return tables[:, 0, labels.OUTSIDE, labels.OUTSIDE].sum() - true


def _class(logits: Tensor, classes: Tensor) -> Tensor:
    return functional.cross_entropy(
        logits.flatten(0, 1), classes.flatten(), ignore_index=UNKNOWN, reduction="sum"
    )


def _choice(logits: Tensor, probabilities: Tensor) -> Tensor:
    return -(probabilities.nan_to_num(0) * logits.log_softmax(dim=-1)).sum()


def _yes_or_no(logits: Tensor, probabilities: Tensor) -> Tensor:
    known = probabilities.isfinite().float()
    return functional.binary_cross_entropy_with_logits(
        logits, probabilities.nan_to_num(0), known, reduction="sum"
    )

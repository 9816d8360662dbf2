"""The optimiser's loop over one stage, which can stop and resume at any step."""

import math
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import torch

from arguscope.training.losses import Encoded, example_losses
from arguscope.training.network import Network
from arguscope.training.recipe import Stage

WARM_UP = 0.06
WEIGHT_DECAY = 0.01
LARGEST_GRADIENT = 1.0
SECONDS_BETWEEN_CHECKPOINTS = 120

Batch = list[Encoded]


def batches_of(items: list[Encoded], batch_tokens: int, random: Random) -> list[Batch]:
    """Shuffled batches of passages of like length, so that little is spent on padding."""
    items = [item for item in items if item.passage.windows]
    batches: list[Batch] = []
    room = 0
    for item in sorted(items, key=lambda item: item.tokens * random.uniform(0.95, 1.05)):
        if item.tokens > room:
            batches.append([])
            room = batch_tokens
        batches[-1].append(item)
        room -= item.tokens
    random.shuffle(batches)
    return batches


def run_stage(
    network: Network,
    stage: Stage,
    draw_epoch: Callable[[int], list[Batch]],
    checkpoint: Path,
    seed: int,
) -> Iterator[tuple[float, float]]:
    """Train, yielding the epochs done and the loss after each step.

    Data and dropout are seeded by position, so a resumed run ends with the same weights.
    """
    optimizer = _optimizer(network, stage)
    first_epoch = first_step = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        first_epoch, first_step = saved["position"]

    def save(epoch: int, step: int) -> float:
        partial = checkpoint.with_suffix(".partial")
        state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
        torch.save(state | {"position": (epoch, step)}, partial)
        partial.replace(checkpoint)
        return time.monotonic()

    saved_at = time.monotonic()
    for epoch in range(first_epoch, stage.epochs):
        batches = draw_epoch(epoch)
        for step in range(first_step if epoch == first_epoch else 0, len(batches)):
            torch.manual_seed(Random(f"{seed} {epoch} {step}").getrandbits(32))
            done = (epoch + (step + 0.5) / len(batches)) / stage.epochs
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            loss = _step(network, optimizer, batches[step], stage)
            if step + 1 == len(batches):
                saved_at = save(epoch + 1, 0)
            elif time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS:
                saved_at = save(epoch, step + 1)
            yield epoch + (step + 1) / len(batches), loss


def _step(network: Network, optimizer: torch.optim.Optimizer, batch: Batch, stage: Stage) -> float:
    network.train()
    vectors = network.word_vectors([item.passage for item in batch])
    losses = [
        loss
        for item, words in zip(batch, vectors, strict=True)
        for loss in example_losses(network, item, words, stage).values()
    ]
    if not losses:
        return 0.0
    total = torch.stack(losses).sum() / math.sqrt(len(batch))
    torch.autograd.backward(total)
    torch.nn.utils.clip_grad_norm_(network.parameters(), LARGEST_GRADIENT)
    optimizer.step()
    optimizer.zero_grad()
    return total.item()


def _optimizer(network: Network, stage: Stage) -> torch.optim.Optimizer:
    """AdamW, with rates that fall towards the lower layers, which know the most general things."""
    layers = list(network.encoder.encoder.layer)
    network.requires_grad_(True)
    network.encoder.requires_grad_(False)
    heads = [parameter for parameter in network.parameters() if parameter.requires_grad]
    groups = [{"params": heads, "peak": stage.head_rate}]
    for depth, layer in enumerate(reversed(layers[stage.frozen_layers :])):
        layer.requires_grad_(True)
        peak = stage.encoder_rate * stage.layer_decay**depth
        groups.append({"params": list(layer.parameters()), "peak": peak})
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True)

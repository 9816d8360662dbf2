"""The optimiser's loop over one stage, which can stop and resume at any step."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import torch

from arguscope.training.losses import Encoded
from arguscope.training.network import Network
from arguscope.training.recipe import Stage
from arguscope.training.step import Batch, batch_threads, take_step

WARM_UP = 0.06
WEIGHT_DECAY = 0.01
SECONDS_BETWEEN_CHECKPOINTS = 120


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


def steps_of(batches: list[Batch], size: int, random: Random) -> list[list[Batch]]:
    """Shuffled groups of batches of like cost, so that no thread waits long for another."""
    ordered = sorted(batches, key=_padded_tokens)
    steps = [ordered[at : at + size] for at in range(0, len(ordered), size)]
    random.shuffle(steps)
    return steps


def _padded_tokens(batch: Batch) -> int:
    lengths = [len(window.token_ids) for item in batch for window in item.passage.windows]
    return max(lengths) * len(lengths)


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
    with batch_threads(network, stage) as threads:
        for epoch in range(first_epoch, stage.epochs):
            steps = steps_of(draw_epoch(epoch), stage.batches_a_step, Random(f"{seed} {epoch}"))
            for step in range(first_step if epoch == first_epoch else 0, len(steps)):
                done = (epoch + (step + 0.5) / len(steps)) / stage.epochs
                for group in optimizer.param_groups:
                    group["lr"] = group["peak"] * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
                random = Random(f"{seed} {epoch} {step}")
                loss = take_step(network, optimizer, steps[step], stage, random, threads)
                if step + 1 == len(steps):
                    saved_at = save(epoch + 1, 0)
                elif time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS:
                    saved_at = save(epoch, step + 1)
                yield epoch + (step + 1) / len(steps), loss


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

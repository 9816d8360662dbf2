"""Fine-tuning a BART, whole or through a low-rank adapter. It can stop and resume at any step."""

import hashlib
import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch

from arguscope.errors import InputError
from arguscope.training.conclusions.bart import Bart
from arguscope.training.conclusions.checkpoint import State
from arguscope.training.conclusions.pairs import Pair, pairs_hash
from arguscope.training.optimising import (
    MAX_GRADIENT_NORM,
    SECONDS_BETWEEN_CHECKPOINTS,
    WEIGHT_DECAY,
    batches_by_length,
    rate_share,
)

ALPHA = 32  # An adapter's product is scaled by ALPHA / rank.


@dataclass(frozen=True, slots=True)
class Tuning:
    """A BART's fine-tuning. With `rank` None its own weights are tuned, best at a tenth the rate.

    `frozen_layers` counts the encoder's lowest layers, which stay as they are, like the embeddings
    below them.
    """

    epochs: int = 3
    batch_size: int = 8
    learning_rate: float = 5e-4
    warm_up_steps: int = 20
    rank: int | None = 8
    frozen_layers: int = 0
    seed: int = 1


def fine_tune(
    bart: Bart,
    pairs: Sequence[Pair],
    tuning: Tuning,
    *,
    development: Sequence[Pair] = (),
    checkpoints: Path | None = None,
    on_step: Callable[[float, float], None] | None = None,
) -> list[float]:
    """Tune `bart` in place, with cross-entropy and a cosine schedule.

    Returns each epoch's loss on `development`, and keeps the epoch where that is lowest (without
    it, the last). `on_step` is told the epochs done and the loss. Batches and dropout are seeded
    by position, so a run that resumes from the folder `checkpoints` ends with the same weights.
    """
    if not pairs:
        raise InputError("No claim has a premise, so there is nothing to learn. Annotate links.")
    bart.inputs([pair.premises for pair in (*pairs, *development)])  # Refuse too long a one now.
    weights = _trainable_weights(bart, tuning)
    optimizer = torch.optim.AdamW(weights.values(), weight_decay=WEIGHT_DECAY, fused=True)
    state = State(weights, optimizer)
    data = [pairs_hash(pairs), pairs_hash(development)]
    run = json.dumps(
        [bart.network.name_or_path, bart.template, asdict(tuning), data], sort_keys=True
    )
    name = f"conclusions-{hashlib.sha256(run.encode()).hexdigest()[:12]}.safetensors"
    if checkpoints and (checkpoints / name).exists():
        state.load(checkpoints / name)

    batches = [batch for epoch in range(tuning.epochs) for batch in _batches(pairs, tuning, epoch)]
    steps_an_epoch = len(batches) // tuning.epochs
    saved_at = time.monotonic()
    for step in range(state.steps, len(batches)):
        torch.manual_seed(Random(f"{tuning.seed} {step}").getrandbits(32))
        optimizer.param_groups[0]["lr"] = _rate(tuning, step, len(batches))
        bart.network.train()
        loss, _ = bart.loss(batches[step])
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights.values(), MAX_GRADIENT_NORM)
        optimizer.step()
        optimizer.zero_grad()
        state.steps += 1
        epoch_ended = state.steps % steps_an_epoch == 0
        if epoch_ended and development:
            state.record_epoch(mean_loss(bart, development))
        if checkpoints and (
            epoch_ended or time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS
        ):
            state.save(checkpoints / name)
            saved_at = time.monotonic()
        if on_step:
            on_step(state.steps / steps_an_epoch, loss.item())
    state.restore_best()
    bart.network.eval()
    return state.losses


@torch.no_grad()
def mean_loss(bart: Bart, pairs: Sequence[Pair], batch_size: int = 8) -> float:
    """Cross-entropy for each token of the claims."""
    bart.network.eval()
    ordered = sorted(pairs, key=_length)
    parts = [bart.loss(ordered[at : at + batch_size]) for at in range(0, len(pairs), batch_size)]
    return sum(loss.item() * tokens for loss, tokens in parts) / sum(tokens for _, tokens in parts)


def _trainable_weights(bart: Bart, tuning: Tuning) -> dict[str, torch.Tensor]:
    network = bart.network
    frozen = network.model.encoder.layers[: tuning.frozen_layers]
    if tuning.rank is None:
        if tuning.frozen_layers:
            encoder = network.model.encoder
            embeddings = (
                encoder.embed_tokens,
                encoder.embed_positions,
                encoder.layernorm_embedding,
            )
            for module in (*frozen, *embeddings):
                module.requires_grad_(False)
    else:
        import peft

        left = {network.lm_head, *frozen.modules()}
        linear = [
            name
            for name, module in network.named_modules()
            if isinstance(module, torch.nn.Linear) and module not in left
        ]
        torch.manual_seed(tuning.seed)
        config = peft.LoraConfig(r=tuning.rank, lora_alpha=ALPHA, target_modules=linear)
        peft.inject_adapter_in_model(config, network)
    return {name: weight for name, weight in network.named_parameters() if weight.requires_grad}


def _batches(pairs: Sequence[Pair], tuning: Tuning, epoch: int) -> list[list[Pair]]:
    random = Random(f"{tuning.seed} {epoch}")
    return batches_by_length(pairs, _length, tuning.batch_size, random, cost=lambda _: 1)


def _length(pair: Pair) -> int:
    return sum(map(len, pair.premises))


def _rate(tuning: Tuning, step: int, steps: int) -> float:
    done = step + (step < tuning.warm_up_steps)  # So that the first step has a rate.
    share = rate_share(done / steps, tuning.warm_up_steps / steps, cosine=True)
    return tuning.learning_rate * share

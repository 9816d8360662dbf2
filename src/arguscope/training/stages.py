"""A recipe's stages, one after the other: from a network and its examples to its final weights."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from random import Random

from tokenizers import Tokenizer
from torch import Tensor

from arguscope.errors import InputError
from arguscope.model.encoding import TextEncoder, Windowing
from arguscope.training.batches import sample_batches
from arguscope.training.loop import run_stage
from arguscope.training.network import Network
from arguscope.training.pruning import narrow_feed_forward
from arguscope.training.pseudo_labels import pseudo_labelled
from arguscope.training.recipe import Recipe, Step
from arguscope.training.sampling import Pools, draw_epoch

# Most essays fit one window. Attention costs the square of its length.
WINDOW = 640
TOPIC_TOKENS = 96
_SPECIAL_TOKENS = 8


def text_encoder_for(
    network: Network, tokenizer: Tokenizer, window: int | None = None
) -> TextEncoder:
    config, size = network.encoder.config, window or WINDOW
    if not config.buckets:
        size = min(size, config.positions - TOPIC_TOKENS - _SPECIAL_TOKENS)
    return TextEncoder(tokenizer, Windowing(TOPIC_TOKENS, size, size // 7))


def taught_by(teacher: Network, encoder: TextEncoder, pools: Pools) -> Pools:
    filled = iter(pseudo_labelled(teacher, encoder, [e for pool in pools.values() for e in pool]))
    return {source: [next(filled) for _ in pool] for source, pool in pools.items()}


def run_stages(
    network: Network,
    encoder: TextEncoder,
    recipe: Recipe,
    pools: Pools,
    checkpoint_of: Callable[[int], Path],
    on_step: Callable[[Step], None],
) -> None:
    """A stage with other writers' essays and no teacher yet is taught by the stage before."""
    if (frozen := max(s.frozen_layers for s in recipe.stages)) > network.encoder.config.layers:
        raise InputError(f"The encoder has fewer than {frozen} layers. Lower frozen_layers.")
    network.encoder.set_dropout(recipe.encoder_dropout)
    is_taught = bool(recipe.teacher or recipe.from_model or recipe.data.readings)
    blended: dict[str, Tensor] = {}
    for index, (stage, share) in enumerate(zip(recipe.stages, recipe.stage_shares, strict=True)):
        if index and stage.needs_teacher and not is_taught:
            pools, is_taught = taught_by(network, encoder, pools), True
        if stage.feed_forward:
            sample = sample_batches(encoder, pools["annotated"])
            narrow_feed_forward(network, stage.feed_forward, sample)
        epochs = [
            draw_epoch(pools, stage, epoch, Random(f"{recipe.seed} {index} {epoch}"))
            for epoch in range(stage.epochs)
        ]
        checkpoint, seed = checkpoint_of(index), recipe.seed + index
        for done, loss in run_stage(network, encoder, stage, epochs, checkpoint, seed):
            on_step(Step(index, done, loss))
        if share:
            for name, weights in network.state_dict().items():
                blended[name] = blended.get(name, 0) + share * weights
    network.load_state_dict(blended)


def stage_name(recipe: Recipe, index: int, inputs: object) -> str:
    """A name that changes with all that the weights depend on, so no other run is resumed."""
    stages = [asdict(stage) for stage in recipe.stages[: index + 1]]
    settings = [
        recipe.encoder,
        recipe.vocabulary,
        recipe.window,
        recipe.seed,
        recipe.head_dropout,
        recipe.encoder_dropout,
        stages,
        inputs,
    ]
    digest = hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()
    return f"stage-{index + 1}-{digest[:12]}"

"""A recipe: everything that decides what a training run makes."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Variation:
    """How often an essay or a paragraph is shown in another form."""

    no_title: float = 0.15
    prompt: float = 0.08
    no_breaks: float = 0.04
    alone: float = 0.08


@dataclass(frozen=True, slots=True)
class Stage:
    """One run of the optimiser, with its own warm-up and linear decay."""

    epochs: int = 8
    encoder_rate: float = 1.8e-4
    head_rate: float = 1e-3
    layer_decay: float = 0.92
    frozen_layers: int = 0
    batch_tokens: int = 480
    variation: Variation = field(default_factory=Variation)

"""How an encoder is fine-tuned. Apart from the loop, so that planning a study needs no torch."""

from dataclasses import dataclass
from typing import Literal

# One sequence, or two with a separator between them.
Text = str | tuple[str, str]
Example = tuple[Text, int]


@dataclass(frozen=True)
class Tuning:
    """The settings of one fine-tuning. `dataclasses.asdict` of it suits a unit's settings."""

    encoder: str
    learning_rate: float
    batch_size: int
    epochs: int = 3
    dropout: float = 0.1  # Before the last layer.
    loss: Literal["cross_entropy", "soft_f1"] = "cross_entropy"
    schedule: Literal["linear", "cosine"] = "linear"
    warm_up: float = 0.0  # The share of the steps.
    pooling: Literal["first", "mean"] = "first"
    head_speed: float = 1.0  # The new layer's learning rate, as a multiple of the encoder's.
    # For a CPU: no dropout in attention, batches of like length unless the loss is soft F1, and
    # this many of the lowest layers frozen along with the embeddings.
    thrifty: bool = False
    frozen_layers: int = 0
    seed: int = 0

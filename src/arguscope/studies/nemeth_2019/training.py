"""Training a network until its validation loss stops falling, and asking it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy

from arguscope.errors import InputError
from arguscope.studies.harness.classifier import BestEpoch
from arguscope.studies.nemeth_2019.examples import Example
from arguscope.studies.nemeth_2019.inputs import Sources, batches_of
from arguscope.studies.nemeth_2019.networks import Batch, Network, Shape
from arguscope.studies.nemeth_2019.splits import Grain, with_validation
from arguscope.studies.nemeth_2019.systems import System
from arguscope.training.pretrained import best_device

_LEARNING_RATE = 1e-3  # Keras's default, for both optimisers.


@dataclass(frozen=True, slots=True)
class TrainedNetwork:
    """A network with the weights of its lowest validation loss. `epochs` counts all that ran."""

    system: System
    shape: Shape
    network: Network
    epochs: int

    @torch.no_grad()
    def probabilities(self, examples: Sequence[Example], sources: Sources) -> NDArray[np.float32]:
        """A row for each example, a column for each class."""
        if not examples:
            return np.zeros((0, self.shape.classes), np.float32)
        logits = _logits(self.network, batches_of(examples, self.system, sources))
        return logits.softmax(-1).cpu().numpy()


def train_network(
    system: System,
    examples: Sequence[Example],
    classes: Sequence[str],
    sources: Sources,
    *,
    validation: Grain = "random",
    seed: int = 0,
) -> TrainedNetwork:
    """A trained network. `validation` says how the twentieth that stops it is set aside."""
    train, held = with_validation(examples, validation, seed)
    if not train:
        raise InputError("There are too few examples to train and validate on. Add documents.")
    rng = random.Random(seed)
    rng.shuffle(train)
    torch.manual_seed(seed)
    batches, held_batches = (batches_of(part, system, sources) for part in (train, held))
    labels, held_labels = (_labels(part, classes) for part in (train, held))
    steps = list(zip(batches, torch.split(labels, [len(b.shared) for b in batches]), strict=True))

    shape = _shape(batches[0], len(classes))
    network = Network(system, shape).to(best_device())
    if system.standardised:
        network.standardise(torch.cat([batch.shared for batch in batches]))
    optimizer = _optimizer(system, network)
    best, losses = BestEpoch(network), list[float]()
    while len(losses) < system.most_epochs:
        network.train()
        for batch, gold in rng.sample(steps, len(steps)):
            optimizer.zero_grad()
            torch.autograd.backward(cross_entropy(network(batch), gold))
            optimizer.step()
        with torch.no_grad():
            losses.append(cross_entropy(_logits(network, held_batches), held_labels).item())
        best.record(-losses[-1])
        if len(losses) - 1 - int(np.argmin(losses)) >= system.patience:
            break
    best.restore()
    return TrainedNetwork(system, shape, network.eval(), len(losses))


def _logits(network: Network, batches: Sequence[Batch]) -> Tensor:
    network.eval()
    return torch.cat([network(batch) for batch in batches])


def _labels(examples: Sequence[Example], classes: Sequence[str]) -> Tensor:
    return torch.tensor([classes.index(e.label) for e in examples], device=best_device())


def _shape(batch: Batch, classes: int) -> Shape:
    streams = batch.sides[0].streams
    width = streams[0].data.shape[-1]
    return Shape(len(batch.sides), len(streams), width, batch.shared.shape[-1], classes)


def _optimizer(system: System, network: Network) -> torch.optim.Optimizer:
    if system.optimizer == "rmsprop":
        return torch.optim.RMSprop(network.parameters(), _LEARNING_RATE, alpha=0.9, eps=1e-7)
    return torch.optim.Adam(network.parameters(), _LEARNING_RATE, eps=1e-7, fused=True)

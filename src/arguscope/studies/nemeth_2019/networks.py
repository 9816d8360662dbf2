"""The sentence-level network (section 6.4.2) and the ArguE network (6.4.1).

Both have one tower for each side of a pair. A tower reads one stream of the proposition's, and
may read a second of its sentence's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from arguscope.studies.nemeth_2019.systems import System

Stream = Tensor | PackedSequence


@dataclass(frozen=True, slots=True)
class Shape:
    """The sizes of a network that the data decides."""

    sides: int
    streams: int
    width: int
    shared: int
    classes: int


@dataclass(frozen=True, slots=True)
class Side:
    """One side of a batch. Each proposition is read once, and `rows` gives each example's."""

    streams: Sequence[Stream]
    rows: Tensor


@dataclass(frozen=True, slots=True)
class Batch:
    sides: Sequence[Side]
    shared: Tensor


class Network(nn.Module):
    offset: Tensor
    scale: Tensor

    def __init__(self, system: System, shape: Shape) -> None:
        super().__init__()
        tower = _RecurrentTower if system.recurrent else _DenseTower
        towers = [tower(system, shape) for _ in range(shape.sides)]
        self.towers = nn.ModuleList(towers)
        inputs = sum(tower.outputs for tower in towers) + shape.shared
        self.joint = _Step(inputs, system.joint_units, system)
        self.output = nn.Linear(self.joint.outputs, shape.classes)
        self.register_buffer("offset", torch.zeros(shape.shared))
        self.register_buffer("scale", torch.ones(shape.shared))
        for module in self.modules():
            if isinstance(module, nn.Linear):  # As Keras starts its layers.
                nn.init.xavier_uniform_(module.weight)
                nn.init.zeros_(module.bias)

    def standardise(self, shared: Tensor) -> None:
        """From now on, give the global features the mean 0 and the variance 1 on these rows."""
        deviation = shared.std(0, correction=0)
        self.offset, self.scale = shared.mean(0), deviation.where(deviation > 1e-6, 1.0)

    def forward(self, batch: Batch) -> Tensor:
        read = [
            tower(side.streams).index_select(0, side.rows)
            for tower, side in zip(self.towers, batch.sides, strict=True)
        ]
        shared = (batch.shared - self.offset) / self.scale
        logits: Tensor = self.output(self.joint(torch.cat([*read, shared], -1)))
        return logits


class _Step(nn.Sequential):
    """Hidden layers that shrink at a fixed rate."""

    def __init__(self, inputs: int, units: int, system: System) -> None:
        sizes = [inputs, *(int(units * system.decrease**at) for at in range(system.per_step))]
        activation = nn.ReLU if system.activation == "relu" else nn.Sigmoid
        super().__init__()
        for before, after in pairwise(sizes):
            self.extend(
                nn.Sequential(nn.Linear(before, after), activation(), nn.Dropout(system.dropout))
            )
        self.outputs = sizes[-1]


class _DenseTower(nn.Module):
    def __init__(self, system: System, shape: Shape) -> None:
        super().__init__()
        separate = [_Step(shape.width, system.units, system) for _ in range(shape.streams)]
        self.separate = nn.ModuleList(separate)
        self.outputs = separate[0].outputs
        joined = self.outputs * shape.streams
        self.merge = _Step(joined, system.units, system) if shape.streams > 1 else nn.Identity()

    def forward(self, streams: Sequence[Stream]) -> Tensor:
        read = [step(stream) for step, stream in zip(self.separate, streams, strict=True)]
        merged: Tensor = self.merge(torch.cat(read, -1))
        return merged


class _RecurrentTower(nn.Module):
    def __init__(self, system: System, shape: Shape) -> None:
        super().__init__()
        self.lstms = nn.ModuleList(nn.LSTM(shape.width, system.units) for _ in range(shape.streams))
        self.outputs = system.units * shape.streams

    def forward(self, streams: Sequence[Stream]) -> Tensor:
        states = (lstm(stream)[1] for lstm, stream in zip(self.lstms, streams, strict=True))
        return torch.cat([hidden[0] for hidden, _ in states], -1)

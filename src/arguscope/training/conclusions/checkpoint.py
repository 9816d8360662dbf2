"""All that a fine-tuning run needs in order to go on."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from arguscope.errors import InputError
from arguscope.files import write_whole

FORMAT_VERSION = "1"


@dataclass(slots=True)
class State:
    """A run's progress: each epoch's development loss, and as `best` the lowest one's weights."""

    weights: dict[str, torch.Tensor]
    optimizer: torch.optim.Optimizer
    steps: int = 0
    losses: list[float] = field(default_factory=list)
    best: dict[str, torch.Tensor] = field(default_factory=dict)

    def record_epoch(self, loss: float) -> None:
        if all(loss < earlier for earlier in self.losses):
            self.best = {name: weight.detach().clone() for name, weight in self.weights.items()}
        self.losses.append(loss)

    def restore_best(self) -> None:
        for name, weight in self.best.items():
            self.weights[name].detach().copy_(weight)

    def save(self, path: Path) -> None:
        tensors = {f"best/{name}": weight for name, weight in self.best.items()}
        for name, weight in self.weights.items():
            parts = {"weight": weight.detach(), **self.optimizer.state[weight]}
            tensors |= {f"{part}/{name}": tensor for part, tensor in parts.items()}
        position = json.dumps([self.steps, self.losses])
        write_whole(path, save(tensors, {"version": FORMAT_VERSION, "position": position}))

    def load(self, path: Path) -> None:
        try:
            with safe_open(path, "pt") as file:
                self.steps, self.losses = json.loads(file.metadata()["position"])
                for key in file.keys():  # noqa: SIM118
                    part, name = key.split("/")
                    weight = self.weights[name]
                    tensor = file.get_tensor(key).to(weight.device, copy=True)
                    if part == "weight":
                        weight.detach().copy_(tensor)
                    elif part == "best":
                        self.best[name] = tensor
                    else:
                        self.optimizer.state[weight][part] = tensor
        except (SafetensorError, KeyError, ValueError, TypeError):
            raise InputError(f"The checkpoint {path} is damaged. Delete it.") from None

"""Dropout for the CPU, where PyTorch's own takes a tenth of a step and has one shared seed."""

import threading

import numpy as np
import torch
from torch import Tensor, nn

BYTE_VALUES, BYTES_A_DRAW = 256, 8


class _Source(threading.local):
    def __init__(self) -> None:
        self.bits = np.random.PCG64(0)


_source = _Source()


def seed_this_thread(seed: int) -> None:
    _source.bits = np.random.PCG64(seed)


class ByteDropout(nn.Dropout):
    """It draws a byte for each value, so its rate is rounded down to 256ths."""

    def forward(self, input: Tensor) -> Tensor:
        dropped = int(self.p * BYTE_VALUES)
        if not (self.training and input.is_cpu and 0 < dropped < BYTE_VALUES):
            return super().forward(input)
        draws = _source.bits.random_raw(input.numel() // BYTES_A_DRAW + 1).view(np.uint8)
        scale = np.float32(BYTE_VALUES / (BYTE_VALUES - dropped))
        mask = (draws[: input.numel()] >= dropped) * scale
        return input * torch.from_numpy(mask).view(input.shape)


def use_byte_dropout(network: nn.Module) -> None:
    for module in list(network.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Dropout):
                setattr(module, name, ByteDropout(child.p).train(child.training))

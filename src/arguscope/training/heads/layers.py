"""The layers and the pooling that the heads share."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

MAX_SIZE = 256


def state_size(width: int) -> int:
    """The size of the heads' vectors over an encoder of this width."""
    return min(MAX_SIZE, 2 * width)


class Context(nn.Module):
    """A residual BiLSTM."""

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.lstm = nn.LSTM(size, size // 2, bidirectional=True, batch_first=True)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, counts: Tensor | None) -> Tensor:
        if counts is None:
            read = self.lstm(states)[0]
        else:
            packed = pack_padded_sequence(states, counts, batch_first=True, enforce_sorted=False)
            read = pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0]
        joined: Tensor = states + self.dropout(read)
        return joined


def dense(inputs: int, outputs: int, dropout: float) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout(dropout))


def classifier(inputs: int, outputs: int, dropout: float) -> nn.Module:
    return nn.Sequential(dense(inputs, MAX_SIZE // 2, dropout), nn.Linear(MAX_SIZE // 2, outputs))


def presence(rows: Tensor, counts: Tensor | None) -> Tensor:
    """[batch, row, 1]: 0 where the row is padding."""
    ones = torch.ones_like(rows)
    if counts is not None:
        ones = ones.cumsum(dim=1) <= counts.to(rows.device, non_blocking=True).unsqueeze(1)
    return ones.float().unsqueeze(2)


def log_count(count: Tensor) -> Tensor:
    return (count.float().clamp(min=0) + 1).log() - 2


def take(values: Tensor, rows: Tensor) -> Tensor:
    return values.gather(1, rows.unsqueeze(2).expand(-1, -1, values.shape[2]))


def means(values: Tensor, first: Tensor, last: Tensor) -> Tensor:
    sums = values.cumsum(dim=1)
    total = take(sums, last) - take(sums - values, first)
    return total / (last - first + 1).unsqueeze(2)

"""The head that types and links components."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from arguscope.model.labels import (
    COMPONENT_TYPES,
    FORBIDDEN_SCORE,
    MAX_LINK_DISTANCE,
)
from arguscope.training.heads.layers import (
    Context,
    dense,
    means,
    presence,
    state_size,
    take,
)

CONNECTIVE_WORDS = 5


class LinkerOutput(NamedTuple):
    types: Tensor  # [component, type]
    heads: Tensor  # [component, neighbour]


class Linker(nn.Module):
    """The type of each component, and which neighbour it argues for or against."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        size = state_size(width)
        self.component = dense(4 * width + size + 4, size, dropout)
        self.context = Context(size, dropout)
        self.types = nn.Linear(size, len(COMPONENT_TYPES))
        self.as_source = nn.Linear(size, size)
        self.as_target = nn.Linear(size, size, bias=False)
        self.as_pair = nn.Linear(size, size, bias=False)
        self.distance = nn.Parameter(0.3 * torch.randn(2 * MAX_LINK_DISTANCE + 1, size))
        self.same_block = nn.Parameter(0.3 * torch.randn(size))
        self.link = nn.Sequential(nn.GELU(), nn.Linear(size, 1))

    def forward(
        self,
        words: Tensor,
        states: Tensor,
        components: Tensor,
        sentence_of: Tensor,
        block_of: Tensor,
        counts: Tensor | None = None,
    ) -> LinkerOutput:
        first, last = components[..., 0], components[..., 1]
        sentence = sentence_of.gather(1, first)
        block = block_of.gather(1, sentence)

        order = torch.ones_like(first).cumsum(dim=1) - 1
        reach = torch.arange(-MAX_LINK_DISTANCE, MAX_LINK_DISTANCE + 1, device=words.device)
        neighbours = order.unsqueeze(2) + reach
        count = presence(first, counts).sum(dim=1, keepdim=True).long()
        exists = ((neighbours >= 0) & (neighbours < count)).float()
        flat = (neighbours * exists.long()).flatten(1)
        together = exists * (block.gather(1, flat).view_as(neighbours) == block.unsqueeze(2))

        place = [
            together[..., :MAX_LINK_DISTANCE].sum(dim=2),
            together[..., MAX_LINK_DISTANCE + 1 :].sum(dim=2),
            block.float(),
            (block_of.amax(dim=1, keepdim=True) - block).float(),
        ]
        parts = [
            take(words, first),
            take(words, last),
            means(words, first, last),
            means(words, (first - CONNECTIVE_WORDS).clamp(min=0), (first - 1).clamp(min=0)),
            take(states, sentence),
            3 / (1 + torch.stack(place, dim=2)),
        ]
        vectors = self.context(self.component(torch.cat(parts, dim=2)), counts)

        def of_neighbours(values: Tensor) -> Tensor:
            return take(values, flat).reshape(first.shape[0], -1, len(reach), values.shape[2])

        pairs = (
            self.as_source(vectors).unsqueeze(2)
            + of_neighbours(self.as_target(vectors))
            + self.as_pair(vectors.unsqueeze(2) * of_neighbours(vectors))
            + self.distance
            + together.unsqueeze(3) * self.same_block
        )
        heads = self.link(pairs)[..., 0] + 3 * together + (1 - exists) * FORBIDDEN_SCORE
        return LinkerOutput(self.types(vectors), heads)

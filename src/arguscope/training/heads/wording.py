"""How alike two stretches of an essay are in their words."""

import torch
from torch import Tensor, nn

# Cosines are small beside the other inputs of a layer.
SIMILARITY_GAIN = 6
REACH = 10
NEIGHBOURS = (*range(-REACH, 0), *range(1, REACH + 1))


class Wording(nn.Module):
    """What words a stretch uses, as a unit vector. Rare words are learnt to count for more.

    An encoder of this size is slow to learn that two stretches say the same, or share nothing.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Linear(width, 1)
        self.centre = nn.Parameter(torch.zeros(width))
        self.stress = nn.Parameter(torch.ones(width))

    def forward(self, embeddings: Tensor) -> Tensor:
        """Each word's part in it; padding has none."""
        is_word = embeddings.abs().amax(dim=2, keepdim=True) > 0
        weights: Tensor = self.weight(embeddings).sigmoid() * is_word
        return weights * self.stress * (embeddings - self.centre)


def unit(vectors: Tensor) -> Tensor:
    return vectors * (vectors.square().sum(dim=2, keepdim=True) + 1e-6).rsqrt()


def cosine(one: Tensor, other: Tensor) -> Tensor:
    return SIMILARITY_GAIN * (one * other).sum(dim=2, keepdim=True)


def compared_with_neighbours(wording: Tensor) -> tuple[Tensor, Tensor]:
    """Each sentence's similarity to each of its `NEIGHBOURS`, and four summaries of it.

    The last summary compares the sentences before it with those from it on: a new point dips.
    """
    padded = nn.functional.pad(wording, (0, 0, REACH, REACH + 1))
    near = {away: padded[:, REACH + away : away - REACH - 1] for away in NEIGHBOURS}
    similarity = torch.cat([cosine(wording, other) for other in near.values()], dim=2)
    before, after = unit(near[-3] + near[-2] + near[-1]), unit(wording + near[1] + near[2])
    summaries = [
        similarity[..., REACH - 1 : REACH],
        similarity[..., :REACH].amax(dim=2, keepdim=True),
        cosine(wording, before),
        cosine(after, before),
    ]
    return similarity, torch.cat(summaries, dim=2)

"""The head that gives verdicts."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from arguscope.model.labels import (
    JUDGEMENT_COUNT,
    MARK_COUNT,
)
from arguscope.training.heads.layers import (
    Context,
    classifier,
    dense,
    log_count,
    means,
    state_size,
    take,
)
from arguscope.training.heads.wording import (
    NEIGHBOURS,
    REACH,
)


class JudgeOutput(NamedTuple):
    judgements: Tensor  # [block, judgement]
    marks: Tensor  # [sentence, mark]


class Judge(nn.Module):
    """How well each block of sentences argues, and which of them show it."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        size = state_size(width)
        self.gate = nn.Linear(width, 1)
        self.sentence = dense(size + width + 5, size, dropout)
        self.reading = Context(size, dropout)
        self.focus = nn.Linear(size, 2)
        self.block = dense(2 * width + 5 * size + 2, size, dropout)
        self.judgements = nn.Linear(size, JUDGEMENT_COUNT)
        self.marks = classifier(3 * size + 2, MARK_COUNT, dropout)

    def forward(
        self,
        words: Tensor,
        states: Tensor,
        similarity: Tensor,
        sentences: Tensor,
        blocks: Tensor,
        block_of: Tensor,
        counts: Tensor | None = None,
    ) -> JudgeOutput:
        opening, closing = blocks[..., 0], blocks[..., 1]
        first, last = sentences[..., 0].gather(1, opening), sentences[..., 1].gather(1, closing)
        order = torch.ones_like(block_of).cumsum(dim=1) - 1
        distances = [order - opening.gather(1, block_of), closing.gather(1, block_of) - order]
        place = log_count(torch.stack(distances, dim=2))

        reach = torch.tensor(NEIGHBOURS, device=words.device)
        others = (-reach <= distances[0].unsqueeze(2)) & (reach <= distances[1].unsqueeze(2))
        within = similarity * others
        echoes = [
            within[..., :REACH].amax(dim=2),
            within.amax(dim=2),
            within.sum(dim=2) / others.float().sum(dim=2).clamp(min=1),
        ]
        own = [states, means(words, sentences[..., 0], sentences[..., 1]), place]
        steps = self.sentence(torch.cat([*own, torch.stack(echoes, dim=2)], dim=2))
        steps = self.reading(steps, counts)

        gate = self.gate(words).sigmoid() + 0.01
        focus = self.focus(steps).sigmoid() + 0.01
        # A mean forgets how many good sentences there are, and that one alone may be the fault.
        sums = means(focus[..., :1] * steps, opening, closing) * (closing - opening + 1)[..., None]
        parts = [
            means(words, first, last),
            means(gate * words, first, last) / means(gate, first, last),
            means(states, opening, closing),
            take(states, opening),
            torch.stack([log_count(last - first), log_count(closing - opening)], dim=2),
            means(steps, opening, closing),
            (sums / 4).tanh(),
            means(focus[..., 1:] * steps, opening, closing)
            / means(focus[..., 1:], opening, closing),
        ]
        vectors = self.block(torch.cat(parts, dim=2))
        in_block = [states, take(vectors, block_of), place, steps]
        return JudgeOutput(self.judgements(vectors), self.marks(torch.cat(in_block, dim=2)))

"""The whole model: an encoder, and the reviewer, judge and linker that share it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from arguscope.training.batches import UNKNOWN, Batch
from arguscope.training.encoder import Encoder
from arguscope.training.heads.judge import Judge, JudgeOutput
from arguscope.training.heads.layers import state_size
from arguscope.training.heads.linker import Linker, LinkerOutput
from arguscope.training.heads.reviewer import Reviewer, ReviewerOutput

# PERSUADE's seven kinds of element, and none. They are learnt, but not exported.
ELEMENT_COUNT = 8


class Vectors(NamedTuple):
    words: Tensor  # In their context.
    embeddings: Tensor  # The same words, out of it.
    topic: Tensor  # Both, side by side, for the prompt or title. Padding is 0.


class Network(nn.Module):
    def __init__(self, encoder: Encoder, dropout: float) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(dropout / 2)
        self.reviewer = Reviewer(encoder.config.width, dropout)
        self.judge = Judge(encoder.config.width, dropout)
        self.linker = Linker(encoder.config.width, dropout)
        self.elements = nn.Linear(state_size(encoder.config.width), ELEMENT_COUNT)

    @property
    def device(self) -> torch.device:
        return self.elements.weight.device

    def vectors(self, batch: Batch) -> Vectors:
        kind = self.device.type
        is_quick = kind == "cuda" or (kind == "cpu" and torch.cpu._is_avx512_bf16_supported())
        with torch.autocast(kind, torch.bfloat16, enabled=is_quick):
            hidden = self.encoder(batch["token_ids"], batch["segment_ids"], batch["present"])
        both = hidden.flatten(0, 1).float()
        states, embeddings = both.chunk(2, dim=1)
        words, topic = batch["word_tokens"], batch["topic_tokens"]
        return Vectors(
            self.dropout(nn.functional.embedding(words, states)),
            embeddings.detach()[words],
            nn.functional.embedding(topic.clamp(min=0), both) * (topic != UNKNOWN).unsqueeze(2),
        )

    def review(self, vectors: Vectors, batch: Batch) -> ReviewerOutput:
        names = ("sentences", "sentence_of", "breaks", "sentence_counts")
        output: ReviewerOutput = self.reviewer(*vectors, *(batch[name] for name in names))
        return output

    def judge_and_link(
        self, words: Tensor, read: ReviewerOutput, batch: Batch
    ) -> tuple[JudgeOutput, LinkerOutput]:
        for_judge = ("sentences", "blocks", "block_of", "sentence_counts")
        for_linker = ("components", "sentence_of", "block_of", "component_counts")
        return (
            self.judge(words, read.states, read.similarity, *(batch[name] for name in for_judge)),
            self.linker(words, read.states, *(batch[name] for name in for_linker)),
        )

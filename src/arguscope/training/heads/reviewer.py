"""The head that reads the whole essay."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from arguscope.model.labels import (
    FORBIDDEN_SCORE,
    TAG_COUNT,
)
from arguscope.training.heads.layers import (
    Context,
    classifier,
    dense,
    log_count,
    means,
    presence,
    state_size,
    take,
)
from arguscope.training.heads.wording import (
    Wording,
    compared_with_neighbours,
    cosine,
    unit,
)


class ReviewerOutput(NamedTuple):
    tags: Tensor  # [word, tag]
    other_side: Tensor  # [word]
    states: Tensor  # [sentence, state]
    roles: Tensor  # [sentence, role]
    essay: Tensor  # [2]: no thesis; off the question
    similarity: Tensor  # [sentence, neighbour]


class Reviewer(nn.Module):
    """What each word and sentence does in the whole essay."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        size = state_size(width)
        self.wording = Wording(width)
        self.sentence = dense(3 * width + 10, size, dropout)
        self.reading = nn.ModuleList(Context(size, dropout) for _ in range(2))
        self.thesis = classifier(size, 1, dropout)
        self.against_thesis = dense(3 * size + 1, size, dropout)
        self.roles = classifier(size, 4, dropout)
        self.no_thesis = classifier(2 * size, 1, dropout)
        self.off_question = classifier(2 * width + 3, 1, dropout)
        self.shared_words = nn.Parameter(torch.full((3,), 0.5))
        self.layout = nn.Linear(3, size)
        self.grouping = Context(size, dropout)
        self.blocks = classifier(size, 2, dropout)
        self.word = nn.Linear(width, size)
        self.word_sentence = nn.Linear(size, size)
        self.word_roles = nn.Sequential(nn.GELU(), nn.Linear(size, TAG_COUNT + 1))

    def forward(
        self,
        words: Tensor,
        embeddings: Tensor,
        topic: Tensor,
        sentences: Tensor,
        sentence_of: Tensor,
        breaks: Tensor,
        counts: Tensor | None = None,
    ) -> ReviewerOutput:
        first, last = sentences[..., 0], sentences[..., 1]
        present = presence(first, counts)
        total = last.amax(dim=1, keepdim=True) + 1
        shape = [log_count(last - first), log_count(first), log_count(total - last), first / total]
        wording = unit(means(self.wording(embeddings), first, last)) * present
        topic_states, topic_embeddings = topic[..., : words.shape[2]], topic[..., words.shape[2] :]
        asked = unit(self.wording(topic_embeddings).sum(dim=1, keepdim=True))
        whole, on_topic = unit(wording.sum(dim=1, keepdim=True)), cosine(wording, asked)
        similarity, around = compared_with_neighbours(wording)
        parts = [means(words, first, last), take(words, first), take(words, last)]
        parts += [on_topic, cosine(wording, whole), around]
        states = self.sentence(torch.cat([*parts, torch.stack(shape, dim=2)], dim=2))
        for layer in self.reading:
            states = layer(states, counts)

        padding = (1 - present) * FORBIDDEN_SCORE
        thesis = self.thesis(states) + padding
        choice = thesis.softmax(dim=1)
        chosen = (choice * states).sum(dim=1, keepdim=True).expand_as(states)
        stated = unit((choice * wording).sum(dim=1, keepdim=True))
        compared = [states, chosen, states * chosen, cosine(wording, stated)]
        states = states + self.against_thesis(torch.cat(compared, dim=2))
        mean = (states * present).sum(dim=1) / present.sum(dim=1)
        fit = [
            cosine(whole, asked)[:, 0],
            (on_topic + padding).amax(dim=1),
            (on_topic * choice).sum(dim=1),
        ]
        # No other task uses the topic's own tokens, so they are free to weigh the essay against it.
        length = (topic.abs().amax(dim=2, keepdim=True) > 0).float().sum(dim=1)
        weighed = torch.cat([topic_states[:, 0], topic_states.sum(dim=1) / length, *fit], dim=1)
        shared = (torch.cat(fit, dim=1) * self.shared_words).sum(dim=1, keepdim=True)
        no_thesis = self.no_thesis(torch.cat([mean, (states + padding).amax(dim=1)], dim=1))
        essay = torch.cat([no_thesis, self.off_question(weighed) - shared], dim=1)

        in_sentence = self.word(words) + take(self.word_sentence(states), sentence_of)
        word_roles = self.word_roles(in_sentence)
        roles = torch.cat([thesis, self.roles(states), self.group(states, breaks, counts)], dim=2)
        tags, other_side = word_roles[..., :TAG_COUNT], word_roles[..., TAG_COUNT]
        return ReviewerOutput(tags, other_side, states, roles, essay, similarity)

    def group(self, states: Tensor, breaks: Tensor, counts: Tensor | None) -> Tensor:
        """For each sentence: that it opens a block, and that it lies in a passage."""
        present = presence(breaks, counts)
        opens = breaks.unsqueeze(2) * present
        closes = torch.cat([opens[:, 1:], torch.zeros_like(opens[:, :1])], dim=1)
        # How common breaks are says how much one means: some writers start most sentences anew.
        density = (opens.sum(dim=1, keepdim=True) / present.sum(dim=1, keepdim=True)) * present
        laid_out = states + 3 * self.layout(torch.cat([opens, closes, density], dim=2))
        blocks: Tensor = self.blocks(self.grouping(laid_out, counts))
        return blocks

"""The convolutional network of Stab and Gurevych (2017)."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from arguscope.studies.harness.classifier import BestEpoch, batches
from arguscope.studies.harness.scores import macro_f1
from arguscope.studies.harness.word_vectors import WordVectors
from arguscope.training.pretrained import best_device

Words = Sequence[str]


@dataclass(frozen=True)
class Shape:
    filters: int
    width: int
    dropout: float
    batch_size: int
    epochs: int


class Network(nn.Module):
    def __init__(self, vectors: Tensor, shape: Shape) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(vectors), vectors.shape[1], _weight=vectors)
        self.filters = nn.Conv1d(vectors.shape[1], shape.filters, shape.width)
        self.dropout = nn.Dropout(shape.dropout)
        self.head = nn.Linear(shape.filters, 2)

    def forward(self, texts: Sequence[Tensor]) -> Tensor:
        # The texts lie end to end, which spares padding; windows across two are left out.
        overhang = self.filters.kernel_size[0] - 1
        windows = self.filters(self.embedding(torch.cat(list(texts))).T)
        parts = torch.split(nn.functional.pad(windows, (0, overhang)), list(map(len, texts)), dim=1)
        pooled = torch.stack([part[:, : part.shape[1] - overhang].amax(1) for part in parts])
        # tanh keeps the order, so it may follow the pooling.
        logits: Tensor = self.head(self.dropout(pooled.tanh()))
        return logits


def train_and_predict(
    train: Sequence[tuple[Words, int]],
    dev: Sequence[tuple[Words, int]],
    test: Sequence[Words],
    vectors: WordVectors,
    shape: Shape,
    seed: int,
) -> tuple[list[int], list[float]]:
    """The classes of `test` by the epoch that was best on `dev`, and every epoch's score there."""
    torch.manual_seed(seed)
    rng, device = random.Random(seed), best_device()
    parts = ([text for text, _ in train], [text for text, _ in dev], test)
    # The empty word fills up a text that is shorter than the filters.
    vocabulary = sorted({"", *(word for part in parts for text in part for word in text)})
    rows = {word: row for row, word in enumerate(vocabulary)}
    train_texts, dev_texts, test_texts = (
        [
            torch.tensor([rows[w] for w in (*t, *[""] * (shape.width - len(t)))], device=device)
            for t in part
        ]
        for part in parts
    )
    labels = torch.tensor([label for _, label in train], device=device)
    network = Network(torch.tensor(vectors.matrix(vocabulary)), shape).to(device)
    optimizer = torch.optim.Adadelta(network.parameters(), rho=0.95)

    @torch.no_grad()
    def predict(texts: Sequence[Tensor]) -> list[int]:
        classes: list[int] = network.eval()(texts).argmax(1).tolist()
        return classes

    best = BestEpoch(network)
    for _ in range(shape.epochs):
        network.train()
        for batch in batches([0] * len(train), shape.batch_size, rng):
            logits = network([train_texts[index] for index in batch])
            torch.autograd.backward(nn.functional.cross_entropy(logits, labels[batch]))
            optimizer.step()
            optimizer.zero_grad()
        best.record(macro_f1([label for _, label in dev], predict(dev_texts)))
    dev_scores = best.restore()
    return predict(test_texts), dev_scores

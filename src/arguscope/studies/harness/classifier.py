"""An encoder fine-tuned as a classifier of texts or of pairs."""

import math
import random
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from arguscope.errors import InputError
from arguscope.studies.harness.encoders import load_encoder
from arguscope.studies.harness.scores import macro_f1
from arguscope.studies.harness.tuning import Example, Text, Tuning
from arguscope.training.optimising import MAX_GRADIENT_NORM, rate_share
from arguscope.training.pretrained import best_device

_MAX_TOKENS = 512
_POOL_BATCHES = 20  # Sorted by length together: little padding, yet other batches each epoch.
_CALL_COST = 48 * 384  # One more call of an encoder 384 wide costs about as much as 48 tokens.

_Tokens = dict[str, Tensor]


class Classifier(nn.Module):
    def __init__(self, encoder: Any, tokenizer: Any, classes: int, tuning: Tuning) -> None:
        super().__init__()
        self.encoder, self.tokenizer = encoder, tokenizer
        self.classes, self.tuning = classes, tuning
        self.dropout = nn.Dropout(tuning.dropout)
        self.head = nn.Linear(encoder.config.hidden_size, 1 if classes == 2 else classes)
        self.dev_scores: list[float] = []  # Macro F1 after each epoch.
        self.to(best_device())

    def forward(self, batch: Sequence[_Tokens]) -> Tensor:
        """Each text's logits. A CPU reads texts of like length together, to spare the padding."""
        if self.head.weight.device.type != "cpu":
            return self._logits(batch)
        lengths = [len(tokens["input_ids"]) for tokens in batch]
        pieces = _like_lengths(lengths, _CALL_COST // self.head.in_features)
        logits = torch.cat([self._logits([batch[index] for index in piece]) for piece in pieces])
        return logits[torch.tensor([index for piece in pieces for index in piece]).argsort()]

    def _logits(self, batch: Sequence[_Tokens]) -> Tensor:
        fillers = {"input_ids": self.tokenizer.pad_token_id or 0}
        padded = {
            name: nn.utils.rnn.pad_sequence(
                [tokens[name] for tokens in batch], True, fillers.get(name, 0)
            ).to(self.head.weight.device)
            for name in batch[0]
        }
        states = self.encoder(**padded).last_hidden_state
        if self.tuning.pooling == "mean":
            mask = padded["attention_mask"].unsqueeze(-1)
            pooled = (states * mask).sum(1) / mask.sum(1)
        else:
            pooled = states[:, 0]
        logits: Tensor = self.head(self.dropout(pooled))
        # A softmax over (0, x) is the sigmoid of x.
        return nn.functional.pad(logits, (1, 0)) if self.classes == 2 else logits

    def tokenize(self, text: Text) -> _Tokens:
        parts = (text,) if isinstance(text, str) else text
        tokens = {k: torch.from_numpy(np.array(v)) for k, v in self.tokenizer(*parts).items()}
        limit = min(_MAX_TOKENS, self.tokenizer.model_max_length)
        if len(tokens["input_ids"]) > limit:
            raise InputError(
                f"A text has {len(tokens['input_ids'])} tokens and the encoder reads {limit}: "
                f"{parts[0][:40]!r}. Split it."
            )
        return tokens

    @torch.no_grad()
    def predict(self, texts: Sequence[Text]) -> NDArray[np.float32]:
        """For each text, the probability of each class."""
        self.eval()
        tokens = [self.tokenize(text) for text in texts]
        order = sorted(range(len(tokens)), key=lambda index: len(tokens[index]["input_ids"]))
        probabilities = np.zeros((len(tokens), self.classes), np.float32)
        for batch in _chunks(order, 16):
            probabilities[batch] = self([tokens[i] for i in batch]).softmax(-1).cpu().numpy()
        return probabilities


def fine_tune(
    train: Sequence[Example], dev: Sequence[Example], classes: int, tuning: Tuning
) -> Classifier:
    """The model after the epoch with the best macro F1 on `dev`; without `dev`, after the last."""
    torch.manual_seed(tuning.seed)
    rng = random.Random(tuning.seed)
    texts = (text if isinstance(text, str) else " ".join(text) for text, _ in train)
    # Dropout there rules out the fast attention kernel.
    config = {"attention_probs_dropout_prob": 0.0} if tuning.thrifty else {}
    encoder, tokenizer = load_encoder(tuning.encoder, texts, **config)
    model = Classifier(encoder, tokenizer, classes, tuning)
    frozen = _freeze(encoder, tuning)
    groups: list[dict[str, Any]] = [
        {"params": [weights for weights in encoder.parameters() if weights.requires_grad]},
        {"params": model.head.parameters(), "lr": tuning.learning_rate * tuning.head_speed},
    ]
    optimizer = torch.optim.AdamW(groups, lr=tuning.learning_rate, fused=True)
    steps = tuning.epochs * math.ceil(len(train) / tuning.batch_size)
    share = partial(rate_share, warm_up=tuning.warm_up, cosine=tuning.schedule == "cosine")
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: share(step / steps))
    loss = soft_f1_loss if tuning.loss == "soft_f1" else nn.functional.cross_entropy
    tokens = [model.tokenize(text) for text, _ in train]
    labels = torch.tensor([label for _, label in train], device=model.head.weight.device)
    # Soft F1 weighs the classes within a batch, so sorted batches would hide what length tells.
    sort = tuning.thrifty and tuning.loss != "soft_f1"
    lengths = [len(item["input_ids"]) * sort for item in tokens]
    best = BestEpoch(model)
    for _ in range(tuning.epochs):
        model.train()
        frozen.eval()
        for batch in batches(lengths, tuning.batch_size, rng):
            torch.autograd.backward(loss(model([tokens[i] for i in batch]), labels[batch]))
            nn.utils.clip_grad_norm_(model.parameters(), MAX_GRADIENT_NORM)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        if dev:
            predicted = model.predict([text for text, _ in dev]).argmax(1).tolist()
            best.record(macro_f1([label for _, label in dev], predicted))
    model.dev_scores = best.restore()
    return model.eval()


class BestEpoch:
    """Keeps the weights of the first epoch with the highest score."""

    def __init__(self, model: nn.Module) -> None:
        self._weights = [p for p in model.parameters() if p.requires_grad]
        self._kept = self._weights
        self._scores: list[float] = []

    def record(self, score: float) -> None:
        if score > max(self._scores, default=-math.inf):
            self._kept = [weights.detach().clone() for weights in self._weights]  # type: ignore[misc]
        self._scores.append(score)

    @torch.no_grad()
    def restore(self) -> list[float]:
        """Put those weights back, and return every epoch's score."""
        for weights, kept in zip(self._weights, self._kept, strict=True):
            weights.copy_(kept)
        return self._scores


def soft_f1_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """One minus macro F1, with probabilities counted as fractions of a prediction."""
    predicted = logits.softmax(-1)
    gold = nn.functional.one_hot(labels, logits.shape[-1])
    f1 = 2 * (predicted * gold).sum(0) / (predicted.sum(0) + gold.sum(0) + 1e-8)
    return 1 - f1.mean()


def batches(lengths: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
    """An epoch's indices in random batches, each of items of like length.

    Not the product's batching: the saved results rest on this draw, which can also leave
    lengths mixed.
    """
    order = rng.sample(range(len(lengths)), len(lengths))
    pools = (sorted(p, key=lengths.__getitem__) for p in _chunks(order, size * _POOL_BATCHES))
    made = [batch for pool in pools for batch in _chunks(pool, size)]
    return rng.sample(made, len(made))


def _like_lengths(lengths: Sequence[int], max_padding: int) -> list[list[int]]:
    """The indices from short to long, cut before a piece would need more padding than that."""
    pieces: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if pieces and sum(lengths[index] - lengths[i] for i in pieces[-1]) <= max_padding:
            pieces[-1].append(index)
        else:
            pieces.append([index])
    return pieces


def _chunks(items: list[int], size: int) -> list[list[int]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _freeze(encoder: Any, tuning: Tuning) -> nn.Module:
    frozen = nn.ModuleList()
    if tuning.thrifty:
        layers = next(module for module in encoder.modules() if isinstance(module, nn.ModuleList))
        frozen.extend([encoder.embeddings, *layers[: min(tuning.frozen_layers, len(layers) - 1)]])
    return frozen.requires_grad_(False)

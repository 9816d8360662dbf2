"""The transformer encoder: BERT's and RoBERTa's, or DeBERTa-v3's with its relative positions.

It is written out here so that a bundle alone can rebuild it, and so that relative positions go
through PyTorch's fused attention.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import log

import torch
from torch import Tensor, nn
from torch.nn import functional


@dataclass(frozen=True, slots=True)
class EncoderConfig:
    """With `buckets`, positions are relative, and `positions` is the farthest that differ."""

    vocabulary: int
    width: int
    layers: int
    heads: int
    feed_forward: int
    positions: int
    segments: int
    buckets: int
    epsilon: float

    @property
    def attention_scale(self) -> float:
        """DeBERTa's scores are the sum of three terms."""
        return float(((3 if self.buckets else 1) * self.width / self.heads) ** -0.5)

    def bucket_of(self, distances: Tensor) -> Tensor:
        """The row of the position table: exact for near tokens, logarithmic for far ones."""
        near = self.buckets // 2
        far = (distances.abs().clamp(min=near) / near).log() / log((self.positions - 1) / near)
        logarithmic = distances.sign() * ((far * (near - 1)).ceil().long() + near)
        buckets = torch.where(distances.abs() <= near, distances, logarithmic)
        return (buckets + self.buckets).clamp(0, 2 * self.buckets - 1)


class Layer(nn.Module):
    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self.config = config
        self.query_key_value = nn.Linear(config.width, 3 * config.width)
        self.attended = nn.Linear(config.width, config.width)
        self.attended_norm = nn.LayerNorm(config.width, config.epsilon)
        self.inner = nn.Linear(config.width, config.feed_forward)
        self.outer = nn.Linear(config.feed_forward, config.width)
        self.outer_norm = nn.LayerNorm(config.width, config.epsilon)
        self.dropout = nn.Dropout(0)

    def forward(self, hidden: Tensor, padding: Tensor, distances: Tensor | None) -> Tensor:
        query, key, value = self._by_head(hidden)
        scale, bias = self.config.attention_scale, padding.to(query.dtype)
        if distances is not None:
            distance_query, distance_key, _ = self._by_head(distances[None]) * scale
            to_position = _skewed(query @ distance_key.flip(2).roll(-1, 2).mT)
            from_position = _skewed(key @ distance_query.mT)
            bias = (to_position + bias).add_(from_position.mT)
        if bias.is_cpu and bias.requires_grad:
            # PyTorch has no fused kernel for this, and its stand-in is half as fast.
            mixed = (bias + (query * scale) @ key.mT).softmax(dim=3) @ value
        else:
            mixed = functional.scaled_dot_product_attention(query, key, value, bias, scale=scale)
        attended = self.attended(mixed.transpose(1, 2).flatten(2))
        hidden = self.attended_norm(hidden + self.dropout(attended))
        outer = self.outer(functional.gelu(self.inner(hidden)))
        normed: Tensor = self.outer_norm(hidden + self.dropout(outer))
        return normed

    def _by_head(self, hidden: Tensor) -> Tensor:
        projected: Tensor = self.query_key_value(hidden)
        return torch.unflatten(projected, 2, (3, self.config.heads, -1)).permute(2, 0, 3, 1, 4)


class Encoder(nn.Module):
    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self.config = config
        self.tokens = nn.Embedding(config.vocabulary, config.width)
        self.positions = nn.Embedding(2 * config.buckets or config.positions, config.width)
        self.segments = nn.Embedding(config.segments, config.width) if config.segments else None
        self.norm = nn.LayerNorm(config.width, config.epsilon)
        self.dropout = nn.Dropout(0)
        self.layers = nn.ModuleList(Layer(config) for _ in range(config.layers))

    def set_dropout(self, share: float) -> None:
        for module in self.modules():
            if isinstance(module, nn.Dropout):
                module.p = share

    def forward(self, token_ids: Tensor, segment_ids: Tensor, present: Tensor) -> Tensor:
        """Each token's last state, beside its embedding."""
        length, distances = token_ids.shape[1], None
        hidden = self.tokens(token_ids)
        if self.segments is not None:
            hidden = hidden + self.segments(segment_ids)
        if self.config.buckets:
            offsets = torch.arange(1 - length, length + 1, device=token_ids.device)
            distances = self.positions(self.config.bucket_of(offsets))
        else:
            hidden = hidden + self.positions.weight[:length]
        padding = torch.where(present, 0.0, -1e4)[:, None, None]
        embeddings = self.norm(hidden)
        states = self.dropout(embeddings)
        for layer in self.layers:
            states = layer(states, padding, distances)
        return torch.cat([states, embeddings], dim=2)


class _Skew(torch.autograd.Function):
    """From scores [token, 2 * length] by distance to scores [token, other token], as a view."""

    @staticmethod
    def forward(_context: object, scores: Tensor) -> Tensor:
        return _diagonals(scores)

    @staticmethod
    def backward(_context: object, *gradients: Tensor) -> Tensor:
        (gradient,) = gradients
        spread = gradient.new_zeros(*gradient.shape[:-1], 2 * gradient.shape[-1])
        _diagonals(spread).copy_(gradient)
        return spread


_skewed: Callable[[Tensor], Tensor] = _Skew.apply


def _diagonals(scores: Tensor) -> Tensor:
    length = scores.shape[-2]
    rows = torch.unflatten(scores.flatten(-2)[..., length - 1 : -1], -1, (length, 2 * length - 1))
    return rows[..., :length]

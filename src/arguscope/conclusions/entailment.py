"""An entailment model: a DeBERTa-v3 cross-encoder, run with NumPy.

CTranslate2 has no DeBERTa, and converting it to ONNX needs torch.
"""

import json
import threading
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer

from arguscope.conclusions.hub import FILES, short_cause
from arguscope.errors import GeneratorError

Label = Literal["contradiction", "entailment", "neutral"]
_Array = NDArray[np.float32]

_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"
# What `EntailmentModel` computes, in the words of the model's config.json.
_ARCHITECTURE = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "share_att_key": True,
}


class EntailmentModel:
    """A classifier of whether a hypothesis follows from a text. Threads may share it."""

    def __init__(self, folder: Path, threads: int) -> None:
        self._threads, self._pools = threads, ThreadpoolController()
        try:
            config = json.loads((folder / "config.json").read_bytes())
            labels = [config["id2label"][str(at)].lower() for at in range(len(config["id2label"]))]
            if any(config.get(name) != value for name, value in _ARCHITECTURE.items()):
                raise ValueError("it is no DeBERTa-v3")
            if sorted(labels) != ["contradiction", "entailment", "neutral"]:
                raise ValueError(f"its labels are {', '.join(labels)}")
            self._config, self._labels = config, labels
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            # Over half of the file is word embeddings, of which a text needs a few rows.
            self._file = cast(Any, safe_open(folder / "model.safetensors", "np"))
            self._weights: dict[str, _Array] = {
                name.removeprefix("deberta."): np.asarray(self._file.get_tensor(name), np.float32)
                for name in self._file.keys()  # noqa: SIM118
                if name != _EMBEDDINGS
            }
            layers = [f"encoder.layer.{at}" for at in range(config["num_hidden_layers"])]
            distances = self._norm(
                "encoder.LayerNorm", self._weights["encoder.rel_embeddings.weight"]
            )
            self._layers = {
                layer: [self._heads(layer, part, distances) for part in ("query", "key")]
                for layer in layers
            }
        except Exception as error:  # The tokenizer's library has no narrower class.
            raise GeneratorError(
                f"{folder} does not hold a whole entailment model ({short_cause(error)}). "
                f"Copy {', '.join(FILES)} into it again."
            ) from None
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in an essay is only text.

    def label(self, text: str, hypothesis: str) -> Label:
        # The limit is the whole process's, so only one of its threads may set and restore it.
        is_main = threading.current_thread() is threading.main_thread()
        with self._pools.limit(limits=self._threads, user_api="blas") if is_main else nullcontext():
            label: Label = self._labels[self.logits(text, hypothesis).argmax()]
        return label

    def logits(self, text: str, hypothesis: str) -> _Array:
        """One for each label. Positions are relative, so a text of any length is read whole."""
        ids, table = self._tokenizer.encode(text, hypothesis).ids, self._file.get_slice(_EMBEDDINGS)
        words = np.concatenate([table[at : at + 1] for at in ids], dtype=np.float32)
        states, buckets = self._norm("embeddings.LayerNorm", words), self._buckets(len(ids))
        for layer in self._layers:
            attended = self._attention(layer, states, buckets)
            states = self._added(f"{layer}.attention.output", attended, states)
            inner = _gelu(self._linear(f"{layer}.intermediate.dense", states))
            states = self._added(f"{layer}.output", inner, states)
        return self._linear("classifier", _gelu(self._linear("pooler.dense", states[0])))

    def _attention(self, layer: str, states: _Array, buckets: NDArray[np.intp]) -> _Array:
        """Each word attends by content, and by content against distance in both directions."""
        query, key, value = (self._heads(layer, part, states) for part in ("query", "key", "value"))
        low, high = buckets.min(), buckets.max() + 1
        distance_query, distance_key = (part[:, low:high] for part in self._layers[layer])
        words = np.arange(len(states))
        scores = query @ key.swapaxes(1, 2)
        scores += (query @ distance_key.swapaxes(1, 2))[:, words[:, None], buckets - low]
        scores += (key @ distance_query.swapaxes(1, 2))[:, words[None, :], buckets - low]
        scores /= (3 * query.shape[-1]) ** 0.5
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        mixed: _Array = shares @ value / shares.sum(-1, keepdims=True)
        return mixed.swapaxes(0, 1).reshape(states.shape)

    def _buckets(self, length: int) -> NDArray[np.intp]:
        """For each pair of positions, the row of their distance: exact if near, else by its log."""
        span = self._config["position_buckets"]
        near, far = span // 2, self._config["max_position_embeddings"] - 1
        distance = np.arange(length)[:, None] - np.arange(length)
        size = np.abs(distance)
        logged = np.ceil(np.log(np.maximum(size, near) / near) / np.log(far / near) * (near - 1))
        bucket = np.sign(distance) * np.where(size <= near, size, logged + near)
        return np.asarray(np.clip(bucket + span, 0, 2 * span - 1), np.intp)

    def _heads(self, layer: str, part: str, states: _Array) -> _Array:
        projected = self._linear(f"{layer}.attention.self.{part}_proj", states)
        heads = self._config["num_attention_heads"]
        return projected.reshape(len(states), heads, -1).swapaxes(0, 1)

    def _added(self, name: str, inner: _Array, states: _Array) -> _Array:
        return self._norm(f"{name}.LayerNorm", self._linear(f"{name}.dense", inner) + states)

    def _linear(self, name: str, states: _Array) -> _Array:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, name: str, states: _Array) -> _Array:
        centred = states - states.mean(-1, keepdims=True)
        variance = np.square(centred).mean(-1, keepdims=True)
        scaled: _Array = centred / np.sqrt(variance + self._config["layer_norm_eps"])
        return scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _gelu(values: _Array) -> _Array:
    """By the usual approximation, as NumPy has no error function."""
    gate: _Array = np.tanh(0.7978846 * values * (1 + 0.044715 * values * values))
    return np.asarray(0.5 * values * (1 + gate), np.float32)

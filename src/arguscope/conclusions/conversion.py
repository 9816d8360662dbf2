"""A base model and its adapter, merged and written for CTranslate2 with NumPy alone."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from arguscope.conclusions.adapter import WEIGHTS, Adapter, damaged
from arguscope.conclusions.base_model import BaseModel, Weights
from arguscope.errors import GeneratorError


def _specs_without_torch() -> Any:
    """CTranslate2's specs import torch wherever it is installed, though arrays need none of it."""
    name = "ctranslate2.specs"
    if name in sys.modules or "torch" in sys.modules:
        return import_module(name)
    sys.modules["torch"] = None  # type: ignore[assignment]  # Importing it now fails.
    try:
        return import_module(name)
    finally:
        # This copy stays ours: the rest of the process may want specs that take tensors.
        for hidden in ["torch", *(module for module in [*sys.modules] if module.startswith(name))]:
            del sys.modules[hidden]
        vars(ctranslate2).pop("specs", None)


specs = _specs_without_torch()

_ACTIVATIONS = {"gelu": specs.Activation.GELU, "relu": specs.Activation.RELU}
_UNUSED_POSITIONS = 2  # BART's first position has the index 2.


def merge(adapter: Adapter, weights: Weights) -> None:
    """Add the adapter's changes to `weights`, in place."""
    try:
        matrices = load_file(adapter.folder / WEIGHTS)
        for layer in {name.rpartition(".")[0] for name in matrices}:
            up, down = (matrices[f"{layer}.{part}"].astype(np.float32) for part in ("up", "down"))
            weights[f"{layer}.weight"] += adapter.manifest.scale * up @ down
    except (KeyError, ValueError, SafetensorError) as error:
        raise damaged(adapter.folder, f"it does not fit its base model: {error}") from None


def convert(model: BaseModel, folder: Path, precision: str = "int8") -> None:
    """Write the model and its tokenizer. This uses up `model`, whose arrays are scaled in place."""
    weights, vocabulary = model.weights, model.vocabulary
    if model.activation not in _ACTIVATIONS:
        raise GeneratorError(f"The base model uses {model.activation}. Choose one with gelu.")
    sides = ("encoder", "decoder")
    spec = specs.TransformerSpec.from_config(
        [sum(n.startswith(side) and n.endswith("fc1.weight") for n in weights) for side in sides],
        model.heads,
        pre_norm=False,
        activation=_ACTIVATIONS[model.activation],
        layernorm_embedding=True,
    )
    for side in sides:
        _fill_side(getattr(spec, side), weights, side)
        getattr(spec, side).scale_embeddings = model.scale_embedding
    for tied in (spec.encoder.embeddings[0], spec.decoder.embeddings, spec.decoder.projection):
        tied.weight = weights["shared.weight"]
    if weights["final_logits_bias"].any():
        spec.decoder.projection.bias = weights["final_logits_bias"]
    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    spec.config.decoder_start_token = "</s>"
    spec.validate()
    spec.optimize(precision)
    spec.save(str(folder))

    # The tokenizer carries the model's limit to the generator, which refuses instead of cutting.
    model.tokenizer.no_padding()
    model.tokenizer.enable_truncation(
        len(weights["encoder.embed_positions.weight"]) - _UNUSED_POSITIONS
    )
    (folder / "tokenizer.json").write_text(model.tokenizer.to_str(), "utf-8")


def _fill_side(spec: Any, weights: Weights, side: str) -> None:
    def linear(part: Any, *names: str) -> None:
        part.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        part.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(part: Any, name: str) -> None:
        part.gamma, part.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(part: Any, name: str, *fused: str) -> None:
        for projection, letters in zip(part.linear[:-1], fused, strict=True):
            linear(projection, *(f"{name}.{letter}_proj" for letter in letters))
        linear(part.linear[-1], f"{name}.out_proj")
        norm(part.layer_norm, f"{name}_layer_norm")

    positions = weights[f"{side}.embed_positions.weight"]
    spec.position_encodings.encodings = positions[_UNUSED_POSITIONS:]
    norm(spec.layernorm_embedding, f"{side}.layernorm_embedding")
    for index, layer in enumerate(spec.layer):
        name = f"{side}.layers.{index}"
        attention(layer.self_attention, f"{name}.self_attn", "qkv")
        if side == "decoder":
            attention(layer.attention, f"{name}.encoder_attn", "q", "kv")
        linear(layer.ffn.linear_0, f"{name}.fc1")
        linear(layer.ffn.linear_1, f"{name}.fc2")
        norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")

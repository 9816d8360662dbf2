"""A published BART, read into NumPy from a folder or from the Hugging Face hub."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from arguscope.conclusions import hub
from arguscope.conclusions.adapter import Base
from arguscope.conclusions.hub import FILES
from arguscope.errors import GeneratorError

FOLDER_VARIABLE = "ARGUSCOPE_BASE_MODEL"

Weights = dict[str, NDArray[np.float32]]

_OWN_FOLDER = hub.own_folder(FOLDER_VARIABLE)
# Some savers store the one matrix of embeddings under all its names.
_EMBEDDINGS = (
    "shared.weight",
    "encoder.embed_tokens.weight",
    "decoder.embed_tokens.weight",
    "lm_head.weight",
)


@dataclass(frozen=True, slots=True)
class BaseModel:
    weights: Weights
    tokenizer: Tokenizer
    heads: int
    activation: str
    scale_embedding: bool

    @classmethod
    def read(cls, folder: Path) -> "BaseModel":
        try:
            if missing := [name for name in FILES if not (folder / name).is_file()]:
                raise ValueError(f"it has no {missing[0]}")
            config = json.loads((folder / "config.json").read_bytes())
            if config.get("model_type") != "bart":
                raise ValueError(f"it is of type {config.get('model_type')}")
            return cls(
                _named_alike(load_file(folder / "model.safetensors")),
                Tokenizer.from_file(str(folder / "tokenizer.json")),
                config["encoder_attention_heads"],
                config["activation_function"],
                config["scale_embedding"],
            )
        except Exception as error:  # The tokenizer's library has no narrower class.
            raise GeneratorError(
                f"{folder} does not hold a whole BART ({hub.short_cause(error)}). "
                f"Copy {', '.join(FILES)} into it again."
            ) from None

    @property
    def vocabulary(self) -> list[str]:
        ids = range(len(self.weights["shared.weight"]))
        return [self.tokenizer.id_to_token(at) or f"<unused {at}>" for at in ids]

    def fingerprint(self) -> str:
        """A hash of the content, which is the same whichever program saved the files."""
        settings = [self.heads, self.activation, self.scale_embedding, self.vocabulary]
        digest = hashlib.sha256(json.dumps(settings).encode())
        for name in sorted(self.weights):
            digest.update(name.encode())
            digest.update(self.weights[name].data)
        return digest.hexdigest()


def matching_model(base: Base, folder: Path | None = None) -> BaseModel:
    """The very model that an adapter was trained on: from the user's folder, or else the hub."""
    given = folder or os.environ.get(FOLDER_VARIABLE) or (None if base.revision else base.name)
    if given:
        model = BaseModel.read(Path(given).expanduser())
        if model.fingerprint() != base.fingerprint:
            raise GeneratorError(
                f"{given} holds another model than {base.name}, which the adapter was trained on. "
                f"Get that one, and {_OWN_FOLDER}.",
                "base_model",
            )
        return model
    for again in (False, True):  # The hub's cache may hold a damaged copy.
        downloaded = download(base.name, base.revision, again=again)
        with suppress(GeneratorError):
            if (model := BaseModel.read(downloaded)).fingerprint() == base.fingerprint:
                return model
    raise GeneratorError(
        f"The download of {base.name} is not the model that the adapter was trained on. "
        f"Try another network, or {_OWN_FOLDER}.",
        "base_model",
    )


def download(name: str, revision: str | None = None, *, again: bool = False) -> Path:
    """The base model's folder in the hub's own cache. That folder's name is the revision."""
    return hub.download(name, revision, FOLDER_VARIABLE, "base_model", again=again)


def _named_alike(stored: Weights) -> Weights:
    weights = {
        name.removeprefix("model."): np.asarray(weight, np.float32)
        for name, weight in stored.items()
    }
    weights["shared.weight"], *_ = [weights.pop(name) for name in _EMBEDDINGS if name in weights]
    bias = weights.get("final_logits_bias", np.zeros(len(weights["shared.weight"]), np.float32))
    return weights | {"final_logits_bias": bias.ravel()}

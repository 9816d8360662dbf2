"""The pretrained encoder that training starts from."""

import torch
import transformers
from tokenizers import Tokenizer

from arguscope.errors import InputError
from arguscope.training.dropout import use_byte_dropout
from arguscope.training.network import Network
from arguscope.training.recipe import Recipe

ARCHITECTURES = ("bert", "roberta", "xlm-roberta")


def starting_point(recipe: Recipe) -> tuple[Network, Tokenizer]:
    """The encoder under new, seeded heads, on the best device; and its tokenizer."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.manual_seed(recipe.seed)
    try:
        config = transformers.AutoConfig.from_pretrained(recipe.encoder)
        if config.model_type not in ARCHITECTURES:
            raise InputError(
                f"The encoder {recipe.encoder} is of type {config.model_type}. "
                f"Choose one of these types: {', '.join(ARCHITECTURES)}."
            )
        config.attention_probs_dropout_prob = 0.0  # It rules out the fast attention kernel.
        encoder = transformers.AutoModel.from_pretrained(
            recipe.encoder, config=config, dtype=torch.float32
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(recipe.encoder).backend_tokenizer
    except (OSError, ValueError) as error:
        raise InputError(
            f"The encoder {recipe.encoder} cannot be loaded ({str(error).splitlines()[0]}). "
            "Check its name and the network, or give a folder that holds it with --encoder."
        ) from None
    network = Network(encoder, recipe.head_dropout)
    use_byte_dropout(network)
    return network.to(best_device()), tokenizer


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"

"""What each component means on its own, by a pretrained sentence encoder.

Fine-tuning forgets topics, as boundaries and links hardly need them. Learning to recall these
vectors keeps the model able to see that a claim and its premises are about different things.
"""

from collections.abc import Iterable
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from arguscope.training.examples import Example

BATCH = 32
MOST_TOKENS = 128


class Meanings:
    """Vectors for the components of some examples, found again by their words."""

    def __init__(self, encoder: Any, tokenizer: Tokenizer, examples: Iterable[Example]) -> None:
        texts = sorted({text for example in examples for text in _texts(example)})
        encoded = {text: torch.tensor(tokenizer.encode(text).ids) for text in texts}
        texts = [text for text in texts if len(encoded[text]) <= MOST_TOKENS]
        texts.sort(key=lambda text: len(encoded[text]))
        self._vectors: dict[str, Tensor] = {}
        for at in range(0, len(texts), BATCH):
            batch = texts[at : at + BATCH]
            vectors = _mean_vectors(encoder, [encoded[text] for text in batch])
            self._vectors.update(zip(batch, vectors, strict=True))

    def of(self, example: Example) -> dict[int, Tensor]:
        """By index, for those units whose words are known."""
        found = enumerate(map(self._vectors.get, _texts(example)))
        return {at: vector for at, vector in found if vector is not None}


def _texts(example: Example) -> list[str]:
    return [example.passage.text[unit.start : unit.end] for unit in example.units]


@torch.no_grad()
def _mean_vectors(encoder: Any, rows: list[Tensor]) -> Tensor:
    ids = pad_sequence(rows, batch_first=True, padding_value=encoder.config.pad_token_id or 0)
    mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True).to(encoder.device)
    hidden = encoder.eval()(input_ids=ids.to(encoder.device), attention_mask=mask).last_hidden_state
    return torch.nn.functional.normalize((hidden * mask.unsqueeze(2)).sum(dim=1), dim=1)

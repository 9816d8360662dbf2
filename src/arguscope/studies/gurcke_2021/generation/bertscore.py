"""BERTScore (Zhang et al. 2020), without idf weights, rescaled, on a scale up to 100.

The bert-score package is not used: under transformers 5 it loses the space that RoBERTa needs
before the first word, which changes every score, and it fails on an empty text.
"""

from collections.abc import Sequence
from statistics import fmean

import torch
import transformers

from arguscope.errors import InputError
from arguscope.training.pretrained import best_device

ROBERTA_LARGE = "FacebookAI/roberta-large"
# The layer, and the mean precision, recall and F1 of unrelated sentences at that layer, are those
# published with bert-score 0.3.13 (rescale_baseline/en/roberta-large.tsv).
LAYER = 17
BASELINE = (0.83150584, 0.8314941, 0.83122575)
METRICS = ("bertscore_precision", "bertscore_recall", "bertscore_f1")
_BATCH = 16

Triple = tuple[float, float, float]


class BertScorer:
    def __init__(
        self, model: str = ROBERTA_LARGE, layer: int = LAYER, baseline: Triple = BASELINE
    ) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(model)
            self._encoder = transformers.AutoModel.from_pretrained(
                model, num_hidden_layers=layer, dtype=torch.float32
            )
        except (OSError, ValueError) as error:
            raise InputError(
                f"BERTScore needs {model}, which cannot be loaded "
                f"({str(error).splitlines()[0]}). Check the network, and run the command again."
            ) from None
        self._encoder.eval().to(best_device())
        self._baseline = baseline

    def pairs(self, texts: Sequence[str], references: Sequence[str]) -> list[Triple]:
        """The rescaled precision, recall and F1 of each text against its reference."""
        vectors = self._embed({*texts, *references})
        return [
            self._rescaled(greedy_match(vectors[text], vectors[reference]))
            for text, reference in zip(texts, references, strict=True)
        ]

    def _rescaled(self, raw: Triple) -> Triple:
        precision, recall, f1 = (
            100 * (score - chance) / (1 - chance)
            for score, chance in zip(raw, self._baseline, strict=True)
        )
        return precision, recall, f1

    @torch.inference_mode()
    def _embed(self, texts: set[str]) -> dict[str, torch.Tensor]:
        vectors = {}
        by_length = sorted(texts, key=lambda text: (len(text), text))
        for start in range(0, len(by_length), _BATCH):
            batch = by_length[start : start + _BATCH]
            spaced = [f" {text.strip()}".rstrip() for text in batch]
            inputs = self._tokenizer(spaced, padding=True, return_tensors="pt")
            states = self._encoder(**inputs.to(self._encoder.device)).last_hidden_state
            for text, state, mask in zip(batch, states, inputs["attention_mask"], strict=True):
                vectors[text] = torch.nn.functional.normalize(state[mask.bool()], dim=-1).cpu()
        return vectors


def greedy_match(text: torch.Tensor, reference: torch.Tensor) -> Triple:
    """Raw precision, recall and F1 from unit vectors, one for each token.

    The first and last rows are the sequence's markers: they can be matched, but are not scored.
    """
    if min(len(text), len(reference)) <= 2:
        return 0.0, 0.0, 0.0
    similarity = text @ reference.T
    precision = similarity[1:-1].amax(dim=1).mean().item()
    recall = similarity[:, 1:-1].amax(dim=0).mean().item()
    return precision, recall, 2 * precision * recall / (precision + recall or 1)


def mean_bertscore(pairs: Sequence[Triple]) -> dict[str, float]:
    return {name: fmean(pair[index] for pair in pairs) for index, name in enumerate(METRICS)}

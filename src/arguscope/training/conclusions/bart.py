"""A BART in torch, with the template through which it reads premises."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
import transformers

from arguscope.conclusions.wording import PREMISES_ALONE, TEMPLATE, as_sentence, source_text
from arguscope.errors import InputError
from arguscope.training.conclusions.pairs import Pair
from arguscope.training.pretrained import best_device


@dataclass(slots=True)
class Bart:
    network: Any
    tokenizer: Any
    template: str = TEMPLATE

    @classmethod
    def load(cls, base: str, template: str = TEMPLATE) -> "Bart":
        """The BART of a hub name or a folder. `template` holds `{premises}`."""
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(base)
            if config.model_type != "bart":
                raise InputError(f"{base} is of type {config.model_type}. Choose a BART.")
            # On a CPU these two cost much time, and the first rules out the fast kernel.
            config.attention_dropout = config.activation_dropout = 0.0
            network = transformers.BartForConditionalGeneration.from_pretrained(
                base, config=config, dtype=torch.float32
            )
            tokenizer = transformers.AutoTokenizer.from_pretrained(base)
        except (OSError, ValueError) as error:
            raise InputError(
                f"The model {base} cannot be loaded ({str(error).splitlines()[0]}). "
                "Check its name and the network, or give a folder that holds it."
            ) from None
        if template == TEMPLATE and max(tokenizer(template)["input_ids"]) >= config.vocab_size:
            template = PREMISES_ALONE  # The CNN summariser lacks the mask that its tokenizer has.
        return cls(network.to(best_device()), tokenizer, template)

    def generate(
        self,
        arguments: Sequence[Sequence[str]],
        *,
        beam: int = 4,
        max_tokens: int = 70,
        batch_size: int = 8,
        **options: Any,
    ) -> list[str]:
        """A conclusion for each set of premises, by beam search.

        `options` go to `transformers`. What they leave open is as the model's publisher set it.
        """
        order = sorted(range(len(arguments)), key=lambda at: sum(map(len, arguments[at])))
        conclusions = [""] * len(arguments)
        self.network.eval()
        for start in range(0, len(order), batch_size):
            batch = order[start : start + batch_size]
            tokens = self.network.generate(
                **self.inputs([arguments[at] for at in batch]),
                num_beams=beam,
                max_new_tokens=max_tokens,
                do_sample=False,
                **options,
            )
            texts = self.tokenizer.batch_decode(tokens, skip_special_tokens=True)
            for at, text in zip(batch, texts, strict=True):
                conclusions[at] = text.strip()
        return conclusions

    def loss(self, pairs: Sequence[Pair]) -> tuple[torch.Tensor, int]:
        """The mean cross-entropy of the claims' tokens, and their number."""
        claims = self._encoded([as_sentence(pair.claim) for pair in pairs])
        network, scored = self.network, claims["attention_mask"].bool()
        states = network.model(
            **self.inputs([pair.premises for pair in pairs]),
            decoder_input_ids=network.prepare_decoder_input_ids_from_labels(claims["input_ids"]),
            use_cache=False,
        ).last_hidden_state
        # The vocabulary's layer is nearly half of the decoder's work, so padding skips it.
        logits = network.lm_head(states[scored]) + network.final_logits_bias
        return torch.nn.functional.cross_entropy(logits, claims["input_ids"][scored]), len(logits)

    def inputs(self, arguments: Sequence[Sequence[str]]) -> dict[str, torch.Tensor]:
        return self._encoded([source_text(premises, self.template) for premises in arguments])

    def _encoded(self, texts: list[str]) -> dict[str, torch.Tensor]:
        encoded = self.tokenizer(texts, padding=True, return_tensors="pt")
        length, limit = encoded["input_ids"].shape[1], self.network.config.max_position_embeddings
        if length > limit:
            raise InputError(
                f"An argument has {length} tokens, and the model reads at most {limit} "
                f"(it begins: {max(texts, key=len)[:60]}). Split it, or leave it out."
            )
        return {
            key: encoded[key].to(self.network.device) for key in ("input_ids", "attention_mask")
        }

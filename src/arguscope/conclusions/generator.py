"""Beam search over a converted model."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path

from tokenizers import Tokenizer

from arguscope.conclusions.adapter import Manifest
from arguscope.conclusions.overlap import is_near_copy
from arguscope.conclusions.wording import source_text
from arguscope.errors import InputError

_START = "<s>"
# No token of BART is longer, so a longer text is refused without being tokenised.
_MOST_CHARACTERS_A_TOKEN = 256


class Generator:
    """Safe to share between threads."""

    def __init__(self, folder: Path, manifest: Manifest, threads: int) -> None:
        import ctranslate2

        self.manifest = manifest
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._most_tokens: int = self.tokenizer.truncation["max_length"]
        self.tokenizer.no_truncation()
        ctranslate2.set_log_level(logging.ERROR)
        self.translator = ctranslate2.Translator(str(folder), intra_threads=threads)

    def conclude(self, premises: Iterable[str]) -> str:
        """The likeliest conclusion that is not a near copy of a premise, if the beam holds one."""
        premises = [text for text in premises if any(map(str.isalnum, text))]
        if not premises:
            raise InputError("The premises hold no words. Give at least one sentence.")
        candidates = self.candidates(premises)
        return next((c for c in candidates if not is_near_copy(c, premises)), candidates[0])

    def candidates(self, premises: Sequence[str]) -> list[str]:
        """The beam's sentences, the likeliest first."""
        decoding, tokens = self.manifest.decoding, self._tokens(premises)
        text, span = tokens[1:-1], decoding.longest_copy + 1
        # One argument a call, so that no conclusion depends on what else is being concluded.
        (result,) = self.translator.translate_batch(
            [tokens],
            [[_START]],
            beam_size=decoding.beam,
            num_hypotheses=decoding.beam,
            length_penalty=decoding.length_penalty,
            no_repeat_ngram_size=decoding.longest_repeat + 1,
            suppress_sequences=[text[at : at + span] for at in range(len(text) - span + 1)],
            min_decoding_length=decoding.min_tokens,
            max_decoding_length=decoding.max_tokens,
            max_input_length=0,
        )
        ids = (list(map(self.tokenizer.token_to_id, found)) for found in result.hypotheses)
        return [self.tokenizer.decode(found).strip() for found in ids]

    def _tokens(self, premises: Sequence[str]) -> list[str]:
        text, most = source_text(premises, self.manifest.template), self._most_tokens
        if len(text) <= most * _MOST_CHARACTERS_A_TOKEN:
            tokens: list[str] = self.tokenizer.encode(text).tokens
            if len(tokens) <= most:
                return tokens
        raise InputError(
            f"The premises are longer than the {most:,} tokens (about {most * 4 // 5:,} words) "
            "that the generator reads. Give fewer, or split the paragraph."
        )

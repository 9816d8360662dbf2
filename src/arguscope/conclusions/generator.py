"""Beam search over a converted model."""

import logging
from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

from arguscope.conclusions.adapter import Manifest
from arguscope.conclusions.wording import source_text
from arguscope.errors import InputError

_START = "<s>"
_OPENING_TOKENS = 2
# No token of BART is longer, so a longer text is refused without being tokenised.
_MAX_CHARACTERS_A_TOKEN = 256


class Generator:
    """BART, which writes candidates for a conclusion. Threads may share it."""

    def __init__(self, folder: Path, manifest: Manifest, threads: int) -> None:
        import ctranslate2

        self.manifest = manifest
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        limit = self.tokenizer.truncation
        assert limit, "The conversion stores the model's limit here."
        self._max_tokens: int = limit["max_length"]
        self.tokenizer.no_truncation()
        ctranslate2.set_log_level(logging.ERROR)
        self.translator = ctranslate2.Translator(str(folder), intra_threads=threads)

    def candidates(self, premises: Sequence[str], unlike: Sequence[str] = ()) -> list[str]:
        """The beam's sentences, the likeliest first. None opens as one of `unlike` does."""
        decoding, tokens = self.manifest.decoding, self._tokens(premises)
        text, span = tokens[1:-1], decoding.longest_copy + 1
        copies = [text[at : at + span] for at in range(len(text) - span + 1)]
        openings = [self.tokenizer.encode(other).tokens[1:-1][:_OPENING_TOKENS] for other in unlike]
        # One argument a call, so that no conclusion depends on what else is being concluded.
        (result,) = self.translator.translate_batch(
            [tokens],
            [[_START]],
            beam_size=decoding.beam,
            num_hypotheses=decoding.beam,
            length_penalty=decoding.length_penalty,
            no_repeat_ngram_size=decoding.longest_repeat + 1,
            suppress_sequences=[*copies, *filter(None, openings)],
            min_decoding_length=decoding.min_tokens,
            max_decoding_length=decoding.max_tokens,
            max_input_length=0,
        )
        return list(map(self._text, result.hypotheses))

    def _text(self, tokens: list[str]) -> str:
        ids = [at for at in map(self.tokenizer.token_to_id, tokens) if at is not None]
        return self.tokenizer.decode(ids).strip()

    def _tokens(self, premises: Sequence[str]) -> list[str]:
        text, limit = source_text(premises, self.manifest.template), self._max_tokens
        if len(text) <= limit * _MAX_CHARACTERS_A_TOKEN:
            tokens: list[str] = self.tokenizer.encode(text).tokens
            if len(tokens) <= limit:
                return tokens
        raise InputError(
            f"The premises are longer than the {limit:,} tokens (about {limit * 4 // 5:,} words) "
            "that the generator reads. Give fewer, or split the paragraph."
        )

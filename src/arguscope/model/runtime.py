"""A bundle's graphs, run by ONNX Runtime."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from arguscope.model.bundle import ENCODER, TOKENIZER, Bundle, damaged
from arguscope.model.encoding import EncodedText, Scores, TextEncoder

# Essays are short, so more threads than this only wait for each other.
MAX_THREADS = 4


class Runtime:
    """Safe to share between threads. It keeps the vectors of `remember` windows."""

    def __init__(self, bundle: Bundle, threads: int | None = None, remember: int = 0) -> None:
        threads = threads or default_threads()
        try:
            tokenizer = Tokenizer.from_file(str(bundle.folder / TOKENIZER))
            self._sessions = {
                part: _session(bundle.folder / part, threads if part == ENCODER else 1)
                for part in bundle.parts
                if part.endswith(".onnx")
            }
        except Exception as error:  # Neither library has a narrower base class.
            raise damaged(bundle.folder, " ".join(str(error).split())) from None
        self._hidden = lru_cache(remember)(self._encode)
        self.text_encoder = TextEncoder(tokenizer, bundle.manifest.windowing)

    def vectors(self, text: EncodedText) -> tuple[Scores, Scores]:
        """Those of the topic's tokens in the first window, and those of the words.

        From format 2, each is the encoder's last state beside the token's embedding.
        """
        parts = []
        # One window a call, unpadded: int8 scales depend on all that shares a batch.
        for window in text.windows:
            hidden = self._hidden(window.token_ids.tobytes(), window.segment_ids.tobytes())
            parts.append((hidden[: text.topic_length].copy(), hidden[window.words]))
        return parts[0][0], np.concatenate([words for _, words in parts])

    def run(self, graph: str, **inputs: NDArray[Any]) -> list[Scores]:
        session = self._sessions[graph]
        outputs: list[Scores] = session.run(
            None, {given.name: inputs[given.name] for given in session.get_inputs()}
        )
        return outputs

    def run_one(self, graph: str, **inputs: NDArray[Any]) -> list[Scores]:
        """A graph that takes a batch, on a batch of one."""
        outputs = self.run(graph, **{name: values[None] for name, values in inputs.items()})
        return [output[0] for output in outputs]

    def _encode(self, token_ids: bytes, segment_ids: bytes) -> Scores:
        tokens, segments = (np.frombuffer(ids, np.int64) for ids in (token_ids, segment_ids))
        return self.run_one(ENCODER, input_ids=tokens, token_type_ids=segments)[0]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def default_threads() -> int:
    return min(usable_cores(), MAX_THREADS)


def _session(path: Path, threads: int) -> Any:
    import onnxruntime  # Slow to import, and `--help` or `convert` never need it.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Each text has its own length, so a plan of memory would never be used twice.
    options.enable_mem_pattern = False
    # The heads read a whole essay at once, and each one's arena would keep all that it took.
    options.enable_cpu_mem_arena = path.name == ENCODER
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(
        str(path),
        options,
        providers=["CPUExecutionProvider"],
        # The fused kernel is several times slower than the sum and the normalisation apart.
        disabled_optimizers=["SkipLayerNormFusion"],
    )

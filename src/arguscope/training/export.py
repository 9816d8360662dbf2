"""A trained network as the ONNX graphs of a bundle."""

import logging
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from arguscope.model.bundle import ENCODER, JUDGE, LINKER, REVIEWER
from arguscope.model.encoding import Scores
from arguscope.model.labels import RELEVANT
from arguscope.training.encoder_graph import OPSET, encoder_graph
from arguscope.training.heads.judge import JudgeOutput
from arguscope.training.heads.layers import state_size
from arguscope.training.heads.linker import LinkerOutput
from arguscope.training.heads.reviewer import ReviewerOutput
from arguscope.training.heads.wording import NEIGHBOURS
from arguscope.training.network import Network


def export_graphs(
    network: Network, folder: Path, shrinks: Mapping[str, Scores] | None, relevance_shift: float = 0
) -> None:
    """With `shrinks` the encoder is in int8. The heads are small, and stay in fp32."""
    onnx.save(encoder_graph(network.encoder, shrinks), folder / ENCODER)
    reviewer, judge, linker = (
        deepcopy(head).cpu().eval() for head in (network.reviewer, network.judge, network.linker)
    )
    with torch.no_grad():
        judge.get_parameter("judgements.bias")[RELEVANT] += relevance_shift
    given = {
        "words": torch.zeros(1, 9, network.encoder.config.width),
        "embeddings": torch.zeros(1, 9, network.encoder.config.width),
        "topic": torch.zeros(1, 5, 2 * network.encoder.config.width),
        "similarity": torch.zeros(1, 4, len(NEIGHBOURS)),
        "states": torch.zeros(1, 4, state_size(network.encoder.config.width)),
        "sentences": torch.tensor([[[0, 1], [2, 3], [4, 5], [6, 8]]]),
        "sentence_of": torch.tensor([[0, 0, 1, 1, 2, 2, 3, 3, 3]]),
        "breaks": torch.ones(1, 4),
        "blocks": torch.tensor([[[0, 1], [2, 3]]]),
        "block_of": torch.tensor([[0, 0, 1, 1]]),
        "components": torch.tensor([[[0, 1], [2, 5], [6, 8]]]),
    }
    for head, part, inputs, outputs in (
        (reviewer, REVIEWER, "words embeddings topic sentences sentence_of breaks", ReviewerOutput),
        (judge, JUDGE, "words states similarity sentences blocks block_of", JudgeOutput),
        (linker, LINKER, "words states components sentence_of block_of", LinkerOutput),
    ):
        _export(
            head, {name: given[name] for name in inputs.split()}, outputs._fields, folder / part
        )


def _export(
    module: nn.Module, inputs: dict[str, Tensor], outputs: tuple[str, ...], path: Path
) -> None:
    with _quiet():
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=[f"{name}_out" for name in outputs],
            dynamic_axes={name: {1: f"{name}_rows"} for name in inputs},
            opset_version=OPSET,
            do_constant_folding=False,  # The weights keep their names, to be trained further.
            dynamo=False,  # The newer exporter fixes an LSTM's length.
        )


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporters warn about matters that a user can do nothing about."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)

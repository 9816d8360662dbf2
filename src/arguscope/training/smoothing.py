"""Inputs without outliers, so that int8 has more steps left for everything else.

One scale serves all of a layer's input, and a few of its channels are many times larger than the
rest. Half of their excess moves into the weights (SmoothQuant, Xiao et al. 2023).
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import torch
from torch import Tensor, nn

from arguscope.model.encoding import Scores
from arguscope.training.batches import Arrays, to_device
from arguscope.training.network import Network

# Scaling the ordinary channels too would only make the weights less even.
ORDINARY_SHARE = 0.9


def input_shrinks(network: Network, sample: Sequence[Arrays]) -> dict[str, Scores]:
    """For each linear layer of the encoder, the factor for each channel of its input."""
    modules = network.encoder.named_modules()
    linears = {name: module for name, module in modules if isinstance(module, nn.Linear)}
    peaks = {name: torch.zeros(linear.in_features) for name, linear in linears.items()}

    def note(name: str, rows: Tensor) -> None:
        peaks[name] = torch.maximum(peaks[name], rows.abs().amax(dim=0))

    watch_inputs(network, linears, sample, note)
    return {
        name: (peak / peak.quantile(ORDINARY_SHARE)).nan_to_num(1, 1).clamp(min=1).rsqrt().numpy()
        for name, peak in peaks.items()
    }


@torch.no_grad()
def watch_inputs(
    network: Network,
    modules: Mapping[str, nn.Module],
    sample: Sequence[Arrays],
    note: Callable[[str, Tensor], None],
) -> None:
    """Run the encoder, and call `note` with each module's name and the rows that it is given."""

    def hook(name: str, _module: nn.Module, inputs: tuple[Tensor]) -> None:
        note(name, inputs[0].flatten(0, 1).float().cpu())

    hooks = [part.register_forward_pre_hook(partial(hook, name)) for name, part in modules.items()]
    network.eval()
    for batch in sample:
        network.vectors(to_device(batch, network.device))
    for added in hooks:
        added.remove()

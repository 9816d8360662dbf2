"""One step of the optimiser, with its batches computed side by side.

A small encoder's operations are too short to share among threads, but whole batches share well.
"""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from random import Random

import torch
from torch import Tensor

from arguscope.training.dropout import seed_this_thread
from arguscope.training.losses import Encoded, example_losses
from arguscope.training.network import Network
from arguscope.training.recipe import Stage

LARGEST_GRADIENT = 1.0

Batch = list[Encoded]


@contextmanager
def batch_threads(network: Network, stage: Stage) -> Iterator[Executor]:
    """PyTorch's threads, divided among a step's batches. A GPU takes them one at a time."""
    threads = torch.get_num_threads()
    workers = min(stage.batches_a_step, threads) if network.thesis.weight.is_cpu else 1
    try:
        with ThreadPoolExecutor(workers, initializer=partial(_use, threads // workers)) as pool:
            yield pool
    finally:
        torch.set_num_threads(threads)  # A worker's choice is also the default for new threads.


def _use(threads: int) -> None:
    torch.get_num_threads()  # Its first call in a thread sets the default, over any choice.
    torch.set_num_threads(threads)


def take_step(
    network: Network,
    optimizer: torch.optim.Optimizer,
    batches: Sequence[Batch],
    stage: Stage,
    random: Random,
    threads: Executor,
) -> float:
    """Update the weights, and give the loss. The result does not depend on the threads' timing."""
    network.train()
    torch.manual_seed(random.getrandbits(32))
    parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    scale = 1 / math.sqrt(sum(map(len, batches)))

    def learn(batch: Batch, seed: int) -> tuple[float, Sequence[Tensor | None]]:
        seed_this_thread(seed)
        vectors = network.word_vectors([item.passage for item in batch])
        losses = [
            loss
            for item, words in zip(batch, vectors, strict=True)
            for loss in example_losses(network, item, words, stage).values()
        ]
        if not losses:
            return 0.0, [None] * len(parameters)
        total = torch.stack(losses).sum() * scale
        return total.item(), torch.autograd.grad(total, parameters, allow_unused=True)

    results = list(threads.map(learn, batches, [random.getrandbits(32) for _ in batches]))
    for _, gradients in results:
        for parameter, gradient in zip(parameters, gradients, strict=True):
            if gradient is not None:
                known = parameter.grad
                parameter.grad = gradient.contiguous() if known is None else known + gradient
    torch.nn.utils.clip_grad_norm_(parameters, LARGEST_GRADIENT)
    optimizer.step()
    optimizer.zero_grad()
    return sum(loss for loss, _ in results)

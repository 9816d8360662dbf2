"""What all requests share: the model, the threads that run it, and the classes in memory."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from arguscope.analyzer import Analyzer
from arguscope.models.runtime import usable_cores
from arguscope.readers.limits import Limits
from arguscope.web.classes import Classes

T = TypeVar("T")


class Workshop:
    """ONNX Runtime releases the GIL, so threads that share one model use every core.

    Classes have threads of their own, and one core fewer: no single essay queues behind a class.
    """

    def __init__(self, analyzer: Analyzer, limits: Limits) -> None:
        self.analyzer = analyzer
        self.limits = limits
        self.classes = Classes(analyzer, limits, threads=max(1, usable_cores() - 1))
        self._threads = ThreadPoolExecutor(usable_cores(), "essay")

    async def run(self, work: Callable[[], T]) -> T:
        """Do work that somebody is waiting for."""
        return await asyncio.wrap_future(self._threads.submit(work))

    def shortened(self, prompt: str | None) -> str | None:
        """The part of an assignment that the model reads, if that is not all of it."""
        fitted = prompt and self.analyzer.fitted_prompt(prompt)
        return None if fitted == prompt else fitted

    def close(self) -> None:
        self.classes.close()
        self._threads.shutdown(cancel_futures=True)


async def _workshop_of(request: Request) -> Workshop:
    workshop: Workshop = request.app.state.workshop
    return workshop


Shared = Annotated[Workshop, Depends(_workshop_of)]

"""What all requests share: the model, the threads that run it, and the classes."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request

from arguscope.analyzer import Analyzer
from arguscope.batch import Options
from arguscope.classroom import Classroom
from arguscope.conclusions import is_prepared
from arguscope.errors import GeneratorError
from arguscope.model.runtime import usable_cores
from arguscope.web.bodies import Body

T = TypeVar("T")


class ServerState:
    """One model and the threads that share it. ONNX Runtime releases the GIL, so they all run.

    Classes have threads of their own, and one core fewer: no single essay queues behind a class.
    """

    def __init__(self, analyzer: Analyzer, data: Path | None, conclusions_ticked: bool) -> None:
        self.analyzer = analyzer
        self.conclusions_ticked = conclusions_ticked
        self._can_conclude = False
        self.classroom = Classroom(data, analyzer, threads=max(1, usable_cores() - 1))
        self._threads = ThreadPoolExecutor(usable_cores(), "essay")

    async def run(self, request: Request, work: Callable[[], T]) -> T:
        """Do the work of a request whose body has been read, unless its client goes first."""
        job = self._threads.submit(work)
        done, gone = asyncio.wrap_future(job), asyncio.create_task(_disconnection(request))
        try:
            either: list[asyncio.Future[Any]] = [done, gone]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not done.done():
                raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, "The client has gone.")
            return done.result()
        finally:
            job.cancel()
            done.cancel()
            gone.cancel()

    def can_conclude(self) -> bool:
        self._can_conclude = self._can_conclude or is_prepared()
        return self._can_conclude

    def require_conclusions(self) -> None:
        """No request starts a download: conclusions that are not set up are refused."""
        if not self.can_conclude():
            raise GeneratorError(
                "Conclusions are not set up on this computer. Leave them out, or set them up "
                "as docs/conclusions.md says."
            )

    def options_of(self, body: Body) -> Options:
        if body.conclusions:
            self.require_conclusions()
        return Options(prompt=body.prompt, conclusions=body.conclusions)

    def shortened(self, prompt: str | None) -> str | None:
        """The part of an assignment that the model reads, if that is not all of it."""
        fitted = prompt and self.analyzer.fitted_prompt(prompt)
        return None if fitted == prompt else fitted

    def close(self) -> None:
        self.classroom.close()
        self._threads.shutdown(wait=False, cancel_futures=True)


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _state_of(request: Request) -> ServerState:
    state: ServerState = request.app.state.server
    return state


State = Annotated[ServerState, Depends(_state_of)]

"""Worker processes on this machine.

Each has its own pipe and one essay at a time. So a death names the essay and harms no other
worker, and workers end when their parent is killed; the standard library's pools give neither.
"""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from arguscope.batch.one import Loader, Options, Result, analyze_submission
from arguscope.batch.ordering import Job
from arguscope.errors import ArguscopeError, GeneratorError
from arguscope.readers.class_sets import Submission


class Processes:
    """Worker processes, which start as they are needed, up to `size`."""

    def __init__(self, size: int, load: Loader, model: Path | None, options: Options) -> None:
        self.size = size
        self._settings = (load, model, options)
        self._processes: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, Job] = {}

    def start(self, job: Job, submission: Submission) -> None:
        pipe = next((pipe for pipe in self._processes if pipe not in self._busy), None)
        pipe = pipe or self._new_worker()
        self._busy[pipe] = job
        with suppress(OSError):  # `finished` notices a dead worker.
            pipe.send(submission)

    def finished(self) -> list[tuple[Job, Result | None]]:
        ready = wait(self._busy)
        pipes = [pipe for pipe in self._busy if pipe in ready]
        return [(self._busy.pop(pipe), self._receive(pipe)) for pipe in pipes]

    def close(self) -> None:
        for pipe in list(self._processes):
            self._dismiss(pipe)

    def _receive(self, pipe: Connection) -> Result | None:
        try:
            answer: Result | ArguscopeError = pipe.recv()
        except (EOFError, OSError):
            self._dismiss(pipe)
            return None
        if isinstance(answer, ArguscopeError):
            raise answer
        return answer

    def _new_worker(self) -> Connection:
        # Forking a process that has threads is unsafe.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, *self._settings), daemon=True)
        with _interrupts_held():
            process.start()
            self._processes[ours] = process
        theirs.close()
        return ours

    def _dismiss(self, pipe: Connection) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started in this block never sees Ctrl-C. This one sees it when the block ends."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    resource_tracker.ensure_running()  # Starting it would unblock the signal.
    held: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
        if held:
            signal.raise_signal(signal.SIGINT)


def _work(pipe: Connection, load: Loader, model: Path | None, options: Options) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # The parent is gone.
        try:
            analyzer = load(model, threads=1)
        except ArguscopeError as error:
            pipe.recv()
            pipe.send(error)
            return
        while True:
            try:
                pipe.send(analyze_submission(analyzer, pipe.recv(), options))
            except GeneratorError as error:
                pipe.send(error)

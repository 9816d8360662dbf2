"""Submissions go to whichever worker is free, and results come back in the order of the inputs."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from arguscope.batch.one import Result
from arguscope.document import Refusal
from arguscope.errors import ArguscopeError
from arguscope.readers.class_sets import Submission

# How far each worker may run ahead of the oldest unfinished essay. This bounds the memory.
_AHEAD = 16
# A worker may die of its essay or of something else, so an essay gets more than one.
_ATTEMPTS = 3
_MAX_LOST_IN_A_ROW = 10
# A resumed run knows these records by their words, and tries their essays again.
WORKER_LOST = (
    f"A worker died on this essay {_ATTEMPTS} times, perhaps for lack of memory. "
    "Save it as plain text and try again."
)


@dataclass(eq=False, slots=True)
class Job:
    """A place in the order. It holds a submission until that is replaced by its result."""

    state: Submission | Result
    attempts: int = 0


class Workers(Protocol):
    size: int  # How many jobs may be under way at once.

    def start(self, job: Job, submission: Submission) -> None: ...

    def finished(self) -> list[tuple[Job, Result | None]]:
        """Wait for at least one job. Its result is None if its worker died."""

    def close(self) -> None: ...


def in_order(submissions: Iterable[Submission | Refusal], workers: Workers) -> Iterator[Result]:
    waiting = iter(submissions)
    jobs: deque[Job] = deque()
    running = lost_in_a_row = 0
    size = workers.size
    while True:
        while running < size and len(jobs) < size * _AHEAD and (item := next(waiting, None)):
            jobs.append(job := Job(item))
            if isinstance(item, Submission):
                workers.start(job, item)
                running += 1
        if not jobs:
            return
        if not isinstance(oldest := jobs[0].state, Submission):
            jobs.popleft()
            yield oldest
            continue
        for job, result in workers.finished():
            assert isinstance(job.state, Submission)
            job.attempts += 1
            if result is None and job.attempts < _ATTEMPTS:
                workers.start(job, job.state)
                continue
            running -= 1
            job.state = result or job.state.refused(WORKER_LOST)
            lost_in_a_row = 0 if result else lost_in_a_row + 1
        if lost_in_a_row >= _MAX_LOST_IN_A_ROW:
            raise ArguscopeError(
                "The workers die whatever essay they get, perhaps for lack of memory. "
                "Run again with fewer of them.",
                "jobs",
            )

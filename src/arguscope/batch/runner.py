"""Where a batch runs: a handful of essays in this process, more over processes, any on Ray."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from arguscope.batch.one import EssayAnalyzer, Loader, Options, Result
from arguscope.batch.ordering import Workers, in_order
from arguscope.batch.threads import analyze_all
from arguscope.document import Refusal
from arguscope.model.bundle import Bundle
from arguscope.model.runtime import MAX_THREADS, usable_cores
from arguscope.readers.class_sets import Submission

# Starting workers costs about as much as analysing this many essays.
HANDFUL = 8


@dataclass
class Runner:
    """A model and where it runs: on `jobs` cores, by default all, or at the address `ray`."""

    load: Loader
    options: Options
    model: Path | None = None
    jobs: int | None = None
    ray: str | None = None

    @cached_property
    def analyzer(self) -> EssayAnalyzer:
        """The model in this process, loaded at first use."""
        return self.load(self.model, threads=self.jobs and min(self.jobs, MAX_THREADS))

    @contextmanager
    def running(
        self, submissions: Iterable[Submission | Refusal], *, isolated: bool = False
    ) -> Iterator[Iterator[Result]]:
        """One result for each submission, in order. The workers stop when the block ends.

        A model or a cluster that cannot be used is refused on entry, before any result.
        With `isolated`, even a handful goes to workers, as one of them may kill its process.
        """
        waiting = iter(submissions)
        first = list(islice(waiting, HANDFUL + 1))
        everything = chain(first, waiting)
        jobs = self.jobs or usable_cores()
        if not (self.ray or isolated) and (jobs == 1 or len(first) <= HANDFUL):
            yield analyze_all(self.analyzer, everything, self.options)
            return
        vars(self).pop("analyzer", None)  # The workers hold their own.
        with closing(self._workers(jobs)) as workers:
            yield in_order(everything, workers)

    def _workers(self, jobs: int) -> Workers:
        bundle = Bundle.open(self.model)
        # Imported late, as one essay needs neither.
        if self.ray:
            from arguscope.batch.ray_cluster import RayWorkers

            return RayWorkers(self.ray, self.jobs, self.load, bundle, self.options)
        from arguscope.batch.processes import Processes

        return Processes(jobs, self.load, self.model, self.options)

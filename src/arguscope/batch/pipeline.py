"""A whole run: from paths, through a runner, to written results."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, tee
from pathlib import Path

from arguscope.batch.gold_spans import with_gold_spans
from arguscope.batch.journal import Journal, can_journal
from arguscope.batch.one import Result
from arguscope.batch.resume import earlier_records
from arguscope.batch.runner import Runner
from arguscope.document import Refusal
from arguscope.files import Output
from arguscope.files.inputs import can_be_read_twice
from arguscope.files.ledger import Ledger, content_hash
from arguscope.formats.writing import Destination
from arguscope.model.bundle import Bundle
from arguscope.readers.class_sets import Submission, source_of, submissions_in
from arguscope.readers.class_sets.file_names import is_junk
from arguscope.readers.limits import DEFAULT_LIMITS, Limits


@dataclass(frozen=True, slots=True)
class Intake:
    """The files, folders, zips and tables of a run, and how they are taken apart."""

    paths: Sequence[Path]
    limits: Limits = DEFAULT_LIMITS
    text_column: str | None = None
    name_column: str | None = None
    gold_spans: bool = False

    def submissions(self, skip: Path | None) -> Iterator[Submission | Refusal]:
        found = submissions_in(
            self.paths,
            limits=self.limits,
            text_column=self.text_column,
            name_column=self.name_column,
            skip=skip,
        )
        return map(with_gold_spans, found) if self.gold_spans else found


class Batch:
    """A run whose destination has been checked. No essay is analysed before `run`."""

    def __init__(
        self,
        intake: Intake,
        runner: Runner,
        format: str,
        out: Path | None,
        *,
        resume: bool = False,
        overwrite: bool = False,
    ) -> None:
        self._intake, self._runner = intake, runner
        submissions = intake.submissions(out)
        first = list(islice(submissions, 2))
        self._submissions: Iterator[Submission | Refusal] = chain(first, submissions)
        # A folder, zip or table is written as many, even if it holds one essay.
        self.many = [str(item.source) for item in first] != [str(source_of(intake.paths[0]))]
        inputs = [*_at_risk(intake.paths, out, resume), *filter(None, [runner.model])]
        self._destination = Destination(format, out, inputs, self.many, overwrite)
        self.journal = None
        if out and is_resumable(format, out):
            self.journal = Journal(Output(out, inputs, overwrite), resume=resume)
            self.journal.check()
            return
        self._destination.check()
        if (ahead := self.second_pass() if self.many else iter(first)) is None:
            # A pipe is read once, so what the check reads ahead waits in memory.
            self._submissions, ahead = tee(self._submissions)
        self._destination.check_files(ahead)

    def second_pass(self) -> Iterator[Submission | Refusal] | None:
        """The submissions once more, unless they come through a pipe."""
        intake, out = self._intake, self._destination.out
        return intake.submissions(out) if can_be_read_twice(intake.paths) else None

    def run(self, watch: Callable[[Result], Result], set_aside: Callable[[Path], None]) -> None:
        """Analyse and write. `watch` sees each result first, and gives the one to write.

        `set_aside` is told where an interrupted run's records went, if this one starts afresh.
        """
        if not (journal := self.journal):
            with self._runner.running(self._submissions) as results:
                self._destination.write(map(watch, results))
            return
        options, again = self._options(), dict[int, Submission]()
        earlier = earlier_records(journal, self._submissions, self._runner, options)
        for number, item in enumerate(earlier, 1):
            if isinstance(item, Submission):
                again[number] = item
            else:
                watch(item)
        waiting = chain(again.values(), self._submissions)
        with self._runner.running(waiting, isolated=bool(again)) as results:
            if kept := journal.set_aside():
                set_aside(kept)
            journal.finish(map(watch, results), options, again)

    def _options(self) -> dict[str, object]:
        """All that shapes an analysis, by the names that a refusal to resume gives."""
        options = self._runner.options
        adapter = options.conclusions
        return {
            "model": Bundle.open(self._runner.model).manifest.sha256,
            "prompt": options.prompt,
            "verbatim": options.verbatim,
            "gold spans": self._intake.gold_spans,
            "conclusions": adapter if isinstance(adapter, bool) else content_hash(Path(adapter)),
        }


def is_resumable(format: str, out: Path | None) -> bool:
    return format == "jsonl" and out is not None and can_journal(out)


def _at_risk(paths: Sequence[Path], out: Path | None, resume: bool) -> Sequence[Path]:
    """The inputs to protect. Folders are read without `out`, so earlier results may lie in them."""
    if out is None or not os.path.lexists(real := Path(os.path.realpath(out))):
        return paths
    if os.path.isdir(real):  # noqa: PTH112 (Path's own can raise)
        ledger = Ledger(real)
        holds_results = all(ledger.run_of(p.name) or is_junk(p.name) for p in real.glob("*"))
    else:
        run = Ledger(real.parent).run_of(real.name)
        # A file among a folder's results, such as brat's text, may well be an essay.
        holds_results = resume or bool(run and not run.essays)
    return [
        path
        for path in paths
        if not (holds_results and Path(os.path.realpath(path)) in real.parents)
    ]

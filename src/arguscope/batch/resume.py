"""Whether an earlier run's records belong to the inputs, model and options of this one."""

from collections.abc import Iterator, Mapping

from arguscope.batch.journal import Journal, cannot_resume
from arguscope.batch.one import Result, analyze_submission
from arguscope.batch.ordering import WORKER_LOST
from arguscope.batch.runner import Runner
from arguscope.document import Refusal, origin_of
from arguscope.errors import ArguscopeError
from arguscope.formats.record import to_record
from arguscope.readers.class_sets import Submission

_PREDICTED = ("components", "relations", "arguments")


def earlier_records(
    journal: Journal,
    submissions: Iterator[Submission | Refusal],
    runner: Runner,
    options: Mapping[str, object],
) -> Iterator[Result | Submission]:
    """Each earlier result, or its submission if it only lost its workers and is to be tried again.

    Each takes one item from `submissions`.
    """
    if not journal.earlier:
        return
    if changed := journal.changed_options(options):
        raise cannot_resume(
            journal.earlier, f"it was made with other options ({', '.join(changed)})"
        )
    # A file that was copied or renamed has no stored options, so one essay is analysed again. A
    # cluster's processors may round differently from this one, so there it is the last resort.
    reanalyse = changed is None or not runner.ray
    for number, result in enumerate(journal.earlier_results(), 1):
        submission = next(submissions, None)
        if cause := _mismatch(result, submission, runner, reanalyse):
            raise cannot_resume(journal.earlier, f"record {number} {cause}")
        reanalyse = reanalyse and not _shows_the_options(result, runner)
        lost = isinstance(result, Refusal) and result.error == WORKER_LOST
        yield submission if lost and isinstance(submission, Submission) else result


def _shows_the_options(result: Result, runner: Runner) -> bool:
    if isinstance(result, Refusal):
        return False
    if runner.options.conclusions:
        return _has_conclusions(result)
    return bool(result.components)


def _has_conclusions(result: Result) -> bool:
    return not isinstance(result, Refusal) and any(a.conclusion for a in result.arguments)


def _mismatch(
    result: Result, submission: Submission | Refusal | None, runner: Runner, reanalyse: bool
) -> str | None:
    origin = origin_of(result)
    if submission is None:
        return f"is of {origin.source}, but the inputs end before it"
    if origin.source != str(submission.source):
        return f"is of {origin.source}, but the input in its place is {submission.source}"
    if origin.author != submission.author:
        return f"names another author than {submission.source} does"
    if isinstance(result, Refusal):
        return None
    if result.model != runner.analyzer.model:
        return "was made by another model"
    if isinstance(submission, Refusal) or _text(submission, runner) != result.essay.text:
        return f"does not hold the text that {submission.source} has now"
    if _has_conclusions(result):
        if not runner.options.conclusions:
            return "was made with conclusions"
    elif runner.options.conclusions and any(a.premises for a in result.arguments):
        # Unless its premises were too long. Rounding cannot change that, so this holds for Ray too.
        again = analyze_submission(runner.analyzer, submission, runner.options)
        if _has_conclusions(again):
            return "was made without conclusions"
    if reanalyse:
        now = to_record(analyze_submission(runner.analyzer, submission, runner.options))
        before = to_record(result)
        if any(before[field] != now.get(field) for field in _PREDICTED):
            return "was made with other options, or on another kind of processor"
    return None


def _text(submission: Submission, runner: Runner) -> str | None:
    try:
        return submission.read(limits=runner.options.limits, verbatim=runner.options.verbatim).text
    except ArguscopeError:
        return None

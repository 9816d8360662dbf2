"""One submission, analysed so that nothing about it can stop a batch."""

from dataclasses import dataclass

from arguscope.analyzer import Analyzer
from arguscope.document import Analysis, Refusal
from arguscope.errors import ArguscopeError
from arguscope.readers.class_sets import Submission
from arguscope.readers.limits import DEFAULT_LIMITS, Limits

Result = Analysis | Refusal


@dataclass(frozen=True, slots=True)
class Options:
    """How every submission of a batch is read and analysed."""

    limits: Limits = DEFAULT_LIMITS
    verbatim: bool = False
    prompt: str | None = None


def analyze_submission(
    analyzer: Analyzer, submission: Submission | Refusal, options: Options
) -> Result:
    if isinstance(submission, Refusal):
        return submission
    try:
        essay = submission.read(limits=options.limits, verbatim=options.verbatim)
        return analyzer.analyze_essay(essay, prompt=options.prompt, spans=submission.spans)
    except ArguscopeError as error:
        return refused(submission, str(error))
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        return refused(
            submission,
            f"Arguscope failed on this essay ({cause}). "
            "Save it as plain text and try again, and please report the fault.",
        )


def refused(submission: Submission, error: str) -> Refusal:
    return Refusal(submission.source, error, submission.author)

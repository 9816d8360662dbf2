"""An `Analysis`, turned into ranked questions for its writer."""

from arguscope.document import Analysis, Feedback


def feedback_for(analysis: Analysis) -> tuple[Feedback, ...]:
    return ()

"""An `Analysis`, turned into ranked questions for its writer."""

from arguscope.feedback.ranking import Arranged, arrange, feedback_for

__all__ = ["Arranged", "arrange", "feedback_for"]

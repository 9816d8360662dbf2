"""Files, folders, zips and tables, taken apart into one submission an essay."""

from arguscope.readers.class_sets.submission import Submission
from arguscope.readers.class_sets.walk import STANDARD_INPUT, submissions_in, submissions_in_upload

__all__ = ["STANDARD_INPUT", "Submission", "submissions_in", "submissions_in_upload"]

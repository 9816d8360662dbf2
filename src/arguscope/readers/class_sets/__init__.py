"""Files, folders, zips and tables, taken apart into one submission an essay."""

from arguscope.readers.class_sets.submission import Submission
from arguscope.readers.class_sets.walk import source_of, submissions_in, submissions_in_uploads

__all__ = ["Submission", "source_of", "submissions_in", "submissions_in_uploads"]

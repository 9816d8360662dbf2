"""Many submissions, analysed in order: in this process, over processes, or on Ray."""

from arguscope.batch.one import Options, analyze_submission

__all__ = ["Options", "analyze_submission"]

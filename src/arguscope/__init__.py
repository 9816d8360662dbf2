"""Arguscope reads an argumentative essay and shows its argument."""

from arguscope.analyzer import Analyzer, analyze
from arguscope.document import Analysis, Refusal
from arguscope.errors import ArguscopeError
from arguscope.formats.record import from_record, to_record

__all__ = [
    "Analysis",
    "Analyzer",
    "ArguscopeError",
    "Refusal",
    "analyze",
    "from_record",
    "to_record",
]

"""Arguscope reads an argumentative essay and shows its argument."""

from arguscope.analyzer import Analyzer, analyze, conclude
from arguscope.document import Analysis, Refusal
from arguscope.errors import ArguscopeError
from arguscope.formats.record import from_record, to_record

__all__ = [
    "Analysis",
    "Analyzer",
    "ArguscopeError",
    "Refusal",
    "analyze",
    "conclude",
    "from_record",
    "to_record",
]

"""Arguscope reads an argumentative essay and shows its argument.

>>> import arguscope
>>> analysis = arguscope.analyze("examples/school-start.txt")
>>> analysis.quote(analysis.thesis)
"""

from arguscope.analyzer import Analyzer, analyze
from arguscope.document import Analysis, Refusal
from arguscope.errors import ArguscopeError

__all__ = ["Analysis", "Analyzer", "ArguscopeError", "Refusal", "analyze"]

"""Results go to standard output, a file or a folder, in the format that was asked for."""

from arguscope.output.choices import FORMATS, resolve_format
from arguscope.output.destination import check_destination
from arguscope.output.writing import write_results

__all__ = ["FORMATS", "check_destination", "resolve_format", "write_results"]

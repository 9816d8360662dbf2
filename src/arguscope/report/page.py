"""The report: one HTML file that needs nothing beside it."""

from collections.abc import Collection

from arguscope.document import Analysis
from arguscope.report.templating import render
from arguscope.report.view import view_of


def render_report(analysis: Analysis, dismissed: Collection[int] = ()) -> str:
    """`dismissed` holds the indexes of the flags that a teacher has rejected."""
    return render("report.html", view=view_of(analysis, dismissed))

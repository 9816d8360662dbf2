"""The argument map as a file of its own."""

from arguscope.document import Analysis
from arguscope.report.templating import asset, render
from arguscope.report.wording import NO_ARGUMENT


def render_map(analysis: Analysis) -> str:
    """A standalone SVG document, with its legend."""
    styles = asset("colours.css") + asset("map.css")
    return render("map_file.svg", analysis=analysis, styles=styles, no_argument=NO_ARGUMENT)

"""The argument map as a file of its own."""

import re

from arguscope.document import Analysis
from arguscope.report.templating import asset, render
from arguscope.report.wording import NO_ARGUMENT


def render_map(analysis: Analysis) -> str:
    """A standalone SVG document, with its legend."""
    return render("map_file.svg", analysis=analysis, styles=_styles(), no_argument=NO_ARGUMENT)


def _styles() -> str:
    """The light colours, written out: drawing programs paint an unknown variable black."""
    light = asset("colours.css").partition("@media")[0]
    colours = dict(re.findall(r"(--[\w-]+): (#\w+)", light))
    return re.sub(r"var\((--[\w-]+)\)", lambda variable: colours[variable[1]], asset("map.css"))

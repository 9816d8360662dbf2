"""An overlay as SVG: the gold tree, conclusion on top, with the predicted edges over it."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from jinja2 import PackageLoader

from arguscope.studies.nemeth_2019.overlay.graph import Edge, Overlay
from arguscope.studies.product import environment

WIDTH, HEIGHT = 96, 40  # Of a box.
_COLUMN, _ROW = WIDTH + 14, HEIGHT + 70
_MARGIN = 16
_MIN_WIDTH = 700  # Of the legend.
_TYPES = {"major_claim": "MC", "claim": "Cl", "premise": "Pr", None: "–"}

_Point = tuple[float, float]


def draw(overlay: Overlay, title: str, quotes: Sequence[str] = ()) -> str:
    """The SVG. `quotes`, one for each node, are shown when the pointer rests on a box."""
    centres = _centres(overlay)
    right, bottom = (max((point[axis] for point in centres), default=0) for axis in (0, 1))
    # Gold edges are drawn last, so that they stay visible under many false ones.
    edges = sorted(overlay.edges, key=lambda edge: _is_gold(edge) - (edge.kind == "aside"))
    template = environment(PackageLoader(__package__, ".")).get_template("overlay.svg")
    return template.render(
        title=title,
        box=(WIDTH, HEIGHT),
        width=max(right + WIDTH / 2 + _MARGIN, _MIN_WIDTH),
        bottom=bottom + _ROW / 2,
        nodes=list(zip(overlay.nodes, centres, quotes or [""] * len(centres), strict=True)),
        edges=[(edge, _path(edge, centres)) for edge in edges],
        types=_TYPES,
        counts=overlay.counts(),
    )


def _is_gold(edge: Edge) -> bool:
    return edge.kind in ("found", "missed")


def _centres(overlay: Overlay) -> list[_Point]:
    parents: dict[int, int] = {}
    for edge in filter(_is_gold, overlay.edges):
        if edge.source not in _line(edge.target, parents):  # A stance can close a circle.
            parents.setdefault(edge.source, edge.target)
    gold = [at for at, node in enumerate(overlay.nodes) if node.gold_id]
    lines = {at: _line(at, parents) for at in gold}
    leaves = sorted(lines[at] for at in gold if at not in parents.values())
    cells = {
        at: (fmean(column for column, leaf in enumerate(leaves) if at in leaf), len(line) - 1)
        for at, line in lines.items()
    }
    depth = max(map(len, leaves), default=0)
    extra = [at for at in range(len(overlay.nodes)) if at not in cells]
    room = max(len(leaves), _MIN_WIDTH // _COLUMN)
    cells |= {at: (place % room, depth + place // room) for place, at in enumerate(extra)}
    return [
        (_MARGIN + WIDTH / 2 + column * _COLUMN, _ROW / 2 + row * _ROW)
        for _, (column, row) in sorted(cells.items())
    ]


def _line(at: int, parents: Mapping[int, int]) -> tuple[int, ...]:
    """The nodes from the root down to this one."""
    line = [at]
    while line[-1] in parents:
        line.append(parents[line[-1]])
    return tuple(reversed(line))


def _path(edge: Edge, centres: Sequence[_Point]) -> str:
    (x1, y1), (x2, y2) = centres[edge.source], centres[edge.target]
    if y1 == y2:  # A straight line would run through the boxes between them.
        y = y1 + HEIGHT / 2
        sag = min(16 + abs(x2 - x1) / 8, _ROW - HEIGHT - 8)
        return f"M{x1:.0f} {y:.0f}Q{(x1 + x2) / 2:.0f} {y + sag:.0f} {x2:.0f} {y:.0f}"
    inward = HEIGHT / 2 if y2 > y1 else -HEIGHT / 2
    # Arrowheads are spread along the target's side.
    x2 += max(-WIDTH / 2.5, min(WIDTH / 2.5, (x1 - x2) / 8))
    return f"M{x1:.0f} {y1 + inward:.0f}L{x2:.0f} {y2 - inward:.0f}"

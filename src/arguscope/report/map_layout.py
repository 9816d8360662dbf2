"""Where the map's boxes and lines go.

The map is an indented outline, which keeps one width and one text size however large the essay.
Links to the box above share a trunk on the left; all other links run in lanes on the right.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from arguscope.document import Component
from arguscope.report.outline import Branch, Link, links_of, outline
from arguscope.report.passages import Passage
from arguscope.report.view import View
from arguscope.report.wording import labels_of, link_words, listed, one_line
from arguscope.report.wrapping import width_of, wrap

# No wider than a phone, so that the text is not scaled down there.
WIDTH = 340
FONT_SIZE = 13
LINE_HEIGHT = 17
PADDING = 10
MARGIN = 4
# A taller map is printed smaller, in three columns, to keep a report within its pages.
MAX_HEIGHT_IN_TWO_COLUMNS = 1700

_GAP = 8
_INDENT = 22
_TRUNK_OFFSET = 9
_ARROW_ROOM = 8
_LANE_WIDTH = 6
_LANES_OFFSET = 28
_MAX_LANES = 5
_MAX_DEPTH = 4
# In ems: a caption's label is bold, and so wider than it is measured.
_BOLD_EXTRA = 1
# So that a box, and a strip of boxes, fits on a printed page.
_MAX_LINES = 30
_STRIP_HEIGHT = 360


@dataclass(frozen=True, slots=True)
class Box:
    """A component on the map. `captions` name it and its links; `lines` are its words.

    The box of a passage's point also has that `passage`, and its verdict in `verdict_lines`.
    """

    component: Component
    label: str
    opposes: bool
    captions: tuple[str, ...]
    place: str
    lines: tuple[str, ...]
    passage: Passage | None
    verdict_lines: tuple[str, ...]
    description: str
    depth: int
    x: int
    y: int
    width: int

    @property
    def height(self) -> int:
        rows = len(self.captions) + len(self.lines) + len(self.verdict_lines)
        return rows * LINE_HEIGHT + PADDING + 3

    @property
    def bottom(self) -> int:
        return self.y + self.height


@dataclass(frozen=True, slots=True)
class Connector:
    """A path that lies between `top` and `bottom`, with an arrowhead and a sign if it has them."""

    type: str
    path: str
    top: int
    bottom: int
    arrow: str | None = None
    sign: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Strip:
    """A stretch of the map that cuts no box."""

    top: int
    bottom: int
    boxes: tuple[Box, ...]
    connectors: tuple[Connector, ...]


def lay_out(view: View) -> Strip:
    analysis = view.analysis
    trees = outline(analysis.components, links_of(analysis), _MAX_DEPTH)
    branches = [branch for tree in trees for branch in tree.walk()]
    lanes = _lanes(branches)
    right = WIDTH - MARGIN - (_LANES_OFFSET + max(lanes.values()) * _LANE_WIDTH if lanes else 0)
    labels = labels_of(analysis)
    points = {_point_of(p, view).id: p for p in view.passages if p.components and p.headline}
    boxes: dict[str, Box] = {}
    y = MARGIN
    for branch in branches:
        y += _GAP * max(0, 2 - branch.depth) if boxes else 0
        name = branch.component.id
        box = boxes[name] = _box(view, branch, labels, points.get(name), y, right)
        y = box.bottom + _GAP + (_ARROW_ROOM if branch.children and branch.depth else 0)
    connectors = [
        *(connector for branch in branches for connector in _trunk(branch, boxes)),
        *(connector for branch in branches for connector in _detours(branch, boxes, lanes)),
    ]
    return Strip(0, y, tuple(boxes.values()), tuple(connectors))


def strips_of(whole: Strip) -> Iterator[Strip]:
    """The map, cut before each claim and in long branches, so that pages break between boxes."""
    top = 0
    boxes: list[Box] = []
    below = sorted(enumerate(whole.connectors), key=lambda pair: pair[1].top, reverse=True)
    crossing: list[tuple[int, Connector]] = []
    for box, following in zip(whole.boxes, [*whole.boxes[1:], None], strict=False):
        boxes.append(box)
        if following is None:
            bottom = whole.bottom
        elif following.bottom - top > _STRIP_HEIGHT or following.depth <= min(1, box.depth):
            bottom = following.y - MARGIN
        else:
            continue
        while below and below[-1][1].top < bottom:
            crossing.append(below.pop())
        crossing = sorted(pair for pair in crossing if pair[1].bottom > top)
        yield Strip(top, bottom, tuple(boxes), tuple(connector for _, connector in crossing))
        top, boxes = bottom, []


def _point_of(passage: Passage, view: View) -> Component:
    """The writer's own claim, or what comes nearest to one."""
    return min(passage.components, key=lambda c: (c.id in view.other_side, c.type != "claim"))


def _box(
    view: View, branch: Branch, labels: dict[str, str], passage: Passage | None, y: int, right: int
) -> Box:
    analysis, component = view.analysis, branch.component
    x = MARGIN + branch.depth * _INDENT
    room = (right - x - 2 * PADDING) / FONT_SIZE
    label, words = labels[component.id], one_line(analysis.quote(component))
    caption = f"{view.titles[component.id]} {listed(link_words(branch.links, labels))}".strip()
    verdict = ""
    if passage:
        verdict = f"{passage.name}: {passage.headline}{' (by teacher)' * passage.by_teacher}"
    paragraph = analysis.essay.paragraph_at(component.start)
    place = "" if paragraph is None else f"¶ {paragraph + 1}"
    lines = wrap(words, room)
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES - 1 :] = ["… (continued in the essay)"]
    return Box(
        component=component,
        label=label,
        opposes=component.id in view.other_side,
        captions=tuple(wrap(caption, room - width_of(place) - _BOLD_EXTRA)),
        place=place,
        lines=tuple(lines),
        passage=passage,
        verdict_lines=tuple(wrap(verdict, room)),
        description=f"{caption}: {words}{verdict and f'. {verdict}'}",
        depth=branch.depth,
        x=x,
        y=y,
        width=right - x,
    )


def _trunk(branch: Branch, boxes: dict[str, Box]) -> Iterator[Connector]:
    """An arrow up into a box, and a stub to it from each box that is nested under it."""
    if not branch.children:
        return
    parent = boxes[branch.component.id]
    x, tip = parent.x + _TRUNK_OFFSET, parent.bottom + 1
    y = tip
    for child in branch.children:
        box = boxes[child.component.id]
        y = box.y + PADDING + 4
        yield Connector(child.links[0].type, f"M{x} {y}H{box.x}", y, y, sign=(x, y))
    yield Connector("trunk", f"M{x} {y}V{tip + 4}", tip, y, arrow=f"M{x} {tip}l-4 7h8z")


def _detours(branch: Branch, boxes: dict[str, Box], lanes: dict[Link, int]) -> Iterator[Connector]:
    """Arrows from a box's right side, one under another, to the boxes that it is not nested in."""
    box = boxes[branch.component.id]
    right = box.x + box.width
    for at, link in enumerate(branch.other_links):
        start = min(box.y + PADDING + at * (LINE_HEIGHT - 2), box.bottom)
        end = boxes[link.target].bottom - _GAP
        lane = right + _LANES_OFFSET - MARGIN + lanes[link] * _LANE_WIDTH
        path, arrow = f"M{right} {start}H{lane}V{end}H{right + 4}", f"M{right + 1} {end}l7 -4v8z"
        top, bottom = sorted((start, end))
        yield Connector(link.type, path, top, bottom, arrow, sign=(right + 13, start))


def _lanes(branches: list[Branch]) -> dict[Link, int]:
    """A lane for each link that nesting cannot show, free for its whole length if one is."""
    row = {branch.component.id: at for at, branch in enumerate(branches)}
    reach = {
        link: sorted((row[link.source], row[link.target]))
        for branch in branches
        for link in branch.other_links
    }
    taken_until = [-1] * _MAX_LANES
    lanes = {}
    for link, (first, last) in sorted(reach.items(), key=lambda item: item[1]):
        lane = lanes[link] = min(range(_MAX_LANES), key=lambda at: max(taken_until[at], first - 1))
        taken_until[lane] = max(taken_until[lane], last)
    return lanes

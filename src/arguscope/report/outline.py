"""An argument graph as an indented outline in which each component stands once."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from arguscope.document import Analysis, Component


class Link(NamedTuple):
    """A line of the map: an edge of the argument, or from a restated thesis to the first."""

    source: str
    target: str
    type: Literal["support", "attack", "restate"]


@dataclass(frozen=True, slots=True)
class Branch:
    """A component and those under it. `link` leads up; nesting cannot show `other_links`."""

    component: Component
    depth: int
    link: Link | None
    other_links: tuple[Link, ...]
    children: tuple["Branch", ...]

    @property
    def links(self) -> tuple[Link, ...]:
        return (self.link, *self.other_links) if self.link else self.other_links

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()


def links_of(analysis: Analysis) -> list[Link]:
    links = [Link(edge.source, edge.target, edge.type) for edge in analysis.graph_edges()]
    linked = {link.source for link in links}
    theses = [c.id for c in analysis.components if c.type == "major_claim"]
    return links + [Link(name, theses[0], "restate") for name in theses[1:] if name not in linked]


def outline(components: Sequence[Component], edges: Iterable[Link], max_depth: int) -> list[Branch]:
    """Nest each component under its first target among `components`, major claims first.

    A chain deeper than `max_depth` continues as a new tree, so that its text keeps its room.
    """
    ids = {component.id for component in components}
    links: defaultdict[str, list[Link]] = defaultdict(list)
    for edge in dict.fromkeys(edges):
        links[edge.source].append(edge)
    nesting: dict[str, Link] = {}
    below: defaultdict[str | None, list[Component]] = defaultdict(list)
    # The thesis is always a root: every stance leads to it, so its own links could close a ring.
    thesis = next((c for c in components if c.type == "major_claim"), None)
    for component in components:
        own = [] if component is thesis else links[component.id]
        if link := next((edge for edge in own if edge.target in ids), None):
            nesting[component.id] = link
        below[link.target if link else None].append(component)

    waiting = deque(sorted(below[None], key=lambda root: root.type != "major_claim"))

    def grow(component: Component, depth: int) -> Branch:
        children = below[component.id]
        if depth == max_depth:
            waiting.extendleft(reversed(children))
            children = []
        link = nesting[component.id] if depth else None
        others = tuple(edge for edge in links[component.id] if edge is not link)
        return Branch(component, depth, link, others, tuple(grow(c, depth + 1) for c in children))

    trees = []
    while waiting:
        trees.append(grow(waiting.popleft(), 0))
    return trees

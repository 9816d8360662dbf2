"""An argument graph as an indented outline in which each component stands once."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from arguscope.document import Component, Relation


@dataclass(frozen=True, slots=True)
class Branch:
    """`link` leads to the component above; `other_links` are those that nesting cannot show."""

    component: Component
    depth: int
    link: Relation | None
    other_links: tuple[Relation, ...]
    children: tuple["Branch", ...]

    @property
    def links(self) -> tuple[Relation, ...]:
        return (self.link, *self.other_links) if self.link else self.other_links

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()


def outline(
    components: Sequence[Component], edges: Iterable[Relation], max_depth: int
) -> list[Branch]:
    """Nest each component under its first target among `components`, major claims first.

    A chain deeper than `max_depth` continues as a new tree, so that its text keeps its room.
    """
    ids = {component.id for component in components}
    links: defaultdict[str, list[Relation]] = defaultdict(list)
    for edge in dict.fromkeys(edges):
        links[edge.source].append(edge)
    nesting: dict[str, Relation] = {}
    below: defaultdict[str | None, list[Component]] = defaultdict(list)
    for component in components:
        if link := next((edge for edge in links[component.id] if edge.target in ids), None):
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

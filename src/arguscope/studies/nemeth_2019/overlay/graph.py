"""Two graphs of one essay as one. It holds ids and types but no text, so it can be published."""

from collections import Counter
from dataclasses import dataclass
from math import comb
from typing import Literal

from arguscope.document import Analysis, ComponentType
from arguscope.errors import InputError
from arguscope.studies.nemeth_2019.matching import matched

# "aside" is an edge of a predicted proposition that matches no gold one; figure 7.1 counts none.
EdgeKind = Literal["found", "missed", "added", "aside"]


@dataclass(frozen=True, slots=True)
class Node:
    """A proposition, as gold and as predicted. A side that lacks it has None."""

    gold_id: str | None
    gold_type: ComponentType | None
    predicted_id: str | None
    predicted_type: ComponentType | None

    @property
    def kind(self) -> Literal["right", "wrong", "missed", "aside"]:
        if self.gold_id is None or self.predicted_id is None:
            return "missed" if self.gold_id else "aside"
        return "right" if self.gold_type == self.predicted_type else "wrong"


@dataclass(frozen=True, slots=True)
class Edge:
    """A relation between two nodes, by their index. Only a gold edge has a direction."""

    source: int
    target: int
    kind: EdgeKind
    attack: bool


@dataclass(frozen=True, slots=True)
class Overlay:
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]

    def counts(self) -> dict[str, int]:
        """As in the figure's caption. A gold proposition that was not found has the wrong type."""
        nodes, edges = Counter(n.kind for n in self.nodes), Counter(e.kind for e in self.edges)
        gold = len(self.nodes) - nodes["aside"]
        return {
            "types_right": nodes["right"],
            "types_wrong": gold - nodes["right"],
            "true_positive": edges["found"],
            "false_negative": edges["missed"],
            "false_positive": edges["added"],
            "true_negative": comb(gold, 2) - len(self.edges) + edges["aside"],
        }


def overlay_of(gold: Analysis, predicted: Analysis) -> Overlay:
    """A predicted edge is found if it joins the right two, whatever its direction and type."""
    if gold.essay.text != predicted.essay.text:
        raise InputError(
            "The prediction is of another text than the gold one. "
            "Predict on the gold text, verbatim."
        )
    partners = matched(gold, predicted)
    ours = {partners[c.id]: c for c in predicted.components if c.id in partners}
    nodes = [
        Node(c.id, c.type, *((ours[c.id].id, ours[c.id].type) if c.id in ours else (None, None)))
        for c in gold.components
    ]
    nodes += [Node(None, None, c.id, c.type) for c in predicted.components if c.id not in partners]
    gold_at = {node.gold_id: at for at, node in enumerate(nodes)}
    predicted_at = {node.predicted_id: at for at, node in enumerate(nodes)}

    guessed = {
        frozenset((predicted_at[edge.source], predicted_at[edge.target])): edge.type
        for edge in predicted.graph_edges()
    }
    edges: dict[frozenset[int], Edge] = {}
    for edge in gold.graph_edges():
        pair = frozenset(ends := (gold_at[edge.source], gold_at[edge.target]))
        edges[pair] = Edge(*ends, "found" if pair in guessed else "missed", edge.type == "attack")
    for pair, kind in guessed.items():
        first, last = sorted(pair)
        aside = last >= len(gold.components)
        edges.setdefault(pair, Edge(first, last, "aside" if aside else "added", kind == "attack"))
    return Overlay(tuple(nodes), tuple(edges.values()))


def overlay_caption(overlay: Overlay) -> str:
    return (
        "{types_right} types right and {types_wrong} wrong; {true_positive} relations found, "
        "{false_negative} missed and {false_positive} false"
    ).format_map(overlay.counts())


def quotes_of(overlay: Overlay, gold: Analysis, predicted: Analysis) -> list[str]:
    """Each node's words: the gold ones, where it has them."""
    return [
        gold.quote(gold.component(node.gold_id))
        if node.gold_id is not None
        else predicted.quote(predicted.component(node.predicted_id or ""))
        for node in overlay.nodes
    ]

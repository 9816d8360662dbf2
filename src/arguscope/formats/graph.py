"""Other people's argument graphs, fitted to the document model.

Such graphs may lack offsets and types, and may have overlaps, cycles and edges to edges. What can
be kept is kept; each kind of change is told to `warn` in a fixed phrase, so that it can be counted.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from arguscope.document import Analysis, Component, ComponentType, Relation, Span, Stance
from arguscope.document.essay import PARAGRAPH_BREAK
from arguscope.errors import InputError
from arguscope.formats.anchoring import Anchors
from arguscope.formats.label_map import IGNORED, LabelMap
from arguscope.formats.layout import essay_around

Warn = Callable[[str], None]

UNDERCUT = "an undercut (an attack on a link) became an attack on that link's premise"
LINKED = "premises that work only together became separate links"
SCHEMES = "the names of argument schemes were dropped"
DANGLING = "links to something that is not a proposition were dropped"


def ignore(_: str) -> None:
    """The `Warn` of a caller that does not ask what was changed."""


@dataclass(frozen=True, slots=True)
class Node:
    """A proposition. `span` is where its words stand in the text, if the file says so."""

    id: str
    text: str
    type: ComponentType | None = None
    span: Span | None = None
    confidence: float | None = None
    stance: Stance | None = None


def fit_graph(
    text: str, nodes: Sequence[Node], links: Iterable[Relation], source: str | None, warn: Warn
) -> Analysis:
    if repeated := [name for name, count in Counter(n.id for n in nodes).items() if count > 1]:
        raise InputError(f"Two propositions have the id {repeated[0]}. Give each its own.")
    if not all(node.span or node.text.strip() for node in nodes):
        warn("propositions without words were dropped")
        nodes = [node for node in nodes if node.span or node.text.strip()]
    text, spans = _place(text, nodes, warn)
    relations = acyclic(links, set(spans), warn)
    nodes = sorted(nodes, key=lambda node: spans[node.id])
    types = _types(nodes, relations, warn)
    components = [
        Component(n.id, types[n.id], spans[n.id].start, spans[n.id].end, n.confidence, n.stance)
        for n in nodes
    ]
    essay = essay_around(text, spans.values(), source)
    return _with_stances(Analysis(essay, tuple(components), tuple(relations)))


def fit_labelled(
    text: str,
    spans: Sequence[tuple[str, int, int]],
    links: Sequence[tuple[str, int, int]],
    source: str | None,
    warn: Warn,
    labels: LabelMap,
) -> Analysis:
    """Spans (label, start, end) and links (label, from, to) between their indices, as ours."""
    resolved = labels.resolve((span[0] for span in spans), (link[0] for link in links))
    nodes = []
    for index, (label, start, end) in enumerate(spans):
        if not 0 <= start <= end <= len(text):
            raise InputError(
                f"The offsets {start}-{end} lie outside the text, which has {len(text)} "
                "characters. Check that the annotations belong to this text."
            )
        if role := resolved.roles.get(label):
            words, span = text[start:end].strip(), Span.of_words(text, start, end)
            nodes.append(Node(str(index), words, role[0], span, stance=role[1]))
    relations = [
        Relation(str(premise), str(target), resolved.links[label])
        for label, premise, target in links
        if label in resolved.links
    ]
    if (len(nodes), len(relations)) != (len(spans), len(links)):
        warn(IGNORED)
    return renumbered(fit_graph(text, nodes, relations, source, warn))


def renumbered(analysis: Analysis) -> Analysis:
    """With the ids c1, c2... in text order, for files whose ids mean nothing to a reader."""
    ids = {c.id: f"c{number}" for number, c in enumerate(analysis.components, 1)}
    return replace(
        analysis,
        components=tuple(replace(c, id=ids[c.id]) for c in analysis.components),
        relations=tuple(
            replace(r, source=ids[r.source], target=ids[r.target]) for r in analysis.relations
        ),
    )


def _place(text: str, nodes: Sequence[Node], warn: Warn) -> tuple[str, dict[str, Span]]:
    anchors = Anchors(text)
    spans = {node.id: node.span for node in nodes if node.span and anchors.take(node.span)}
    # The longest choose first, as a short proposition is the likelier to occur twice.
    for node in sorted(nodes, key=lambda node: -len(node.text)):
        if node.id in spans:
            continue
        if span := anchors.take_exact(node.text.strip()):
            spans[node.id] = span
        elif span := anchors.take_similar(node.text):
            spans[node.id] = span
            warn("propositions took the spacing, punctuation and letter case of the text")
    pieces, end, has_text = [text] if text else [], len(text), bool(text.strip())
    for node in nodes:
        if node.id in spans:
            continue
        if not has_text:
            warn("there was no text, so each proposition became a paragraph")
        elif node.span or anchors.occurs(node.text):
            warn("propositions that overlap others were added again after the text")
        else:
            warn("propositions that are not in the text were added after it, as paragraphs")
        words = node.text.strip() or (text[node.span.start : node.span.end] if node.span else "")
        end += len(words) + (len(PARAGRAPH_BREAK) if pieces else 0)
        pieces.append(words)
        spans[node.id] = Span(end - len(words), end)
    return PARAGRAPH_BREAK.join(pieces), spans


def acyclic(links: Iterable[Relation], ids: set[str], warn: Warn) -> list[Relation]:
    """The links between `ids`, without those at which a depth-first walk closes a cycle."""
    kept: dict[tuple[str, str, str], Relation] = {}
    incoming: dict[str, list[Relation]] = {}
    for link in links:
        if not {link.source, link.target} <= ids:
            warn(DANGLING)
        elif (key := (link.source, link.target, link.type)) not in kept:
            kept[key] = link
            incoming.setdefault(link.target, []).append(link)
    for start in list(incoming):
        path, on_path = [(start, iter(incoming.pop(start, ())))], {start}
        while path:
            if (step := next(path[-1][1], None)) is None:
                on_path.remove(path.pop()[0])
            elif step.source in on_path:
                warn("links that close a cycle were dropped")
                del kept[step.source, step.target, step.type]
            else:
                path.append((step.source, iter(incoming.pop(step.source, ()))))
                on_path.add(step.source)
    return list(kept.values())


def _reached(start: str, neighbours: dict[str, list[str]]) -> set[str]:
    reached, waiting = {start}, [start]
    while waiting:
        new = set(neighbours.get(waiting.pop(), ())) - reached
        reached |= new
        waiting += new
    return reached


def _types(
    nodes: Sequence[Node], relations: Sequence[Relation], warn: Warn
) -> dict[str, ComponentType]:
    """Without given types, the root of the largest tree is the thesis; other roots are claims."""
    types = {node.id: node.type for node in nodes if node.type}
    if len(types) == len(nodes):
        return types
    warn("thesis, claims and premises were told apart by the shape of the graph")
    children: dict[str, list[str]] = defaultdict(list)
    for relation in relations:
        children[relation.target].append(relation.source)
    linked = {relation.source for relation in relations}
    roots = [n.id for n in nodes if not n.type and n.id in children and n.id not in linked]
    if roots and "major_claim" not in types.values():
        types[max(roots, key=lambda root: len(_reached(root, children)))] = "major_claim"
    return {n.id: types.get(n.id, "premise" if n.id in linked else "claim") for n in nodes}


def _with_stances(analysis: Analysis) -> Analysis:
    """The inverse of `graph_edges`: a claim's only edge, if to the thesis, is its stance."""
    if (thesis := analysis.thesis) is None:
        return analysis
    degree = Counter(relation.source for relation in analysis.relations)
    to_thesis = {
        r.source: r for r in analysis.relations if r.target == thesis.id and degree[r.source] == 1
    }
    components, replaced = [], set()
    for component in analysis.components:
        if component.type == "claim" and (edge := to_thesis.get(component.id)):
            component = replace(component, stance="for" if edge.type == "support" else "against")
            # A stance has no confidence of its own, so an edge that has one stays.
            if edge.confidence in (None, component.confidence):
                replaced.add(edge)
        components.append(component)
    relations = tuple(relation for relation in analysis.relations if relation not in replaced)
    return replace(analysis, components=tuple(components), relations=relations)

"""What of an analysis a format cannot hold."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from arguscope.document import Analysis
from arguscope.formats.layout import essay_around
from arguscope.formats.xml_values import xml_text

_CONLL = frozenset({"conll", "conll-abs"})
_UNIFIED = frozenset({"unified-xml", "unified-json"})
_MAPS = frozenset({"aif", "argdown", "svg"})
_GRAPHS = _MAPS | _UNIFIED | {"xaif"}
_EXPORTS = _GRAPHS | _CONLL | {"brat"}


@dataclass(frozen=True, slots=True)
class _Loss:
    what: str
    formats: frozenset[str]
    present: Callable[[Analysis], object]


def _has_confidences(analysis: Analysis) -> bool:
    return any(c.confidence is not None for c in analysis.components) or any(
        relation.confidence is not None for relation in analysis.relations
    )


def _has_verdicts(analysis: Analysis) -> bool:
    return any(a.sufficiency is not None or a.verdict for a in analysis.arguments)


def _has_other_words(analysis: Analysis) -> bool:
    """Whether the text has more words than its components."""
    inside = sum(len(analysis.quote(component).split()) for component in analysis.components)
    return len(analysis.essay.text.split()) > inside


def _has_own_layout(analysis: Analysis) -> bool:
    """Whether reading the bare text would give another title or other paragraphs."""
    essay = analysis.essay
    again = essay_around(essay.text, (component.span for component in analysis.components))
    return (again.title, again.paragraphs) != (essay.title, essay.paragraphs)


def _has_stance_without_edge(analysis: Analysis) -> bool:
    thesis = analysis.thesis
    drawn = {e.source for e in analysis.graph_edges() if thesis and e.target == thesis.id}
    return any(c.stance and c.id not in drawn for c in analysis.components)


def _has_links_beyond_a_tree(analysis: Analysis) -> bool:
    premises = {c.id for c in analysis.components if c.type == "premise"}
    links = Counter(relation.source for relation in analysis.relations)
    return any(count > 1 or source not in premises for source, count in links.items())


def _has_verdict_without_component(analysis: Analysis) -> bool:
    return any(a.verdict and not (a.claims or a.premises) for a in analysis.arguments)


_LOSSES = (
    _Loss("the text and its annotations (it is a summary)", frozenset({"csv"}), lambda a: True),
    _Loss("the text around the components", _MAPS, _has_other_words),
    _Loss("offsets", _MAPS | {"html", "text"}, lambda a: a.components),
    _Loss("the text's spacing, paragraph breaks and offsets", _CONLL, lambda a: True),
    _Loss("the essays' file names", _CONLL, lambda a: a.essay.source),
    _Loss("the layout of title and paragraphs", _UNIFIED | {"brat", "xaif"}, _has_own_layout),
    _Loss(
        "control characters",
        frozenset({"unified-xml"}),
        lambda a: xml_text(a.essay.text) != a.essay.text,
    ),
    _Loss("stances that are not an edge to a thesis", _GRAPHS, _has_stance_without_edge),
    _Loss("links from claims, or a premise's further links", _CONLL, _has_links_beyond_a_tree),
    _Loss("confidences", _MAPS | _CONLL | {"xaif"}, _has_confidences),
    _Loss("sufficiency verdicts", _GRAPHS | _CONLL, _has_verdicts),
    _Loss(
        "verdicts on paragraphs without components",
        frozenset({"brat"}),
        _has_verdict_without_component,
    ),
    _Loss("conclusions", _GRAPHS | _CONLL, lambda a: any(x.conclusion for x in a.arguments)),
    _Loss("feedback", _EXPORTS, lambda a: a.feedback),
    _Loss("the left-out text", _EXPORTS, lambda a: a.essay.left_out),
    _Loss("the author", _EXPORTS, lambda a: a.essay.author),
    _Loss("the model's name", _EXPORTS, lambda a: a.model),
)


class Losses:
    """Collects what the analyses of a run have and their format cannot hold."""

    def __init__(self, format: str) -> None:
        self._possible = [loss for loss in _LOSSES if format in loss.formats]
        self._found: set[str] = set()

    def add(self, analysis: Analysis) -> None:
        for loss in self._possible:
            if loss.what not in self._found and loss.present(analysis):
                self._found.add(loss.what)

    def found(self) -> list[str]:
        return [loss.what for loss in self._possible if loss.what in self._found]


def holds_conclusions(format: str) -> bool:
    return format not in _GRAPHS | _CONLL | {"csv"}


def holds_refusals(format: str, many: bool) -> bool:
    return format in ("json", "jsonl", "csv") or (many and format in ("html", "text"))

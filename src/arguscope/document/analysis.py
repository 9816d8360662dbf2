"""An essay with its argument, or the reason why there is none."""

import reprlib
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from arguscope.document.annotations import Argument, Component, Fault, Feedback, Relation, Strength
from arguscope.document.essay import Essay
from arguscope.document.source import Source
from arguscope.errors import AnnotationError, ArguscopeError, Setting

if TYPE_CHECKING:
    import networkx

Part = Component | Argument | Fault | Strength | Feedback


@dataclass(frozen=True, slots=True)
class ModelInfo:
    name: str
    version: str


@dataclass(frozen=True, slots=True)
class Refusal:
    """A submission that could not be analysed; `error` gives the cause and the remedy.

    `setting` is the one that would help, as in an error. Records do not store it.
    """

    source: str | None
    error: str
    author: str | None = None
    setting: Setting | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(
        cls, source: Source, error: str | ArguscopeError, author: str | None = None
    ) -> "Refusal":
        setting = error.setting if isinstance(error, ArguscopeError) else None
        return cls(str(source), str(error), author, setting)


@dataclass(frozen=True, slots=True)
class Analysis:
    """Gold or predicted annotations of one essay.

    Components lie inside the text, in text order, without overlap; links have no cycle.
    `off_question` says that the essay does not answer its prompt.
    """

    essay: Essay
    components: tuple[Component, ...] = ()
    relations: tuple[Relation, ...] = ()
    arguments: tuple[Argument, ...] = ()
    feedback: tuple[Feedback, ...] = ()
    model: ModelInfo | None = None
    off_question: bool = False

    def __post_init__(self) -> None:
        ids = {component.id for component in self.components}
        if len(ids) < len(self.components):
            raise AnnotationError("Two components share an id. Give each its own.")
        self._check_relations(ids)
        self._check_arguments(ids)
        object.__setattr__(self, "arguments", tuple(map(self._with_offsets, self.arguments)))
        self._check_offsets()

    @property
    def thesis(self) -> Component | None:
        """The first major claim, at which the claims' stances point."""
        return next((c for c in self.components if c.type == "major_claim"), None)

    @property
    def has_counter_argument(self) -> bool:
        """Whether anything attacks anything, or a claim is against the thesis."""
        return any(relation.type == "attack" for relation in self.relations) or any(
            component.stance == "against" for component in self.components
        )

    def other_side(self) -> frozenset[str]:
        """The ids of the components that speak for the other side.

        A claim does if it is against the thesis, and each attack on the way to it turns that over.
        """
        links = {relation.source: relation for relation in self.relations}
        opposed = {c.id for c in self.components if c.stance == "against" and c.id not in links}
        targets_first = TopologicalSorter({name: [link.target] for name, link in links.items()})
        for name in targets_first.static_order():
            if (link := links.get(name)) and (link.target in opposed) != (link.type == "attack"):
                opposed.add(name)
        return frozenset(opposed)

    def component(self, component_id: str) -> Component:
        for component in self.components:
            if component.id == component_id:
                return component
        raise KeyError(component_id)

    def quote(self, part: Part) -> str:
        """The writer's words that a component, an argument or a feedback item points at."""
        return self.essay.text[part.start : part.end]

    def components_by_paragraph(self) -> list[list[Component]]:
        """For each paragraph, the components that start in it."""
        groups: list[list[Component]] = [[] for _ in self.essay.paragraphs]
        for component in self.components:
            if (index := self.essay.paragraph_at(component.start)) is not None:
                groups[index].append(component)
        return groups

    def graph_edges(self) -> tuple[Relation, ...]:
        """The relations, and each unlinked claim's stance as an edge to the thesis."""
        if (thesis := self.thesis) is None:
            return self.relations
        linked = {relation.source for relation in self.relations}
        return self.relations + tuple(
            Relation(c.id, thesis.id, "support" if c.stance == "for" else "attack", c.confidence)
            for c in self.components
            if c.stance is not None and c.id not in linked
        )

    def with_feedback(self) -> "Analysis":
        """The same annotations with their feedback made again, as is due after an edit."""
        from arguscope.feedback import feedback_for

        return replace(self, feedback=feedback_for(self))

    def to_rows(self) -> list[dict[str, Any]]:
        """A flat row for each component, as `pandas.DataFrame` takes them."""
        from arguscope.formats.tables import to_rows

        return to_rows(self)

    def to_networkx(self) -> "networkx.DiGraph":
        """A node for each component, and an edge to what it supports or attacks."""
        from arguscope.formats.tables import to_networkx

        return to_networkx(self)

    def to_html(self) -> str:
        """The feedback, the marked essay and its map, as one HTML element that needs no script."""
        from arguscope.report.page import render_fragment  # It draws on every layer above this.

        return render_fragment(self)

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return self.to_html()

    def __repr__(self) -> str:
        name = self.essay.source or self.essay.title or self.essay.text
        counts = ", ".join(
            f"{part}={len(getattr(self, part))}"
            for part in ("components", "relations", "arguments", "feedback")
        )
        return f"<Analysis of {reprlib.repr(name)}: {counts}>"

    def _with_offsets(self, argument: Argument) -> Argument:
        if argument.end:
            return argument
        paragraph = self.essay.paragraphs[argument.paragraph]
        return replace(argument, start=paragraph.start, end=paragraph.end)

    def _check_offsets(self) -> None:
        length = len(self.essay.text)
        parts: list[Part] = [*self.components, *self.arguments, *self.feedback]
        for argument in self.arguments:
            parts += [*argument.faults, *filter(None, [argument.strength])]
        for part in parts:
            if not 0 <= part.start <= part.end <= length:
                raise AnnotationError(
                    f"The offsets {part.start}-{part.end} lie outside the text, which has "
                    f"{length} characters. Check that the annotations belong to this text."
                )
        for before, after in pairwise(self.components):
            if before.end > after.start:
                raise AnnotationError(
                    f"{before.id} and {after.id} overlap or are out of order. "
                    "List components in text order, and shorten one of two that overlap."
                )

    def _check_relations(self, ids: set[str]) -> None:
        order: TopologicalSorter[str] = TopologicalSorter()
        for relation in self.relations:
            if unknown := {relation.source, relation.target} - ids:
                raise AnnotationError(
                    f"A link names {min(unknown)}, which is not a component. Remove the link."
                )
            order.add(relation.source, relation.target)
        try:
            order.prepare()
        except CycleError as error:
            cycle = " <- ".join(error.args[1])
            raise AnnotationError(f"The links form a cycle ({cycle}). Remove one.") from None

    def _check_arguments(self, ids: set[str]) -> None:
        for argument in self.arguments:
            if not 0 <= argument.paragraph < len(self.essay.paragraphs):
                raise AnnotationError(
                    f"An argument names paragraph {argument.paragraph}, but the essay has "
                    f"{len(self.essay.paragraphs)}. Count paragraphs from 0, without the title."
                )
            if unknown := {*argument.claims, *argument.premises} - ids:
                raise AnnotationError(
                    f"An argument names {min(unknown)}, which is not a component. Remove it."
                )


def origin_of(result: Analysis | Refusal) -> Essay | Refusal:
    """The part of a result that has its `source` and `author`."""
    return result if isinstance(result, Refusal) else result.essay

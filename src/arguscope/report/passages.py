"""An essay's passages as a reader is shown them: numbered, placed, and with their verdicts."""

from bisect import bisect_left
from dataclasses import dataclass

from arguscope.document import Analysis, Argument, Component, Essay, Verdict
from arguscope.feedback.passages import reason_for
from arguscope.report.teachers_word import UNMARKED, TeachersWord

_ESTIMATES: dict[Verdict, str] = {
    "sufficient": "Looks well supported",
    "insufficient": "May need more support",
    "unsure": "The model is unsure",
}
_TEACHERS: dict[Verdict, str] = {
    "sufficient": "Well supported",
    "insufficient": "Needs more support",
    "unsure": "No verdict",
}


@dataclass(frozen=True, slots=True)
class Passage:
    """An argument as it is shown. `index` is its place in the analysis, `number` in the text.

    `headline` words the verdict, and `why` gives its reason. Either may be None.
    """

    index: int
    number: int
    argument: Argument
    place: str
    components: tuple[Component, ...]
    headline: str | None
    why: str | None
    by_teacher: bool
    comments: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"Passage {self.number}"

    def holds(self, offset: int) -> bool:
        return self.argument.start <= offset < self.argument.end


def passages_of(analysis: Analysis, teacher: TeachersWord = UNMARKED) -> list[Passage]:
    """The passages in order. A component or comment belongs to the first in which it starts."""
    other = analysis.other_side()
    starts = [component.start for component in analysis.components]
    passages, reached = [], 0
    in_order = sorted(enumerate(analysis.arguments), key=lambda pair: pair[1].start)
    for number, (index, argument) in enumerate(in_order, 1):
        own = range(max(reached, argument.start), argument.end)
        reached = max(reached, argument.end)
        components = analysis.components[
            bisect_left(starts, own.start) : bisect_left(starts, own.stop)
        ]
        by_teacher = argument.start in teacher.passages
        opposed = bool(components) and all(c.id in other for c in components)
        passages.append(
            Passage(
                index,
                number,
                argument,
                _place_of(analysis.essay, argument),
                components,
                _headline(analysis, argument.verdict, by_teacher, opposed),
                reason_for(analysis, argument),
                by_teacher,
                tuple(c.text for c in teacher.comments if c.end and c.start in own),
            )
        )
    return passages


def own_passages(analysis: Analysis) -> list[Argument]:
    """All but those that only give the other side, which the writer does not have to prove."""
    other = analysis.other_side()
    members = ((a, {*a.claims, *a.premises}) for a in analysis.arguments)
    return [a for a, names in members if a.verdict or not names or not names <= other]


def _headline(
    analysis: Analysis, verdict: Verdict | None, by_teacher: bool, opposed: bool
) -> str | None:
    """A model's verdict reads as an estimate, a teacher's as a fact, a corpus's as a label."""
    if verdict is None:
        return "The other side’s view" if opposed else None
    if by_teacher:
        return _TEACHERS[verdict]
    return _ESTIMATES[verdict] if analysis.model else f"Labelled {verdict}"


def _place_of(essay: Essay, argument: Argument) -> str:
    first = argument.paragraph + 1
    last = bisect_left(essay.paragraphs, argument.end, key=lambda paragraph: paragraph.start)
    return f"paragraphs {first}–{last}" if last > first else f"paragraph {first}"

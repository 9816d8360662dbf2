"""What a teacher has said about an essay. A mark points at words, so it outlasts the model."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from arguscope.document import Analysis, FaultKind
from arguscope.document.essay import Located
from arguscope.errors import InputError

MarkKind = Literal["thesis", "side", "verdict", "fault", "dismissal", "comment"]

FAULT_KINDS: tuple[FaultKind, ...] = get_args(FaultKind)
# Feedback of these kinds is about the essay, wherever it points.
ABOUT_THE_ESSAY = ("off_question", "no_thesis", "no_opposing_view")
MAX_COMMENT_CHARACTERS = 10_000

_VALUES: dict[MarkKind, tuple[str, ...]] = {
    "thesis": ("here", "none"),
    "side": ("own", "other"),
    "verdict": ("sufficient", "insufficient"),
    "fault": FAULT_KINDS,
    "dismissal": (*ABOUT_THE_ESSAY, *FAULT_KINDS, "unanswered_objection", "strength"),
}


@dataclass(frozen=True, slots=True)
class Mark(Located):
    """One correction or comment. With no words from `start` to `end`, it is on the whole essay.

    A dismissal's `value` is the kind of feedback that the teacher rejects, and a comment's is its
    text. `_VALUES` has the others.
    """

    kind: MarkKind
    start: int
    end: int
    value: str

    def touches(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


Marks = tuple[Mark, ...]


def of_kind(marks: Iterable[Mark], kind: MarkKind) -> list[Mark]:
    return sorted((mark for mark in marks if mark.kind == kind), key=lambda mark: mark.start)


def with_mark(analysis: Analysis, marks: Marks, mark: Mark) -> Marks:
    """The marks once this one is made. To make it twice is to make it once.

    `analysis` is the model's. A fault is given with its passage's offsets, and makes that weak.
    """
    mark = _checked(analysis, mark)
    kept = without_mark(marks, mark)
    if mark.kind != "fault":
        return (*kept, mark)
    verdict = replace(mark, kind="verdict", value="insufficient")
    # The model's sentences still show a fault that the teacher confirms.
    for fault in (fault for argument in analysis.arguments for fault in argument.faults):
        if fault.kind == mark.value and mark.start <= fault.start and fault.end <= mark.end:
            mark = replace(mark, start=fault.start, end=fault.end)
    return (*without_mark(kept, verdict), verdict, mark)


def without_mark(marks: Marks, mark: Mark) -> Marks:
    """The marks without those that this one would replace."""
    return tuple(old for old in marks if not _replaces(mark, old))


def _replaces(new: Mark, old: Mark) -> bool:
    overlaps = old.touches(new.start, new.end)
    match new.kind:
        case "thesis":
            return old.kind == "thesis"
        case "comment":
            return (old.kind, old.start, old.end) == (new.kind, new.start, new.end)
        case "dismissal":
            same = (old.kind, old.value) == (new.kind, new.value)
            return same and (overlaps or new.value in ABOUT_THE_ESSAY)
        case "verdict":
            is_of_a_fault = old.kind == "dismissal" and old.value in FAULT_KINDS
            return overlaps and (old.kind in ("verdict", "fault") or is_of_a_fault)
    return old.kind == new.kind and overlaps


def _checked(analysis: Analysis, mark: Mark) -> Mark:
    if mark.kind == "comment":
        if len(mark.value) > MAX_COMMENT_CHARACTERS:
            raise InputError(
                f"The comment has more than {MAX_COMMENT_CHARACTERS:,} characters. Shorten it."
            )
        on_the_essay = mark.start == mark.end
    elif mark.value not in _VALUES[mark.kind]:
        raise InputError(f"A {mark.kind} cannot be {mark.value!r}. Reload the page.")
    else:
        on_the_essay = mark.value in ("none", *ABOUT_THE_ESSAY)
    if on_the_essay:
        return replace(mark, start=0, end=0)
    essay = analysis.essay
    if not mark.start < mark.end <= len(essay.text) or essay.paragraph_at(mark.start) is None:
        raise InputError("These words are not in the essay. Reload the page.")
    return mark

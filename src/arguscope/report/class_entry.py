"""One essay of a class, with its teacher's word on it and the draft before it."""

from dataclasses import dataclass

from arguscope.document import Analysis, Refusal
from arguscope.report.teachers_word import UNMARKED, TeachersWord


@dataclass(frozen=True, slots=True)
class Entry:
    """One draft in a class, with the teacher's corrections. `before` is the draft before it.

    `draft` counts from 1, and `attachments` names the other files that came with it.
    """

    result: Analysis | Refusal
    teacher: TeachersWord = UNMARKED
    draft: int = 1
    before: "Entry | None" = None
    is_latest: bool = True
    attachments: tuple[str, ...] = ()


def as_entry(given: Entry | Analysis | Refusal) -> Entry:
    """A result that no teacher has marked is the draft that its class set says it is."""
    if isinstance(given, Entry):
        return given
    if isinstance(given, Refusal) or (hand_in := given.essay.hand_in) is None:
        return Entry(given)
    return Entry(
        given, draft=hand_in.draft, is_latest=hand_in.latest, attachments=hand_in.attachments
    )

"""A saved class as the reports show it, and its corrections as training records."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from arguscope.classroom.corrections import corrected, given_sides, labels_of
from arguscope.classroom.marks import ABOUT_THE_ESSAY, Marks, of_kind
from arguscope.classroom.roster import MAX_CACHED_ESSAYS, Draft, File, Pupil, SavedClass
from arguscope.document import Analysis, Refusal
from arguscope.formats.record import record_line
from arguscope.report.class_entry import Entry
from arguscope.report.teachers_word import Comment, TeachersWord


def entry_for(pupil: Pupil, draft: Draft | None = None) -> Entry:
    """A draft, by default the latest, with the one before it."""
    draft = draft or pupil.drafts[-1]
    earlier = [d for d in pupil.drafts[: draft.number - 1][-1:] if not d.essay.is_waiting]
    before = [replace(entry_of(d.essay, pupil.name), draft=d.number) for d in earlier]
    entry = entry_of(draft.essay, pupil.name)
    return replace(
        entry,
        draft=draft.number,
        before=next(iter(before), None),
        is_latest=draft.number == len(pupil.drafts),
        attachments=tuple(file.source.name for file in draft.attachments),
    )


@lru_cache(MAX_CACHED_ESSAYS)
def entry_of(file: File, name: str) -> Entry:
    """The one place where marks meet an analysis, so that no table contradicts a report."""
    result = file.result
    if isinstance(result, Refusal):
        return Entry(replace(result, author=name))
    if file.failure:
        return Entry(Refusal(result.essay.source, file.failure, name))
    analysis = corrected(result, file.marks)
    named = replace(analysis, essay=replace(analysis.essay, author=name))
    return Entry(named, _teachers_word(analysis, file.marks))


def corrections_jsonl(saved: SavedClass) -> Iterator[bytes]:
    """A record for each corrected essay, earlier drafts included."""
    for file in saved.essays:
        if isinstance(file.result, Analysis) and (labels := labels_of(file.result, file.marks)):
            yield record_line(labels)


def _teachers_word(analysis: Analysis, marks: Marks) -> TeachersWord:
    return TeachersWord(
        tuple(Comment(mark.value, mark.start, mark.end) for mark in of_kind(marks, "comment")),
        frozenset(mark.start for mark in of_kind(marks, "verdict")),
        frozenset(given_sides(analysis, marks)),
        bool(of_kind(marks, "thesis")),
        frozenset(mark.value for mark in of_kind(marks, "dismissal")) & {*ABOUT_THE_ESSAY},
    )

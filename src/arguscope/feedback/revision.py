"""What a revision did to the feedback. Passages are followed by their words, not their place."""

from dataclasses import dataclass
from typing import Literal

from arguscope.document import Analysis, Argument, Feedback, Span
from arguscope.feedback.alignment import Alignment
from arguscope.feedback.kinds import STRENGTH
from arguscope.feedback.passages import passage_of
from arguscope.objections import unanswered_runs

# `dropped` is no longer asked, although nothing shows that the writer mended it.
Outcome = Literal["mended", "open", "removed", "dropped"]

# Of the shorter of two drafts, or of two passages.
MIN_SHARED = 0.25

_ABOUT_THE_ESSAY = ("off_question", "no_thesis", "no_opposing_view")
_UNCHANGED = "You did not change these words: the model just reads them differently now."


@dataclass(frozen=True, slots=True)
class Change:
    """What became of `item`, a fault of the earlier draft, and a sentence that says so.

    `place` is where its words are in the later draft, and `now` the item that carries it on.
    """

    item: Feedback
    outcome: Outcome
    reason: str
    place: Span | None = None
    now: Feedback | None = None


@dataclass(frozen=True, slots=True)
class Revision:
    """A change for every fault of the earlier draft, and the later draft's `new` faults."""

    changes: tuple[Change, ...]
    new: tuple[Feedback, ...]
    alignment: Alignment

    def having(self, outcome: Outcome) -> list[Change]:
        return [change for change in self.changes if change.outcome == outcome]


def compare(before: Analysis, after: Analysis) -> Revision | None:
    """The revision, or None if these are two essays: starting another mends nothing."""
    alignment = Alignment(before.essay.text, after.essay.text)
    if alignment.shared(_whole(before), _whole(after)) < MIN_SHARED:
        return None
    drafts = _Drafts(before, after, alignment)
    earlier, waiting = _faults(before), _faults(after)
    carried: dict[int, Feedback] = {}
    # A fault continues as one of its own kind if it can, and else as another in its passage.
    for same_kind in (True, False):
        for at, item in enumerate(earlier):
            fits = [n for n in drafts.continuations(item) if (n.kind == item.kind) == same_kind]
            if at not in carried and (now := next((n for n in fits if n in waiting), None)):
                carried[at] = now
                waiting.remove(now)
    changes = (
        _still_open(item, carried[at]) if at in carried else drafts.closed(item)
        for at, item in enumerate(earlier)
    )
    return Revision(tuple(changes), tuple(waiting), alignment)


@dataclass(frozen=True, slots=True)
class _Drafts:
    before: Analysis
    after: Analysis
    alignment: Alignment

    def continuations(self, item: Feedback) -> list[Feedback]:
        """The later items that may be this one again."""
        later = _faults(self.after)
        if item.kind in _ABOUT_THE_ESSAY:
            return [now for now in later if now.kind == item.kind]
        if item.kind == "unanswered_objection":
            return [n for n in later if n.kind == item.kind and self._same(_span(item), _span(n))]
        successors = self._successors(item)
        return [now for now in later if passage_of(self.after, now) in successors]

    def closed(self, item: Feedback) -> Change:
        """Why an item is no longer asked."""
        if item.kind == "no_thesis":
            thesis = self.after.thesis
            return self._added(item, [thesis.span] if thesis else [], "You say where you stand.")
        if item.kind == "no_opposing_view":
            other = self.after.other_side()
            spans = [c.span for c in self.after.components if c.id in other]
            return self._added(item, spans, "You bring in the other side.")
        if item.kind == "off_question":
            return self._back_on_question(item)
        if item.kind == "unanswered_objection":
            return self._objection(item)
        return self._passage(item)

    def _added(self, item: Feedback, found: list[Span], praise: str) -> Change:
        if not found:
            return Change(item, "dropped", "It does not apply to this draft.")
        for span in found:
            if self.alignment.changed([], [span]):
                return Change(item, "mended", praise, span)
        return Change(item, "dropped", _UNCHANGED, found[0])

    def _back_on_question(self, item: Feedback) -> Change:
        if self.before.essay.prompt != self.after.essay.prompt:
            return Change(item, "dropped", "The assignment has changed.")
        thesis = self.after.thesis
        return self._added(item, [thesis.span] if thesis else [], "You answer the question.")

    def _objection(self, item: Feedback) -> Change:
        after, other = self.after, self.after.other_side()
        same = [c for c in after.components if c.id in other and self._same(_span(item), c.span)]
        if not same or after.thesis is None:
            if place := self.alignment.follow(_span(item)):
                return Change(item, "dropped", "It is no longer read as an objection.", place)
            return Change(item, "removed", "The objection is no longer in your essay.")
        # It has joined another objection's question, or a teacher has dismissed its own.
        if any(c in run for run in unanswered_runs(after) for c in same):
            return Change(item, "dropped", "No answer to it was found, so check it.", same[0].span)
        replies = [
            after.component(link.source)
            for link in after.relations
            if link.target in {c.id for c in same} and link.source not in other
        ]
        following = [c for c in after.components if c.id not in other and c.start > same[0].start]
        if self.alignment.changed([], [reply.span for reply in replies or following[:1]]):
            return Change(item, "mended", "You answer the objection.", same[0].span)
        return Change(item, "dropped", "No new answer was found, so check it.", same[0].span)

    def _passage(self, item: Feedback) -> Change:
        old, successors = self._old_passage(item), self._successors(item)
        if not successors:
            if place := self.alignment.follow(old):
                return Change(item, "dropped", "These words have no verdict now.", place)
            return Change(item, "removed", "You took this passage out, or wrote another instead.")
        verdicts, place = {argument.verdict for argument in successors}, successors[0].span
        if "insufficient" in verdicts:
            reason = "This passage still has another question to answer."
        elif not self.alignment.changed([old], [argument.span for argument in successors]):
            reason = _UNCHANGED
        elif verdicts != {"sufficient"}:
            reason = "You changed this passage, and the model cannot tell if that is enough."
        else:
            return Change(item, "mended", "You changed this passage, and it now holds up.", place)
        return Change(item, "dropped", reason, place)

    def _old_passage(self, item: Feedback) -> Span:
        argument = passage_of(self.before, item)
        return argument.span if argument else _span(item)

    def _successors(self, item: Feedback) -> list[Argument]:
        """The later passages that keep much of the item's passage, or its claim."""
        argument = passage_of(self.before, item)
        claims = [self.before.component(name).span for name in argument.claims] if argument else []
        old = self._old_passage(item)
        return [
            later
            for later in self.after.arguments
            if self._same(old, later.span)
            or any(self.alignment.shared(claim, later.span) > 0.5 for claim in claims)
        ]

    def _same(self, old: Span, new: Span) -> bool:
        return self.alignment.shared(old, new) >= MIN_SHARED


def _still_open(item: Feedback, now: Feedback) -> Change:
    reason = "" if now.kind == item.kind else "The passage now raises a different question."
    return Change(item, "open", reason, _span(now), now)


def _faults(analysis: Analysis) -> list[Feedback]:
    return [i for i in analysis.feedback if i.kind != STRENGTH and i.start < i.end]


def _span(item: Feedback) -> Span:
    return Span(item.start, item.end)


def _whole(analysis: Analysis) -> Span:
    return Span(0, max(1, len(analysis.essay.text)))

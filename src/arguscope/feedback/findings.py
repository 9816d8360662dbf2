"""What a rule finds, before it is ranked."""

import re
from dataclasses import dataclass

from arguscope.document import Component, Feedback, Relation, Span

LONGEST_QUOTE = 110


@dataclass(frozen=True, slots=True)
class Finding:
    """`confidence` is from 0 to 1. It orders and filters findings; it is not calibrated."""

    kind: str
    confidence: float
    span: Span
    message: str

    @property
    def feedback(self) -> Feedback:
        return Feedback(self.kind, self.message, self.span.start, self.span.end)


def sureness(part: Component | Relation) -> float:
    """An annotation that no model made counts as sure."""
    return 1.0 if part.confidence is None else part.confidence


def quoted(words: str) -> str:
    """The writer's words in quotation marks, shortened at a word boundary."""
    words = words.strip()
    if len(words) <= LONGEST_QUOTE:
        return f"“{words.rstrip('.,;:') or words}”"
    whole_words = re.match(r"(.*\S)\s", words[: LONGEST_QUOTE + 1], re.DOTALL)
    kept = whole_words[1] if whole_words else words[:LONGEST_QUOTE]
    return f"“{kept.rstrip('.,;:')}…”"

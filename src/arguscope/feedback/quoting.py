"""The writer's own words, as feedback quotes them."""

import re

from arguscope.document import Essay, Span
from arguscope.text import sentences_in

MAX_QUOTE = 160
# A shorter opening, such as “First.”, does not show which passage is meant.
MIN_QUOTE = 20


def quoted(words: str) -> str:
    """The words in quotation marks, shortened at a word boundary."""
    words = " ".join(words.split())
    if len(words) <= MAX_QUOTE:
        return f"“{words.rstrip('.,;:') or words}”"
    whole_words = re.match(r"(.*\S)\s", words[: MAX_QUOTE + 1])
    kept = whole_words[1] if whole_words else words[:MAX_QUOTE]
    return f"“{kept.rstrip('.,;:')}…”"


def quote_of(essay: Essay, span: Span) -> str:
    """As many whole sentences from the start of `span` as fit in a quotation, and one at least."""
    first, *others = sentences_in(essay.text, span) or [span]
    fitting = (other.end for other in others if other.end - first.start <= MAX_QUOTE)
    end = max(fitting, default=first.end)
    return quoted(essay.text[first.start : span.end if end - first.start < MIN_QUOTE else end])

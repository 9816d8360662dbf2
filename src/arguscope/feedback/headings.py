"""The short name of each kind of feedback. A heading is an estimate, and reads like one."""

_HEADINGS = {
    "no_thesis": "No thesis found",
    "unsupported_claim": "A claim that may need a reason",
    "no_claim": "No claim found in a paragraph",
    "insufficient": "Reasons that may not be enough",
    "no_opposing_view": "No opposing view found",
    "unanswered_objection": "An objection that may need an answer",
    "strength": "What works",
}


def heading_of(kind: str) -> str:
    """A record from a newer version may hold a kind that this one does not know."""
    return _HEADINGS.get(kind) or kind.replace("_", " ").capitalize()

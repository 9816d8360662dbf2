"""How much each kind of fault matters, and how far the model is trusted with it."""

from typing import NamedTuple


class KindSettings(NamedTuple):
    weight: float
    least_confidence: float
    may_lead: bool


# A kind whose precision on the development essays is under 70% gets a higher least confidence,
# or may not lead: it is then never among the first three.
SETTINGS = {
    "no_thesis": KindSettings(weight=1.0, least_confidence=0.5, may_lead=True),
    "insufficient": KindSettings(weight=0.9, least_confidence=0.7, may_lead=True),
    "unsupported_claim": KindSettings(weight=0.8, least_confidence=0.95, may_lead=True),
    "unanswered_objection": KindSettings(weight=0.7, least_confidence=0.5, may_lead=False),
    "no_claim": KindSettings(weight=0.6, least_confidence=0.5, may_lead=True),
    "no_opposing_view": KindSettings(weight=0.5, least_confidence=0.3, may_lead=True),
}

"""Frozen value types. Gold and predicted annotations are both an `Analysis`."""

from arguscope.document.analysis import Analysis, ModelInfo, Refusal
from arguscope.document.annotations import (
    Argument,
    Component,
    ComponentType,
    Feedback,
    Relation,
    RelationType,
    Stance,
    Verdict,
)
from arguscope.document.essay import Essay, LeftOut, Span

__all__ = [
    "Analysis",
    "Argument",
    "Component",
    "ComponentType",
    "Essay",
    "Feedback",
    "LeftOut",
    "ModelInfo",
    "Refusal",
    "Relation",
    "RelationType",
    "Span",
    "Stance",
    "Verdict",
]

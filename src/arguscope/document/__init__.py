"""Frozen value types. Gold and predicted annotations are both an `Analysis`."""

from arguscope.document.analysis import Analysis, ModelInfo, Refusal, origin_of
from arguscope.document.annotations import (
    FAULT_FAMILIES,
    Argument,
    Component,
    ComponentType,
    Fault,
    FaultKind,
    Feedback,
    Relation,
    RelationType,
    Stance,
    Strength,
    StrengthKind,
    Verdict,
)
from arguscope.document.essay import Essay, HandIn, LeftOut, Span
from arguscope.document.source import Source

__all__ = [
    "FAULT_FAMILIES",
    "Analysis",
    "Argument",
    "Component",
    "ComponentType",
    "Essay",
    "Fault",
    "FaultKind",
    "Feedback",
    "HandIn",
    "LeftOut",
    "ModelInfo",
    "Refusal",
    "Relation",
    "RelationType",
    "Source",
    "Span",
    "Stance",
    "Strength",
    "StrengthKind",
    "Verdict",
    "origin_of",
]

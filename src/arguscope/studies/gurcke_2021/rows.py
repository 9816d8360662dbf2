"""The classifiers that the tables compare: each is a system, an input and a set of folds."""

from dataclasses import dataclass
from typing import Literal

System = Literal["majority", "length", "cnn", "encoder", "check"]


@dataclass(frozen=True)
class Row:
    name: str  # The start of its units' names.
    system: System
    folds: Literal["full", "sub", "grouped"]
    view: str
    rank: int


# The ranks leave 3 for the conclusions that some of the indirect rows need.
ROWS = (
    Row("baselines/full/majority", "majority", "full", "text", 0),
    Row("baselines/full/length", "length", "full", "text", 0),
    Row("baselines/sub/majority", "majority", "sub", "text", 0),
    Row("baselines/sub/length", "length", "sub", "text", 0),
    Row("baselines/cp/majority", "majority", "sub", "C+P", 0),
    Row("baselines/cp/length", "length", "sub", "C+P", 0),
    Row("cnn/full", "cnn", "full", "text", 0),
    Row("cnn/sub", "cnn", "sub", "text", 1),
    Row("cnn/cp", "cnn", "sub", "C+P", 1),
    Row("direct/full", "encoder", "full", "text", 0),
    Row("direct/grouped", "encoder", "grouped", "text", 1),
    Row("direct/cp", "encoder", "sub", "C+P", 1),
    Row("direct/sub", "encoder", "sub", "text", 2),
    Row("direct/cp-sep", "encoder", "sub", "C [SEP] P", 2),
    Row("indirect/p", "encoder", "sub", "P", 2),
    Row("indirect/c", "encoder", "sub", "C", 2),
    Row("indirect/gc", "encoder", "sub", "GC", 4),
    Row("indirect/c+gc", "encoder", "sub", "C+GC", 4),
    Row("indirect/gc+p", "encoder", "sub", "GC+P", 4),
    Row("indirect/c+gc+p", "encoder", "sub", "C+GC+P", 4),
    Row("check/full", "check", "full", "text", 6),
)
HEADLINE = "direct/full"

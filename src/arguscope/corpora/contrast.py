"""Paragraphs that argue one claim well and badly. They are for checking, never for training."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arguscope.corpora.tables import read_json_lines


@dataclass(frozen=True, slots=True)
class ContrastParagraph:
    """A labelled paragraph. Its `kind` argues by evidence, reasoning or anecdote, or emptily."""

    topic: str
    kind: str
    sufficient: bool
    text: str


def read_contrast(path: Path) -> list[ContrastParagraph]:
    """The paragraphs of `paragraphs.jsonl`."""
    return read_json_lines(path, _paragraph, "topic, kind, text and sufficient (true or false)")


def _paragraph(row: Any) -> ContrastParagraph:
    words = all(isinstance(row[field], str) for field in ("topic", "kind", "text"))
    if not (words and row["text"].strip() and isinstance(row["sufficient"], bool)):
        raise ValueError(row)
    return ContrastParagraph(row["topic"], row["kind"], row["sufficient"], row["text"])

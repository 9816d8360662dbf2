"""The output formats, and which one a command line asks for."""

from dataclasses import dataclass
from pathlib import Path

from arguscope.errors import OutputError


@dataclass(frozen=True, slots=True)
class Format:
    """`suffixes` are those of its files; `joins` says whether one file holds many essays."""

    suffixes: tuple[str, ...]
    joins: bool = False


FORMATS = {
    "text": Format((".txt",), joins=True),
    "json": Format((".json",), joins=True),
    "jsonl": Format((".jsonl",), joins=True),
    "html": Format((".html",)),
    "csv": Format((".csv",), joins=True),
    "svg": Format((".svg",)),
    "brat": Format((".txt", ".ann")),
    "conll": Format((".conll",), joins=True),
    "conll-abs": Format((".abs",), joins=True),
    "aif": Format((".json",)),
    "xaif": Format((".json",)),
    "argdown": Format((".argdown",)),
    "unified-xml": Format((".xml",)),
    "unified-json": Format((".json",)),
}

# The first that matches wins, so the longer endings come first.
_BY_ENDING = {
    ".aif.json": "aif",
    ".xaif.json": "xaif",
    ".unified.json": "unified-json",
    ".txt": "text",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".html": "html",
    ".htm": "html",
    ".csv": "csv",
    ".svg": "svg",
    ".ann": "brat",
    ".conll": "conll",
    ".dat": "conll",
    ".abs": "conll-abs",
    ".aif": "aif",
    ".xaif": "xaif",
    ".argdown": "argdown",
    ".ad": "argdown",
    ".xml": "unified-xml",
}


def format_named_by(out: Path) -> str | None:
    name = out.name.lower()
    return next((format for ending, format in _BY_ENDING.items() if name.endswith(ending)), None)


def resolve_format(format: str | None, out: Path | None) -> str:
    """The format that was named, else that of `out`'s extension, else text."""
    known = ", ".join(FORMATS)
    if format is not None:
        if format.lower() not in FORMATS:
            raise OutputError(f"There is no format {format!r}. Use one of: {known}.")
        return format.lower()
    if out is None or not out.suffix:
        return "text"
    if named := format_named_by(out):
        return named
    remedy = {
        ".pdf": "Write a .html report and print it from a browser.",
        ".xlsx": "Write a .csv table, which Excel opens.",
    }.get(out.suffix.lower(), f"Give --format with one of: {known}.")
    raise OutputError(f"No format has the extension {out.suffix}. {remedy}")

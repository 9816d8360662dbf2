"""Every format, one row each: its name, suffixes, reader and writer, and what it cannot hold.

A new export is a file with a function from an `Analysis` to text, and a row here.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal

from arguscope.document import Analysis, Refusal
from arguscope.errors import OutputError
from arguscope.formats import (
    aif,
    argdown,
    brat,
    cdcp,
    conll,
    microtexts,
    persuade,
    record,
    reports,
    unified,
    xaif,
)
from arguscope.formats.graph import Warn
from arguscope.formats.json_values import json_bytes
from arguscope.formats.label_map import LabelMap
from arguscope.formats.losses import Feature
from arguscope.formats.reports import Results
from arguscope.formats.texts import text_beside

# The content of one file, piece by piece. The flag says that the run is a batch.
Writer = Callable[[Results, bool], Iterator[bytes]]


@dataclass(frozen=True, slots=True)
class Reader:
    """A format's reader. `mark` is the JSON key or the XML root by which it is recognised.

    `read` gets a parsed document, its file if it has one, its source, a `Warn` and the label map.
    """

    syntax: Literal["json", "xml", "conll", "brat"]
    read: Callable[[Any, Path | None, str, Warn, LabelMap], Analysis | Refusal]
    mark: str | None = None


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    suffixes: tuple[str, ...]  # Files in a folder are written with the first.
    writer: Writer | None = None
    reader: Reader | None = None
    _: KW_ONLY
    lacks: tuple[Feature, ...] = ()
    refusals: Literal["always", "in a batch", "never"] = "never"  # When they are written.
    joins: bool = False  # One file holds many essays.
    table: bool = False  # It is never split into a file for each essay.
    companions: Mapping[str, Writer] = field(default_factory=dict)  # Further files, by suffix.
    shared_files: Mapping[str, str] = field(default_factory=dict)  # One of each in a folder.
    # A batch's folder, where that is more than a file for each essay.
    class_files: Callable[[Results], Iterator[tuple[str, bytes]]] | None = None

    @property
    def holds_conclusions(self) -> bool:
        return not {"conclusions", "annotations"} & set(self.lacks)

    def holds_refusals(self, many: bool) -> bool:
        return self.refusals == "always" or (many and self.refusals == "in a batch")


def each(document: Callable[[Analysis], str | dict[str, Any]]) -> Writer:
    """The writer that makes a text or a JSON object of each analysis."""

    def write(results: Results, many: bool) -> Iterator[bytes]:
        for result in results:
            if isinstance(result, Refusal):
                continue
            if isinstance(content := document(result), str):
                yield content.encode(errors="replace")  # One "?" a lone surrogate: offsets hold.
            else:
                yield json_bytes(content, indent=2) + b"\n"

    return write


def _alone(read: Callable[[Any, str, Warn], Analysis]) -> Callable[..., Analysis]:
    return lambda value, path, source, warn, labels: read(value, source, warn)


def _with_text(read: Callable[[Any, str | None, str, Warn], Analysis]) -> Callable[..., Analysis]:
    return lambda value, path, source, warn, labels: read(value, text_beside(path), source, warn)


_EXPORT: tuple[Feature, ...] = ("feedback", "prompt", "left_out", "author", "model")
_GRAPH: tuple[Feature, ...] = (*_EXPORT, "loose_stances", "verdicts", "conclusions")
_MAP: tuple[Feature, ...] = (*_GRAPH, "other_words", "offsets", "confidences")
_CONLL: tuple[Feature, ...] = (
    *_EXPORT,
    *("spacing", "source", "extra_links", "confidences", "verdicts", "conclusions"),
)
_RECORD = Reader("json", lambda value, *_: record.from_record(value), "schema")

_ROWS = (
    Format(
        "text", (".txt",), reports.write_text, lacks=("offsets",), refusals="in a batch", joins=True
    ),
    Format("json", (".json",), record.write_json, _RECORD, refusals="always", joins=True),
    Format(
        "jsonl",
        (".jsonl", ".ndjson"),
        record.write_jsonl,
        _RECORD,
        refusals="always",
        joins=True,
        table=True,
    ),
    Format(
        "html",
        (".html", ".htm"),
        each(reports.to_html),
        lacks=("offsets",),
        refusals="in a batch",
        class_files=reports.html_class_files,
    ),
    Format(
        "csv",
        (".csv",),
        reports.write_csv,
        lacks=("annotations",),
        refusals="always",
        joins=True,
        table=True,
    ),
    Format("svg", (".svg",), each(reports.to_svg), lacks=_MAP),
    Format(
        "brat",
        (".ann",),
        each(brat.to_ann),
        Reader("brat", lambda file, path, source, *rest: brat.read_brat(file, *rest)),
        lacks=(*_EXPORT, "layout", "bare_verdicts"),
        companions={".txt": each(lambda analysis: analysis.essay.text)},
        shared_files={"annotation.conf": brat.ANNOTATION_CONF},
    ),
    Format(
        "conll",
        (".conll", ".dat", ".abs"),
        each(conll.to_conll),
        Reader("conll", lambda rows, path, *rest: conll.from_conll(rows, *rest)),
        lacks=_CONLL,
        joins=True,
    ),
    Format(
        "conll-abs",
        (".abs",),
        each(partial(conll.to_conll, absolute=True)),
        lacks=_CONLL,
        joins=True,
    ),
    Format(
        "aif",
        (".json", ".aif.json", ".aif"),
        each(aif.to_aif),
        Reader("json", _with_text(aif.from_aif), "nodes"),
        lacks=_MAP,
    ),
    Format(
        "xaif",
        (".json", ".xaif.json", ".xaif"),
        each(xaif.to_xaif),
        Reader("json", _alone(xaif.from_xaif), "AIF"),
        lacks=(*_GRAPH, "layout", "confidences"),
    ),
    Format("argdown", (".argdown", ".ad"), each(argdown.to_argdown), lacks=_MAP),
    Format(
        "unified-xml",
        (".xml",),
        each(unified.to_unified_xml),
        Reader("xml", _alone(unified.from_unified_xml), "Annotation"),
        lacks=(*_GRAPH, "layout", "control_characters"),
    ),
    Format(
        "unified-json",
        (".json", ".unified.json"),
        each(unified.to_unified_json),
        Reader("json", _alone(unified.from_unified_json), "propositions"),
        lacks=(*_GRAPH, "layout"),
    ),
    Format(
        "microtexts",
        (".xml",),
        reader=Reader("xml", _with_text(microtexts.from_microtext), "arggraph"),
    ),
    Format(
        "cdcp",
        (".json",),
        reader=Reader(
            "json",
            lambda value, path, *rest: cdcp.from_cdcp(value, text_beside(path), *rest),
            "prop_labels",
        ),
    ),
    Format(
        "persuade",
        (".jsonl",),
        reader=Reader(
            "json", lambda value, path, *rest: persuade.from_persuade(value, *rest), "elements"
        ),
    ),
)

FORMATS = {row.name: row for row in _ROWS}
WRITERS = {row.name: row.writer for row in _ROWS if row.writer}
READERS = {row.name: row.reader for row in _ROWS if row.reader}


def format_named_by(out: Path) -> str | None:
    """The longest suffix wins, then a format's own over one that it only reads, then the order."""
    matches = [
        (-len(suffix), rank, place, name)
        for place, name in enumerate(WRITERS)
        for rank, suffix in enumerate(FORMATS[name].suffixes)
        if out.name.lower().endswith(suffix)
    ]
    return min(matches)[-1] if matches else None


def resolve_format(format: str | None, out: Path | None) -> str:
    """The format that was named, else that of `out`'s extension, else text."""
    known = ", ".join(WRITERS)
    if format is not None:
        if format.lower() not in WRITERS:
            raise OutputError(f"There is no format {format!r}. Use one of: {known}.")
        return format.lower()
    if out is None or not out.suffix:
        return "text"
    if named := format_named_by(out):
        return named
    cause = f"No format has the extension {out.suffix}."
    if out.suffix.lower() == ".pdf":
        raise OutputError(f"{cause} Write a .html report and print it from a browser.")
    if out.suffix.lower() == ".xlsx":
        raise OutputError(f"{cause} Write a .csv table, which Excel opens.")
    raise OutputError(f"{cause} Choose one of: {known}.", "format")

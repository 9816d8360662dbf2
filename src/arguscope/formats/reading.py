"""Any annotation file, recognised by its content, as a stream of documents."""

import codecs
import io
import json
import os
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from arguscope.document import Analysis, Refusal
from arguscope.errors import AnnotationError, InputError
from arguscope.files.inputs import STANDARD_INPUT
from arguscope.formats.conll import Row, conll_documents, looks_like_conll
from arguscope.formats.graph import Warn
from arguscope.formats.json_values import NOT_JSON, parse_json
from arguscope.formats.label_map import NO_MAP, LabelMap, UnknownLabelsError
from arguscope.formats.layout import with_arguments
from arguscope.formats.registry import FORMATS, READERS, Reader
from arguscope.formats.xml_values import parse_xml
from arguscope.text import encodable

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_JSON_START = re.compile(r'\{|\[\s*(?:[{\]"0-9]|$)')
_BRAT_LINE = re.compile(r"[TRAEMN#][0-9]+\t")
_HEAD = 4096
# No decoder gives a lone surrogate, so this one marks a bad byte, and only its document is lost.
_BAD_BYTE = "\udfff"
codecs.register_error("arguscope.mark", lambda error: (_BAD_BYTE, getattr(error, "end", 0)))
_NOT_UTF8 = "It has a byte that is not UTF-8. Mend it, or save the file as UTF-8."
_EMPTY = "The file is empty. Give a file that holds annotations."
_UNKNOWN_JSON = (
    "This JSON is not a record, AIF, xAIF, the Unified Corpus Format, CDCP or PERSUADE. "
    "For a table of essays, use analyze."
)
_UNKNOWN = (
    f"This is not an annotation file that convert reads ({', '.join(READERS)}). "
    "For an essay, use analyze; svg, Argdown and reports are written only."
)


@dataclass(frozen=True, slots=True)
class ReadResult:
    """A document, and what reading it changed. `failed` tells a fault from a saved refusal.

    `proposal` is the label map to write, where unknown labels are the fault.
    """

    result: Analysis | Refusal
    warnings: tuple[str, ...] = ()
    failed: bool = False
    is_brat: bool = False
    proposal: dict[str, str] | None = None


def read_annotations(
    path: Path, format: str | None = None, labels: LabelMap = NO_MAP
) -> Iterator[ReadResult]:
    """The documents in a file. One that is damaged is refused, and the rest are still read."""
    file = None if path == STANDARD_INPUT else path
    source = os.fsencode(file).decode(errors="replace") if file else "standard input"
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(file.open("rb")) if file else sys.stdin.buffer
            yield from _Input(file, source, format, labels).results(stream)
    except OSError as error:
        yield _failure(source, f"The file cannot be read: {error.strerror}. Check the path.")
    except InputError as error:
        yield _failure(source, str(error))


def _failure(source: str, error: str) -> ReadResult:
    return ReadResult(Refusal(source, error), failed=True)


def _attempt(source: str, read: Callable[[Warn], Analysis | Refusal]) -> ReadResult:
    warnings: list[str] = []
    try:
        return ReadResult(read(warnings.append), tuple(dict.fromkeys(warnings)))
    except UnknownLabelsError as error:
        return replace(_failure(source, str(error)), proposal=error.proposal)
    except (InputError, AnnotationError) as error:
        return _failure(source, str(error))


@dataclass(frozen=True, slots=True)
class _Input:
    path: Path | None
    source: str
    format: str | None
    labels: LabelMap

    @property
    def _suffix(self) -> str:
        return self.path.suffix.lower() if self.path else ""

    def results(self, stream: BinaryIO) -> Iterator[ReadResult]:
        head = stream.read(_HEAD)
        encoding = json.detect_encoding(head)  # PowerShell redirects output as UTF-16.
        start = head.decode(encoding, "ignore").lstrip()
        kind = READERS[self.format].syntax if self.format else self._recognise(head, start)
        if kind == "brat":
            yield replace(_attempt(self.source, self._brat), is_brat=True)
        elif kind == "xml":
            yield _attempt(self.source, partial(self._xml, head + stream.read()))
        else:
            whole = io.BufferedReader(_Rewound(head, stream))
            lines = io.TextIOWrapper(whole, encoding, "arguscope.mark")
            yield from self._conll(lines) if kind == "conll" else self._json(lines)

    def _recognise(self, head: bytes, start: str) -> str:
        suffix = self._suffix
        if suffix == ".ann" or _BRAT_LINE.match(start):
            return "brat"
        if self.path and suffix == ".txt" and self.path.with_suffix(".ann").is_file():
            return "brat"
        if head.startswith(b"PK\x03\x04"):
            raise InputError(
                "This is a zip or a document. Unpack a zip; for an essay, use analyze."
            )
        if not start:
            raise InputError(_EMPTY)
        if start.startswith("<") and not start.lower().startswith(("<!doctype html", "<html")):
            return "xml"
        if (
            _JSON_START.match(start)
            or start.startswith(NOT_JSON)
            or suffix in FORMATS["jsonl"].suffixes
        ):
            return "json"
        if looks_like_conll(start.splitlines()[0]):
            return "conll"
        raise InputError(_UNKNOWN)

    def _brat(self, warn: Warn) -> Analysis | Refusal:
        if self.path is None or self._suffix not in (".ann", ".txt"):
            raise InputError("brat needs two files. Save them as NAME.ann and NAME.txt.")
        return self._read(READERS["brat"], self.path, self.path, self.source, warn)

    def _xml(self, data: bytes, warn: Warn) -> Analysis | Refusal:
        root = parse_xml(data)
        if not (reader := READERS[self.format] if self.format else _marked("xml", [root.tag])):
            raise InputError(_UNKNOWN)
        return self._read(reader, root, self.path, self.source, warn)

    def _conll(self, lines: Iterable[str]) -> Iterator[ReadResult]:
        documents = conll_documents(lines)
        if not (first := list(islice(documents, 2))):
            raise InputError(_EMPTY)
        for number, rows in enumerate(chain(first, documents), 1):
            source = f"{self.source}#{number}" if len(first) > 1 else self.source
            yield _attempt(source, partial(self._rows, rows, source))

    def _rows(self, rows: list[Row], source: str, warn: Warn) -> Analysis | Refusal:
        if any(_BAD_BYTE in line for _, line in rows):
            warn("bytes that are not UTF-8 became \ufffd")
            rows = [(number, encodable(line)) for number, line in rows]
        return self._read(READERS["conll"], rows, None, source, warn)

    def _json(self, lines: Iterator[str]) -> Iterator[ReadResult]:
        first = list(islice(lines, 3))
        if self._has_a_document_a_line(first):
            yield from self._json_lines(chain(first, lines), in_array=first[0].strip() == "[")
            return
        value = parse_json("".join(chain(first, lines)))
        if not isinstance(value, list):
            yield _attempt(self.source, partial(self._document, value, self.source, self.path))
            return
        if not value:
            raise InputError("The list holds no record. Give a file that holds annotations.")
        for number, item in enumerate(value, 1):
            source = f"{self.source}#{number}"
            yield _attempt(source, partial(self._document, item, source, None))

    def _has_a_document_a_line(self, first: list[str]) -> bool:
        """True of JSON Lines and of our own arrays, which can therefore be of any length."""
        filled = [line.strip() for line in first if line.strip()]
        if len(filled) < 2 or (filled[0].startswith("[") and first[0].strip() != "["):
            return False
        values = [_parsed_or_none(line.removesuffix(",")) for line in filled]
        if any(map(_json_reader, values)):
            return True
        if isinstance(values[0], dict):
            raise InputError(_UNKNOWN_JSON)  # Once, not for each line of somebody's table.
        # A pretty-printed record opens with a brace alone; anything else here is a damaged line.
        named = self.format == "jsonl" or self._suffix in FORMATS["jsonl"].suffixes
        return named and filled[0] not in ("{", "[")

    def _json_lines(self, lines: Iterable[str], in_array: bool) -> Iterator[ReadResult]:
        closed = not in_array
        for number, line in enumerate(lines, 1):
            text = line.strip()
            if in_array and text:
                closed = text.endswith("]")
                text = "" if text == "[" else text.removesuffix("]").removesuffix(",")
            if text:
                source = f"{self.source}, line {number}"
                yield _attempt(source, partial(self._line, text, source))
        if not closed:
            raise InputError("The list of records is cut short. Write it again for the rest.")

    def _line(self, text: str, source: str, warn: Warn) -> Analysis | Refusal:
        return self._document(parse_json(text), source, None, warn)

    def _document(
        self, value: object, source: str, path: Path | None, warn: Warn
    ) -> Analysis | Refusal:
        if _BAD_BYTE in json.dumps(value, ensure_ascii=False):
            raise InputError(_NOT_UTF8)
        if not (reader := READERS[self.format] if self.format else _json_reader(value)):
            raise InputError(_UNKNOWN_JSON)
        return self._read(reader, value, path, source, warn)

    def _read(
        self, reader: Reader, value: object, path: Path | None, source: str, warn: Warn
    ) -> Analysis | Refusal:
        result = reader.read(value, path, source, warn, self.labels)
        is_record = reader is READERS["json"]  # It states its own arguments.
        return result if is_record or isinstance(result, Refusal) else with_arguments(result)


def _parsed_or_none(text: str) -> object:
    try:
        return parse_json(text)
    except InputError:
        return None


def _json_reader(value: object) -> Reader | None:
    return _marked("json", value if isinstance(value, dict) else ())


def _marked(syntax: str, marks: Container[object]) -> Reader | None:
    return next((r for r in READERS.values() if r.syntax == syntax and r.mark in marks), None)


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, as a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._head.read(len(view)) or self._rest.read(len(view))
        view[: len(data)] = data
        return len(data)

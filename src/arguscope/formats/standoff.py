"""The lines and offsets of a brat file, checked against its text, whatever the labels mean."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from arguscope.document import Span
from arguscope.errors import AnnotationError, InputError
from arguscope.formats.brat_labels import Label, meaning_of
from arguscope.formats.graph import Note
from arguscope.formats.texts import read_bytes, read_decoded

_Pieces = list[tuple[int, int]]

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LINE_END = re.compile(r"\r\n|\r|\n")
_ID = re.compile(r"[TRAMEN#*]\S*")
_OFFSETS = re.compile(r"[0-9]{1,12} [0-9]{1,12}(?: ?; ?[0-9]{1,12} [0-9]{1,12})*")


@dataclass(frozen=True, slots=True)
class Line:
    """`id<TAB>words<TAB>tail`, with where it stands."""

    place: str
    id: str
    words: list[str]
    tail: str

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    def label(self, index: int, labels: Mapping[Label, str]) -> Label:
        word = self.words[index] if index < len(self.words) else ""
        if (meaning := meaning_of(word, labels)) is None:
            known = ", ".join(labels.values())
            raise self.error(f"The label {word!r} is unknown. Use one of: {known}.")
        return meaning

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (AnnotationError, InputError) as error:
            raise self.error(str(error)) from None


@dataclass(frozen=True, slots=True)
class Standoff:
    """`marked` says that the text's file begins with a byte-order mark."""

    text: str
    marked: bool
    lines: list[Line]


def file_pair(path: Path) -> tuple[Path, Path]:
    if path.suffix.lower() == ".ann":
        return path.with_suffix(".txt"), path
    return path if path.suffix else path.with_suffix(".txt"), path.with_suffix(".ann")


def open_standoff(path: Path) -> Standoff:
    txt, ann = file_pair(path)
    for needed, other in ((ann, txt), (txt, ann)):
        if not needed.exists():
            raise InputError(f"{needed} is missing. Put it beside {other.name}.")
    lines = []
    for number, row in enumerate(_LINE_END.split(read_decoded(ann)), 1):
        if not row.strip():
            continue
        name, words, tail = [*row.split("\t", 2), "", ""][:3]
        line = Line(f"{ann}, line {number}", name.strip(), words.split(), tail)
        if _ID.fullmatch(line.id) and line.words:
            lines.append(line)
        elif not row.startswith("#"):
            raise line.error(
                "This is not a brat annotation. Write an id, a tab and the annotation, "
                "as in T1<TAB>Claim 0 5<TAB>words."
            )
    return Standoff(read_decoded(txt), read_bytes(txt).startswith(_MARKS), lines)


def spans_of(standoff: Standoff, note: Note) -> dict[str, Span]:
    """Each T line's span; one in pieces runs from its first piece to its last."""
    text = standoff.text
    written = [(line, _pieces(line)) for line in standoff.lines if line.id[0] == "T"]
    located = _located(text, standoff.marked, written)
    spans: dict[str, Span] = {}
    for line, pieces in located:
        if line.id in spans:
            raise line.error(f"The id {line.id} is used twice. Give each span its own.")
        pieces = sorted(pieces)
        with line.blamed():
            spans[line.id] = Span(pieces[0][0], max(end for _, end in pieces))
        if any(text[end:start].strip() for (_, end), (start, _) in pairwise(pieces)):
            note("a span in pieces became one span, with the words between the pieces")
    for before, after in pairwise(sorted((line for line, _ in located), key=lambda x: spans[x.id])):
        if spans[before.id].overlap(spans[after.id]):
            raise after.error(f"{after.id} overlaps {before.id}. Shorten or remove one of them.")
    return spans


def _pieces(line: Line) -> _Pieces:
    if not _OFFSETS.fullmatch(offsets := " ".join(line.words[1:])):
        raise line.error("The offsets are not a start and an end. Write them as in Claim 0 5.")
    numbers = [int(number) for number in offsets.replace(";", " ").split()]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _located(
    text: str, marked: bool, written: list[tuple[Line, _Pieces]]
) -> list[tuple[Line, _Pieces]]:
    """Offsets into `text`, by the first way of counting under which every quote is right."""
    faults = []
    for offset in _ways_of_counting(text, marked):
        moved = [(line, [(offset(a), offset(b)) for a, b in pieces]) for line, pieces in written]
        if not (wrong := [fault for pair in moved if (fault := _fault(text, *pair))]):
            return moved
        faults.append(wrong)
    raise min(faults, key=len)[0]


def _ways_of_counting(text: str, marked: bool) -> list[Callable[[int], int]]:
    """Some tools count a byte-order mark, and some count CRLF as one character."""
    breaks = [match.start() - index for index, match in enumerate(re.finditer("\r\n", text))]

    def way(mark: int, joined: list[int]) -> Callable[[int], int]:
        return lambda offset: max(0, offset - mark) + bisect_left(joined, offset - mark)

    return [way(mark, joined) for joined in ([], breaks) for mark in ((1, 0) if marked else (0,))]


def _fault(text: str, line: Line, pieces: _Pieces) -> InputError | None:
    remedy = "Check that the .ann belongs to this .txt, and that the text was not edited."
    if (end := max(end for _, end in pieces)) > len(text):
        return line.error(
            f"{line.id} ends at {end}, past the text's {len(text)} characters. {remedy}"
        )
    found = " ".join(text[start:end] for start, end in pieces)
    if line.tail.strip() and found.split() != line.tail.split():
        return line.error(
            f"{line.id} quotes {line.tail[:40]!r}, but its offsets give {found[:40]!r}. {remedy}"
        )
    return None

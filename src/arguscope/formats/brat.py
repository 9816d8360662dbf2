"""brat standoff: NAME.ann over NAME.txt, with the labels of the Argument Annotated Essays.

What those labels cannot hold goes into `#` notes of `key=value` pairs.
"""

import codecs
import json
import re
from bisect import bisect_left
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from typing import Any, TypeVar

from arguscope.document import Analysis, Argument, Component, Fault, Relation, Span, Strength
from arguscope.errors import AnnotationError, InputError
from arguscope.formats.graph import Warn, ignore
from arguscope.formats.json_values import json_bytes, validated
from arguscope.formats.label_map import IGNORED, NO_MAP, LabelMap, UnknownLabelsError
from arguscope.formats.labels import RELATIONS, STANCES, TYPES
from arguscope.formats.layout import arguments_in, essay_around, with_arguments
from arguscope.formats.texts import read_bytes, read_decoded

ANNOTATION_CONF = """\
[entities]
MajorClaim
Claim
Premise

[relations]
supports\tArg1:Premise|Claim, Arg2:Claim|MajorClaim|Premise
attacks\tArg1:Premise|Claim, Arg2:Claim|MajorClaim|Premise

[attributes]
Stance\tArg:Claim, Value:For|Against

[events]
"""

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LINE_END = re.compile(r"\r\n|\r|\n")
_ID = re.compile(r"[TRAMEN#*]\S*")
_OFFSETS = re.compile(r"[0-9]{1,12} [0-9]{1,12}(?: ?; ?[0-9]{1,12} [0-9]{1,12})*")
# An annotation cannot hold anything at which a program might end a line.
_FRAGMENT = re.compile("[^\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_JUDGEMENT = ("sufficiency", "verdict", "conclusion", "local_sufficiency", "faults", "strength")
_PASSAGE_KEYS = (*_JUDGEMENT, "start", "end")
_KEY = re.compile(rf"\s*(confidence|{'|'.join(_PASSAGE_KEYS)})=")


@dataclass(frozen=True, slots=True)
class _Line:
    """`id<TAB>words<TAB>tail`, with where it stands."""

    place: str
    id: str
    words: list[str]
    tail: str

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    @property
    def is_stance(self) -> bool:
        return self.id[0] in "AM" and self.words[0].lower() == "stance"

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (AnnotationError, InputError) as error:
            raise self.error(str(error)) from None


_Part = TypeVar("_Part", Component, Relation)
_Stretch = TypeVar("_Stretch", Argument, Fault, Strength)
_Pieces = list[tuple[int, int]]
_Counting = Callable[[int], int]  # From an offset in the file to one in code points of the text.
_Notes = dict[str, tuple[_Line, dict[str, Any]]]


def to_ann(analysis: Analysis) -> str:
    """The content of NAME.ann, for NAME.txt that holds the essay's text."""
    ids = _ids(analysis)
    lines = [
        _span_line(analysis, component, ids[component.id]) for component in analysis.components
    ]
    stances = [(ids[c.id], STANCES[c.stance]) for c in analysis.components if c.stance]
    lines += [f"A{n}\tStance {name} {stance}" for n, (name, stance) in enumerate(stances, 1)]
    notes: dict[str, dict[str, Any]] = {
        ids[c.id]: {"confidence": c.confidence} for c in analysis.components
    }
    for n, link in enumerate(analysis.relations, 1):
        lines.append(
            f"R{n}\t{RELATIONS[link.type]} Arg1:{ids[link.source]} Arg2:{ids[link.target]}\t"
        )
        notes[f"R{n}"] = {"confidence": link.confidence}
    for name, argument in _passages_to_note(analysis).items():
        values = asdict(argument)
        notes[ids[name]] |= {key: values[key] for key in _PASSAGE_KEYS}
    texts = [(name, text) for name, values in notes.items() if (text := _note_text(values))]
    lines += [f"#{n}\tAnnotatorNotes {name}\t{text}" for n, (name, text) in enumerate(texts, 1)]
    return "".join(f"{line}\n" for line in lines)


def _passages_to_note(analysis: Analysis) -> dict[str, Argument]:
    """Each passage by the component that its note hangs on: its first claim, or else premise."""
    if analysis.arguments == with_arguments(replace(analysis, arguments=())).arguments:
        return {}  # Reading finds these again.
    passages: dict[str, Argument] = {}
    for argument in analysis.arguments:
        free = [name for name in (*argument.claims, *argument.premises) if name not in passages]
        passages.update(dict.fromkeys(free[:1], argument))
    return passages


def _ids(analysis: Analysis) -> dict[str, str]:
    ids = [component.id for component in analysis.components]
    if all(re.fullmatch("T[0-9]+", name) for name in ids):
        return {name: name for name in ids}
    return {name: f"T{number}" for number, name in enumerate(ids, 1)}


def _span_line(analysis: Analysis, component: Component, name: str) -> str:
    pieces = list(_FRAGMENT.finditer(analysis.essay.text, component.start, component.end))
    offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
    offsets = offsets or f"{component.start} {component.end}"
    return f"{name}\t{TYPES[component.type]} {offsets}\t{' '.join(piece[0] for piece in pieces)}"


def read_brat(path: Path, warn: Warn = ignore, labels: LabelMap = NO_MAP) -> Analysis:
    """The annotations in NAME.ann over the text in NAME.txt; `path` is either."""
    text, marked, lines = _open(path)
    offset, notes = _counting(text, marked, lines), _notes(lines, warn)
    written = {line.id: line for line in lines if line.id[0] == "T"}
    links = [(line, *_ends(line, written)) for line in lines if line.id[0] == "R"]
    stances = [_stance(line, written) for line in lines if line.is_stance]
    try:
        resolved = labels.resolve(
            (line.words[0] for line in written.values()),
            (line.words[0] for line, _, _ in links),
            (label for _, label in stances),
        )
    except UnknownLabelsError as error:
        raise error.about(_file_pair(path)[1]) from None
    spans = _spans_of(text, [x for x in lines if x.words[0] in resolved.roles], offset, warn)
    components = {}
    for name, span in spans.items():
        kind, stance = resolved.roles[written[name].words[0]]
        component = Component(name, kind, span.start, span.end, stance=stance)
        components[name] = _with_confidence(component, written[name], notes)
    relations = [
        _with_confidence(Relation(source, target, resolved.links[line.words[0]]), line, notes)
        for line, source, target in links
        if line.words[0] in resolved.links and source in spans and target in spans
    ]
    for name, label in stances:
        if name in spans and components[name].type != "claim":
            warn("stances of components other than claims were dropped")
        elif name in spans and label in resolved.stances:
            components[name] = replace(components[name], stance=resolved.stances[label])
    if (len(spans), len(relations)) != (len(written), len(links)):
        warn(IGNORED)
    if any(line.id[0] not in "TR#" and not line.is_stance for line in lines):
        warn("events, equivalences and attributes other than Stance were dropped")
    essay = essay_around(text, spans.values(), str(path))
    ordered = tuple(sorted(components.values(), key=lambda component: component.start))
    try:
        analysis = Analysis(essay, ordered, tuple(relations))
        return replace(analysis, arguments=tuple(_passages(analysis, notes, offset)))
    except AnnotationError as error:
        raise InputError(f"{_file_pair(path)[1]}: {error}") from None


def read_brat_spans(path: Path) -> list[Span]:
    """Only the boundaries in NAME.ann, whatever their labels, in text order; `path` as above."""
    text, marked, lines = _open(path)
    return sorted(_spans_of(text, lines, _counting(text, marked, lines), ignore).values())


def _known(line: _Line, name: str, spans: Container[str]) -> str:
    if name not in spans:
        raise line.error(f"{line.id} names {name!r}, which is not a span. Remove the line.")
    return name


def _ends(line: _Line, spans: Container[str]) -> tuple[str, str]:
    ends = dict(word.partition(":")[::2] for word in line.words[1:])
    if set(ends) != {"Arg1", "Arg2"}:
        raise line.error(f"{line.id} lacks its two ends. Write them as in Arg1:T2 Arg2:T1.")
    return _known(line, ends["Arg1"], spans), _known(line, ends["Arg2"], spans)


def _stance(line: _Line, spans: Container[str]) -> tuple[str, str]:
    if len(line.words) < 3:
        raise line.error(f"{line.id} lacks its claim or value. Write them as in Stance T1 For.")
    return _known(line, line.words[1], spans), line.words[2]


def _notes(lines: Sequence[_Line], warn: Warn) -> _Notes:
    """Our own notes, by the id of what each hangs on."""
    notes = {}
    for line in (line for line in lines if line.id[0] == "#"):
        values, own_words = _note_values(line.tail)
        if values:
            notes[line.words[-1]] = line, values
        if own_words.strip():
            warn("annotators' notes were dropped")
    return notes


def _with_confidence(part: _Part, line: _Line, notes: _Notes) -> _Part:
    if line.id not in notes:
        return part
    note_line, values = notes[line.id]
    with note_line.blamed():
        return validated(
            type(part), asdict(part) | {"confidence": values.get("confidence")}, "note"
        )


def _passages(analysis: Analysis, notes: _Notes, offset: _Counting) -> Iterator[Argument]:
    """The passages that the notes tell of, with the components that now lie in them."""
    noted: dict[Span, Argument] = {}
    groups = zip(analysis.essay.paragraphs, analysis.components_by_paragraph(), strict=True)
    for paragraph, group in groups:
        for line, values in (notes[c.id] for c in group if c.id in notes):
            if values.keys() != {"confidence"}:
                with line.blamed():
                    fields = values | {"paragraph": 0, "claims": [], "premises": []}
                    argument = _recounted(validated(Argument, fields, "note"), offset)
                    # A note without offsets is about its paragraph.
                    noted.setdefault(argument.span if argument.end else paragraph, argument)
    other_side = analysis.other_side()
    for found in arguments_in(analysis, sorted(noted)):
        argument, members = noted[found.span], {*found.claims, *found.premises}
        if argument.end and members and members <= other_side:
            # Only the writer's side is judged, and a correction may have turned this one over.
            argument = replace(argument, sufficiency=None, verdict=None, faults=(), strength=None)
        judgement = {key: getattr(argument, key) for key in _JUDGEMENT}
        yield replace(found, **judgement)


def _recounted(argument: Argument, offset: _Counting) -> Argument:
    def moved(part: _Stretch) -> _Stretch:
        return replace(part, start=offset(part.start), end=offset(part.end))

    faults, strength = tuple(map(moved, argument.faults)), argument.strength
    return replace(moved(argument), faults=faults, strength=strength and moved(strength))


def _note_text(values: dict[str, Any]) -> str:
    given = {key: value for key, value in values.items() if value not in (None, ())}
    return " ".join(f"{key}={json_bytes(value).decode()}" for key, value in given.items())


def _note_values(text: str) -> tuple[dict[str, Any], str]:
    """The values with which a note begins, and the annotator's own words after them."""
    values, end = {}, 0
    with suppress(ValueError, RecursionError):
        while key := _KEY.match(text, end):
            values[key[1]], end = json.JSONDecoder().raw_decode(text, key.end())
    return values, text[end:]


def _file_pair(path: Path) -> tuple[Path, Path]:
    if path.suffix.lower() == ".ann":
        return path.with_suffix(".txt"), path
    return path if path.suffix else path.with_suffix(".txt"), path.with_suffix(".ann")


def _open(path: Path) -> tuple[str, bool, list[_Line]]:
    """The text, whether its file has a byte-order mark, and the annotations."""
    txt, ann = _file_pair(path)
    for needed, other in ((ann, txt), (txt, ann)):
        if not needed.exists():
            raise InputError(f"{needed} is missing. Put it beside {other.name}.")
    lines = []
    for number, row in enumerate(_LINE_END.split(read_decoded(ann)), 1):
        if not row.strip():
            continue
        name, words, tail = [*row.split("\t", 2), "", ""][:3]
        line = _Line(f"{ann}, line {number}", name.strip(), words.split(), tail)
        if _ID.fullmatch(line.id) and line.words:
            lines.append(line)
        elif not row.startswith("#"):
            raise line.error(
                "This is not a brat annotation. Write an id, a tab and the annotation, "
                "as in T1<TAB>Claim 0 5<TAB>words."
            )
    return read_decoded(txt), read_bytes(txt).startswith(_MARKS), lines


def _spans_of(text: str, lines: Sequence[_Line], offset: _Counting, warn: Warn) -> dict[str, Span]:
    """Each T line's span; one in pieces runs from its first piece to its last."""
    lines = [line for line in lines if line.id[0] == "T"]
    spans: dict[str, Span] = {}
    for line in lines:
        if line.id in spans:
            raise line.error(f"The id {line.id} is used twice. Give each span its own.")
        pieces = sorted(_pieces(line, offset))
        with line.blamed():
            spans[line.id] = Span(pieces[0][0], max(end for _, end in pieces))
        if any(text[end:start].strip() for (_, end), (start, _) in pairwise(pieces)):
            warn("a span in pieces became one span, with the words between the pieces")
    for before, after in pairwise(sorted(lines, key=lambda line: spans[line.id])):
        if spans[before.id].overlap(spans[after.id]):
            raise after.error(f"{after.id} overlaps {before.id}. Shorten or remove one of them.")
    return spans


def _pieces(line: _Line, offset: _Counting) -> _Pieces:
    if not _OFFSETS.fullmatch(offsets := " ".join(line.words[1:])):
        raise line.error("The offsets are not a start and an end. Write them as in Claim 0 5.")
    numbers = [offset(int(number)) for number in offsets.replace(";", " ").split()]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _counting(text: str, marked: bool, lines: Sequence[_Line]) -> _Counting:
    """The first way of counting under which every quote is right."""
    faults = []
    for offset in _ways_of_counting(text, marked):
        checked = (_fault(text, line, _pieces(line, offset)) for line in lines if line.id[0] == "T")
        if not (wrong := list(filter(None, checked))):
            return offset
        faults.append(wrong)
    raise min(faults, key=len)[0]


def _ways_of_counting(text: str, marked: bool) -> Iterator[_Counting]:
    """Some tools count a byte-order mark, CRLF as one character, or an emoji as two (UTF-16)."""
    for utf16, joins, mark in product((False, True), (False, True), (1, 0) if marked else (0,)):
        counted = text.replace("\r\n", "\n") if joins else text
        pairs = [m.start() + n + 1 for n, m in enumerate(_ASTRAL.finditer(counted)) if utf16]
        breaks = [m.start() - n for n, m in enumerate(re.finditer("\r\n", text)) if joins]
        yield partial(_in_code_points, mark, pairs, breaks)


def _in_code_points(mark: int, pairs: list[int], breaks: list[int], offset: int) -> int:
    offset = max(0, offset - mark)
    offset -= bisect_left(pairs, offset)
    return offset + bisect_left(breaks, offset)


def _fault(text: str, line: _Line, pieces: _Pieces) -> InputError | None:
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

"""Reading brat standoff, with the labels of the Argument Annotated Essays."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar, cast

from arguscope.document import Analysis, Argument, Component, Relation, Span, Verdict
from arguscope.errors import AnnotationError, InputError
from arguscope.formats.brat_labels import RELATIONS, STANCES, TYPES, note_values
from arguscope.formats.graph import Note, ignore
from arguscope.formats.json_values import Fields
from arguscope.formats.layout import arguments_by_paragraph, essay_around
from arguscope.formats.standoff import Line, file_pair, open_standoff, spans_of

_Part = TypeVar("_Part", Component, Relation)
_Notes = dict[str, tuple[Line, Fields]]


def read_brat(path: Path, note: Note = ignore) -> Analysis:
    """The annotations in NAME.ann over the text in NAME.txt; `path` is either."""
    standoff = open_standoff(path)
    spans, notes = spans_of(standoff, note), _notes(standoff.lines, note)
    components, relations = {}, []
    for line in standoff.lines:
        if span := spans.get(line.id):
            component = Component(line.id, line.label(0, TYPES), span.start, span.end)
            components[line.id] = _with_confidence(component, line, notes)
    for line in standoff.lines:
        if line.id[0] == "R":
            relations.append(_with_confidence(_relation(line, spans), line, notes))
        elif line.id[0] in "AM" and line.words[0].lower() == "stance":
            stance, name = line.label(2, STANCES), _known(line, line.words[1], spans)
            if components[name].type == "claim":
                components[name] = replace(components[name], stance=stance)
            else:
                note("stances of components other than claims were dropped")
        elif line.id[0] not in "T#":
            note("events, equivalences and attributes other than Stance were dropped")
    essay = essay_around(standoff.text, spans.values(), str(path))
    ordered = tuple(sorted(components.values(), key=lambda component: component.start))
    try:
        analysis = Analysis(essay, ordered, tuple(relations))
    except AnnotationError as error:
        raise InputError(f"{file_pair(path)[1]}: {error}") from None
    return replace(analysis, arguments=_arguments(analysis, notes)) if notes else analysis


def read_brat_spans(path: Path) -> list[Span]:
    """Only the boundaries in NAME.ann, whatever their labels, in text order; `path` as above."""
    return sorted(spans_of(open_standoff(path), ignore).values())


def _known(line: Line, name: str, spans: Mapping[str, Span]) -> str:
    if name not in spans:
        raise line.error(f"{line.id} names {name!r}, which is not a span. Remove the line.")
    return name


def _relation(line: Line, spans: Mapping[str, Span]) -> Relation:
    kind = line.label(0, RELATIONS)
    ends = dict(word.partition(":")[::2] for word in line.words[1:])
    if set(ends) != {"Arg1", "Arg2"}:
        raise line.error(f"{line.id} lacks its two ends. Write them as in Arg1:T2 Arg2:T1.")
    return Relation(_known(line, ends["Arg1"], spans), _known(line, ends["Arg2"], spans), kind)


def _notes(lines: Sequence[Line], note: Note) -> _Notes:
    """Our own notes, by the id of what each hangs on."""
    notes = {}
    for line in lines:
        if line.id[0] != "#":
            continue
        with line.blamed():
            values = note_values(line.tail)
        if values is None:
            note("annotators' notes were dropped")
        else:
            notes[line.words[-1]] = line, Fields(values, "note")
    return notes


def _with_confidence(part: _Part, line: Line, notes: _Notes) -> _Part:
    if line.id not in notes:
        return part
    note_line, values = notes[line.id]
    with note_line.blamed():
        return replace(part, confidence=values.optional("confidence", float))


def _arguments(analysis: Analysis, notes: _Notes) -> tuple[Argument, ...]:
    judged = []
    groups = analysis.components_by_paragraph()
    for argument, group in zip(arguments_by_paragraph(analysis), groups, strict=True):
        for line, values in (notes[c.id] for c in group if c.id in notes):
            if values.values.keys() - {"confidence"}:
                with line.blamed():
                    judged.append(
                        replace(
                            argument,
                            sufficiency=values.optional("sufficiency", float),
                            verdict=cast(Verdict | None, values.optional("verdict", str)),
                            conclusion=values.optional("conclusion", str),
                        )
                    )
                break
    return tuple(judged)

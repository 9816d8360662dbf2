"""Corpora in Unified Corpus XML, and AraucariaDB's maps, which are read through that format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from arguscope.document import Analysis, Component
from arguscope.errors import AnnotationError, InputError
from arguscope.formats.aif import from_aif
from arguscope.formats.graph import Warn, ignore
from arguscope.formats.json_values import parse_json
from arguscope.formats.texts import read_bytes, text_beside
from arguscope.formats.unified import from_unified_xml, to_unified_xml
from arguscope.formats.xml_values import Element, content, parse_xml, xml_text

# An analysis and its original text, after which reading adds the propositions that it lacks.
Annotated = tuple[Analysis, str]

HOW_TO_CONVERT = "`arguscope convert` makes such files, in its format unified-xml."


def unified_files(folder: Path) -> dict[str, Path]:
    """The NAME.ann.xml or NAME.xml files of a folder, by name."""
    files: dict[str, Path] = {}
    for path in _files(folder, ".xml"):
        name = path.stem.removesuffix(".ann")
        if files.setdefault(name, path) != path:
            raise InputError(f"{folder} has both {files[name].name} and {path.name}. Keep one.")
    if not files:
        raise InputError(f"{folder} is not a folder of Unified Corpus XML files. {HOW_TO_CONVERT}")
    return files


def read_unified_file(name: str, path: Path, warn: Warn | None = None) -> Annotated:
    """One document. `warn` is told what reading it had to change."""
    data, changes = read_bytes(path), list[str]()
    try:
        annotated = _annotated(name, parse_xml(data), changes.append)
    except (InputError, AnnotationError) as error:
        raise InputError(f"{path}: {error}") from None
    for change in dict.fromkeys(changes):
        (warn or ignore)(f"In {path}, {change}.")
    return annotated


def araucaria_maps(folder: Path, limit: int | None = None) -> Iterator[tuple[str, Annotated]]:
    """AIF maps by name, each with its passage in the .txt beside it."""
    if not (paths := _files(folder, ".json")):
        raise InputError(
            f"{folder} holds no AIF maps. Put AraucariaDB's nodeset files there, "
            "from corpora.aifdb.org/araucaria."
        )
    for path in paths[:limit]:
        passage, data = text_beside(path) or "", read_bytes(path)
        try:
            analysis = _with_inner_claims(from_aif(parse_json(data), passage, None))
        except (InputError, AnnotationError) as error:
            raise InputError(f"{path}: {error}") from None
        yield path.stem, round_trip(path.stem, analysis, passage)


def round_trip(name: str, analysis: Analysis, passage: str | None = None) -> Annotated:
    """The analysis, written as XML and read again. `passage` is its text, if that was added to."""
    root = parse_xml(to_unified_xml(analysis).encode())
    if passage is not None:
        for original in root.iter("OriginalText"):
            original.text = xml_text(passage)
        for component, position in zip(analysis.components, root.iter("TextPosition"), strict=True):
            if component.end > len(passage):
                position.attrib.update({"start": "-1", "end": "-1"})
    return _annotated(name, root)


def _annotated(name: str, root: Element, warn: Warn = ignore) -> Annotated:
    return from_unified_xml(root, name, warn), content(root.find("OriginalText"))


def _files(folder: Path, suffix: str) -> list[Path]:
    found = (path for path in folder.glob("[!.]*") if path.suffix.lower() == suffix)
    return sorted(found, key=lambda path: path.name)


def _with_inner_claims(analysis: Analysis) -> Analysis:
    """AIF has no types. What is argued for and is not the root counts as a claim."""
    targets = {relation.target for relation in analysis.relations}

    def retyped(component: Component) -> Component:
        is_inner = component.type == "premise" and component.id in targets
        return replace(component, type="claim") if is_inner else component

    return replace(analysis, components=tuple(map(retyped, analysis.components)))

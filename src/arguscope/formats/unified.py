"""Milz's Unified Corpus Format, with the confidences and the JSON form of Németh (2019).

The JSON form is the hub: the XML is written from it and read into it.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from arguscope.document import Analysis, ComponentType, Relation, RelationType, Span
from arguscope.formats.aif import SCHEME_NAMES
from arguscope.formats.brat_labels import meaning_of
from arguscope.formats.graph import SCHEMES, Node, Note, fit_graph, ignore
from arguscope.formats.json_values import Fields
from arguscope.formats.xml_values import Element, attribute, content, wrong_element, xml_text

_TYPES: dict[ComponentType, str] = {
    "major_claim": "conclusion",
    "claim": "claim",
    "premise": "premise",
}
_BINARY: tuple[RelationType, ...] = ("support", "attack")


def to_unified_json(analysis: Analysis) -> dict[str, Any]:
    relations = defaultdict(list)
    for edge in analysis.graph_edges():
        relations[edge.source].append(
            {
                "id": f"R{edge.source}-{edge.target}",
                "type": SCHEME_NAMES[edge.type],
                **_confidence(edge.confidence),
                "typeBinary": _BINARY.index(edge.type),
                "partnerID": edge.target,
            }
        )
    propositions = [
        {
            "id": component.id,
            "ADU": {"type": _TYPES[component.type], **_confidence(component.confidence)},
            "text": analysis.quote(component),
            "textPosition": {"start": component.start, "end": component.end},
            "relations": relations[component.id],
        }
        for component in analysis.components
    ]
    return {
        "corpus": "arguscope",
        "propositions": propositions,
        "originalText": analysis.essay.text,
    }


def to_unified_xml(analysis: Analysis) -> str:
    from lxml import etree

    def add(parent: Element, tag: str, values: dict[str, Any], text: str | None = None) -> Element:
        element = etree.SubElement(parent, tag, {k: xml_text(str(v)) for k, v in values.items()})
        element.text = None if text is None else xml_text(text)
        return element

    document = to_unified_json(analysis)
    root = etree.Element("Annotation", corpus=document["corpus"])
    for proposition in document["propositions"]:
        element = add(root, "Proposition", {"id": proposition["id"]})
        add(element, "ADU", proposition["ADU"])
        add(element, "text", {}, proposition["text"])
        add(element, "TextPosition", proposition["textPosition"])
        for relation in proposition["relations"]:
            add(element, "Relation", {"relationID": relation.pop("id"), **relation})
    add(root, "OriginalText", {}, document["originalText"])
    xml = etree.tostring(root, encoding="unicode", pretty_print=True)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}'


def from_unified_json(value: object, source: str | None, note: Note = ignore) -> Analysis:
    document = Fields.of(value, "Unified Corpus file")
    text = document.optional("originalText", str) or ""
    nodes, links = [], []
    for proposition in document.children("propositions"):
        nodes.append(node := _node(proposition, text))
        links += [
            _link(node.id, relation, note)
            for relation in proposition.children("relations", required=False)
        ]
    return fit_graph(text, nodes, links, source, note)


def from_unified_xml(root: Element, source: str | None, note: Note = ignore) -> Analysis:
    if root.tag != "Annotation":
        raise wrong_element(root, "is not <Annotation>")
    propositions = [
        {
            "id": attribute(element, "id"),
            "ADU": _values(element.find("ADU")),
            "text": content(element.find("text")),
            "textPosition": _values(element.find("TextPosition")),
            "relations": [_values(relation) for relation in element.iter("Relation")],
        }
        for element in root.iter("Proposition")
    ]
    document = {"propositions": propositions, "originalText": content(root.find("OriginalText"))}
    return from_unified_json(document, source, note)


def _confidence(value: float | None) -> dict[str, float]:
    return {} if value is None else {"confidence": value}


def _values(element: "Element | None") -> dict[str, object] | None:
    """An element's attributes, with numbers as numbers."""
    if element is None:
        return None
    numbers: dict[str, Callable[[str], object]] = {
        "start": int,
        "end": int,
        "typeBinary": int,
        "confidence": float,
    }
    try:
        return {str(k): numbers.get(str(k), str)(str(v)) for k, v in element.items()}
    except ValueError:
        raise wrong_element(element, "has something else where a number belongs") from None


def _node(proposition: Fields, text: str) -> Node:
    words, kind, confidence = proposition.required("text", str), None, None
    if proposition.optional("ADU", dict) is not None:
        unit = proposition.child("ADU")
        if (kind := meaning_of(unit.required("type", str), _TYPES)) is None:
            raise unit.wrong("type", "is not conclusion, claim or premise")
        confidence = unit.optional("confidence", float)
    span = None
    if proposition.optional("textPosition", dict) is not None:
        # Only the start is used: Németh's tool includes the end, and Milz's excludes it.
        start = proposition.child("textPosition").required("start", int)
        if words and start >= 0 and text.startswith(words, start):
            span = Span(start, start + len(words))
    return Node(proposition.id("id"), words, kind, span, confidence)


def _link(source: str, relation: Fields, note: Note) -> Relation:
    scheme, binary = relation.optional("type", str), relation.optional("typeBinary", int)
    kind = _BINARY[binary] if binary in (0, 1) else meaning_of(scheme or "", SCHEME_NAMES)
    if kind is None:
        raise relation.wrong("typeBinary", "is neither 0 (support) nor 1 (attack)")
    if scheme not in (None, SCHEME_NAMES[kind]):
        note(SCHEMES)
    return Relation(source, relation.id("partnerID"), kind, relation.optional("confidence", float))

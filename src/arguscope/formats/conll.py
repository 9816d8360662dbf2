"""The CoNLL format of Eger et al. (2017): a token a line, and a blank line after each document.

In five columns, a premise names its target by a distance in components. In the three columns that
Eger's scorers read, it names the number of the target's first token.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from arguscope.document import Analysis, Component, Relation, RelationType, Span
from arguscope.errors import InputError
from arguscope.formats.graph import Warn, acyclic, ignore
from arguscope.formats.label_map import IGNORED, NO_MAP, LabelMap, ResolvedLabels
from arguscope.formats.labels import RELATIONS, STANCES, TYPES, meaning_of
from arguscope.formats.layout import essay_around
from arguscope.report.wording import printable

_WORD = r"[\w\u0300-\u036f]"
_TOKEN = re.compile(
    rf"{_WORD}+(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b"
    rf"|{_WORD}+(?:-{_WORD}+|(?<=\d)[.,]\d+)*|\S",
    re.IGNORECASE,
)
_LABEL = re.compile(r"O|([BI])-([^:]+)(?::(-?[0-9]{1,9}))?(?::([^:]+))?")

Row = tuple[int, str]


def to_conll(analysis: Analysis, *, absolute: bool = False) -> str:
    """Tokens are split at the components' boundaries too, so no boundary moves."""
    text, end = analysis.essay.text, 0
    tokens: list[str] = []
    placed: dict[str, range] = {}
    for component in analysis.components:
        tokens += _TOKEN.findall(printable(text[end : component.start]))
        if words := _TOKEN.findall(printable(analysis.quote(component))):
            placed[component.id] = range(len(tokens), len(tokens) + len(words))
        tokens += words
        end = component.end
    tokens += _TOKEN.findall(printable(text[end:]))

    order = {name: index for index, name in enumerate(placed)}
    links = {link.source: link for link in reversed(analysis.relations) if link.target in placed}
    labels = ["O"] * len(tokens)
    for component in (c for c in analysis.components if c.id in placed):
        label = TYPES[component.type]
        if component.stance:
            label += f":{STANCES[component.stance]}"
        elif component.type == "premise" and (link := links.get(component.id)):
            distance = order[link.target] - order[link.source]
            label += f":{placed[link.target].start + 1 if absolute else distance}"
            label += f":{link.type.capitalize()}"
        for index in placed[component.id]:
            labels[index] = f"{'B' if index == placed[component.id].start else 'I'}-{label}"
    between = "\t" if absolute else "\t_\t_\t"
    rows = enumerate(zip(tokens, labels, strict=True), 1)
    return "".join(f"{number}\t{token}{between}{label}\n" for number, (token, label) in rows) + "\n"


def looks_like_conll(line: str) -> bool:
    cells = line.rstrip().split("\t")
    return len(cells) in (3, 5) and cells[0].isdigit()


def conll_documents(lines: Iterable[str]) -> Iterator[list[Row]]:
    """Each document's lines, with their numbers in the file."""
    for filled, rows in groupby(enumerate(lines, 1), key=lambda row: bool(row[1].strip())):
        if filled:
            yield list(rows)


@dataclass(slots=True)
class _Tagged:
    component: Component | None  # None if its label is ignored, but distances still count it.
    first_token: str
    pointer: int | None
    link: RelationType | None


def from_conll(
    rows: Sequence[Row], source: str | None, warn: Warn = ignore, labels: LabelMap = NO_MAP
) -> Analysis:
    """One document. Its text is its tokens, with a space between them."""
    warn("the text was rebuilt from its tokens, as one paragraph")
    parsed = [_cells(*row) for row in rows]
    marked = [label for _, _, label in parsed if label[1]]
    resolved = labels.resolve(
        (label[2] for label in marked),
        (label[4] for label in marked if label[3] and label[4]),
        (label[4] for label in marked if label[4] and not label[3]),
    )
    spans: list[_Tagged] = []
    start, inside = 0, ""
    for number, token, label in parsed:
        end = start + len(token)
        if label[1] == "I" and inside == label[2]:
            spans[-1].component = spans[-1].component and replace(spans[-1].component, end=end)
        elif label[1]:
            spans.append(_tagged(label, resolved, Span(start, end), f"c{len(spans) + 1}", number))
        start, inside = end + 1, label[2]
    absolute = len(rows[0][1].rstrip().split("\t")) == 3
    text = " ".join(token for _, token, _ in parsed)
    components = tuple(span.component for span in spans if span.component)
    if len(components) < len(spans):
        warn(IGNORED)
    # Taggers' output may point outside the document, or in a circle.
    relations = acyclic(_links(spans, absolute), {c.id for c in components}, warn)
    return Analysis(
        essay_around(text, (c.span for c in components), source), components, tuple(relations)
    )


def _cells(line: int, row: str) -> tuple[str, str, re.Match[str]]:
    """The token's number, the token and its label."""
    cells = row.rstrip().split("\t")
    if not (looks_like_conll(row) and cells[1] and (label := _LABEL.fullmatch(cells[-1]))):
        raise _wrong(line, "is not three or five columns that end in a label")
    if (label[3] and not label[4]) or (not label[3] and meaning_of(label[4] or "", RELATIONS)):
        raise _wrong(line, f"has half a link in {label[0]}")
    return cells[0], cells[1], label


def _tagged(
    label: re.Match[str], resolved: ResolvedLabels, span: Span, name: str, token: str
) -> _Tagged:
    if (role := resolved.roles.get(label[2])) is None:
        return _Tagged(None, token, None, None)
    kind, stance = role
    if kind == "claim" and not label[3]:
        stance = resolved.stances.get(label[4], stance)
    component = Component(name, kind, span.start, span.end, stance=stance)
    return _Tagged(
        component, token, int(label[3]) if label[3] else None, resolved.links.get(label[4])
    )


def _links(spans: Sequence[_Tagged], absolute: bool) -> Iterator[Relation]:
    by_token = {span.first_token: index for index, span in enumerate(spans)}
    for index, span in enumerate(spans):
        if span.pointer is not None and span.link:
            target = by_token.get(str(span.pointer), -1) if absolute else index + span.pointer
            yield Relation(f"c{index + 1}", f"c{target + 1}", span.link)


def _wrong(line: int, fault: str) -> InputError:
    return InputError(
        f"Line {line} {fault}. Labels are O, or B- or I- before MajorClaim, Claim:For, "
        "Claim:Against, Premise:N:Support or Premise:N:Attack."
    )

"""Texts written for training, with their labels inline. recipes/README.md gives the forms."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from arguscope.corpora.reviews import KINDS_BY_GUIDE_NAME, Objection, Review, ReviewedPassage
from arguscope.corpora.tables import read_side_file
from arguscope.document import Essay, Fault, Span, Strength
from arguscope.errors import ArguscopeError, InputError
from arguscope.model import labels
from arguscope.training.examples import Example, Structure
from arguscope.training.labelling import with_review

_COMPONENT = re.compile(r"\{([CP]) ([^{}]+)\}")
_SENTENCE = re.compile(r"(?:([TRPOAF]+)\|\s*)?(.+)")
_CONCESSION = re.compile(r"\{([^{}]*)\}")

# For each kind of paragraph: its faults, whether the premises bear on the claim, and suffice.
_KINDS: dict[str, tuple[tuple[Any, ...], float, float]] = {
    "evidence": ((), 1, 1),
    "reasoning": ((), 1, 1),
    "mixed": ((), 1, 1),
    "anecdote": (("one_case",), 1, 0),
    "overreach": (("overstated",), 1, 0),
    "empty": (("vague", "repeats"), 1, 0),
    "irrelevant": (("off_point", "unexplained"), 0, np.nan),
    "none": ((), np.nan, np.nan),
}


@dataclass(slots=True)
class _Paragraph:
    """One version of a paragraph: its label, and each sentence's tags and words."""

    label: str | None
    sentences: list[tuple[str, str]] = field(default_factory=list)


def read_paragraphs(folder: Path) -> list[Example]:
    examples = []
    for path in _files(folder):
        title = ""
        for number, line in enumerate(read_side_file(path).splitlines(), 1):
            if line.startswith("#"):
                title = line[1:].strip()
            elif line.strip():
                examples.append(_paragraph(title, line, f"{path}, line {number}"))
    return examples


def read_essays(folder: Path) -> list[Example]:
    """Each essay, and where paragraphs have two versions, the essay with the others too."""
    return read_each_essay(folder, lambda _, lines: _versions(lines))


def read_each_essay(
    folder: Path, read: Callable[[str, Sequence[str]], Iterable[Example]]
) -> list[Example]:
    """`read` is given the name in each `# NAME`, and the lines that follow it."""
    examples: list[Example] = []
    for path in _files(folder):
        for block in re.split(r"^# ", read_side_file(path), flags=re.MULTILINE)[1:]:
            name, *lines = block.splitlines()
            try:
                examples += read(name, lines)
            except (ArguscopeError, ValueError) as error:
                raise InputError(f"{path}: the essay {name} cannot be read. {error}") from None
    return examples


def _files(folder: Path) -> list[Path]:
    if not (paths := sorted(folder.rglob("*.txt"))):
        raise InputError(f"{folder} holds no written texts. Name a folder of .txt files with some.")
    return paths


def _paragraph(title: str, line: str, place: str) -> Example:
    kind, _, marked = (part.strip() for part in line.partition("|"))
    marks = list(_COMPONENT.finditer(marked))
    roles = [mark[1] for mark in marks]
    if kind not in _KINDS or not (not roles if kind == "none" else roles.count("C") == 1):
        raise InputError(
            f"{place} cannot be read. Write `KIND | TEXT` with one {{C claim}} unless it is none, "
            f"where KIND is one of: {', '.join(_KINDS)}."
        )
    starts = [len(_COMPONENT.sub(r"\2", marked[: mark.start()])) for mark in marks]
    components: list[Any] = [
        (start, start + len(mark[2]), *(("claim", at) if mark[1] == "C" else ("premise", None)))
        for at, (start, mark) in enumerate(zip(starts, marks, strict=True))
    ]
    essay = Essay.from_paragraphs([_COMPONENT.sub(r"\2", marked)])
    (whole,), (faults, relevant, enough) = essay.paragraphs, _KINDS[kind]
    claim = Span(*components[roles.index("C")][:2]) if roles else None
    passage = ReviewedPassage(whole, claim, tuple(Fault(f, 0, whole.end) for f in faults))
    review = Review(place, claim, (), (passage,) if claim else ())
    example = with_review(Example.unlabelled(essay), review)
    example.judgements[0, labels.RELEVANT :] = relevant, enough
    example.marks[:, labels.SHOWS] = np.nan
    return replace(example, title=title, structure=Structure.of(components))


def _versions(lines: Sequence[str]) -> Iterator[Example]:
    heading: dict[str, str] = {}
    paragraphs: list[list[_Paragraph]] = []
    is_open = False
    for line in map(str.strip, lines):
        key, _, value = line.partition(": ")
        if key in ("prompt", "title") and not paragraphs:
            heading[key] = value
        elif line.startswith("@@") and paragraphs:
            paragraphs[-1].append(_Paragraph(line[2:].strip()))
        elif line.startswith("@"):
            paragraphs.append([_Paragraph(line[1:].strip())])
        elif found := _SENTENCE.fullmatch(line):
            if not is_open:
                paragraphs.append([_Paragraph(None)])
            paragraphs[-1][-1].sentences.append((found[1] or "", found[2]))
        is_open = bool(line and paragraphs)
    for version in range(max(map(len, paragraphs))):
        yield _essay([versions[version % len(versions)] for versions in paragraphs], heading)


def _essay(paragraphs: Sequence[_Paragraph], heading: dict[str, str]) -> Example:
    texts = [
        " ".join(_CONCESSION.sub(r"\1", words) for _, words in p.sentences) for p in paragraphs
    ]
    essay = Essay.from_paragraphs(texts)
    tagged: list[tuple[str, Span]] = []
    concessions: list[tuple[Span, Span]] = []
    passages = []
    for paragraph, whole in zip(paragraphs, essay.paragraphs, strict=True):
        start, own = whole.start, len(tagged)
        for tags, words in paragraph.sentences:
            tagged.append((tags, Span(start, start + len(_CONCESSION.sub(r"\1", words)))))
            if found := _CONCESSION.search(words):
                conceded = Span(start + found.start(), start + found.end() - 2)
                concessions.append((tagged[-1][1], conceded))
            start = tagged[-1][1].end + 1
        if paragraph.label:
            passages.append(_passage(paragraph.label, whole, tagged[own:]))

    def having(tag: str) -> list[Span]:
        return [span for tags, span in tagged if tag in tags]

    objections = tuple(Objection(span, None) for span in having("O"))
    thesis = next(iter(having("T")), None)
    review = Review("", thesis, objections, tuple(passages), tuple(having("R")))
    example = Example.unlabelled(essay, [heading["prompt"]] if "prompt" in heading else [])
    example = with_review(example, review)
    example.roles[:, labels.ANSWER] = example.covered(*having("A"))
    for objects, run in groupby(enumerate(tagged), lambda row: "O" in row[1][0]):
        if objects:
            rows = [at for at, _ in run]
            near = "".join(tags for tags, _ in tagged[rows[0] : rows[-1] + 3])
            objecting = example.covered(*(tagged[at][1] for at in rows))
            example.roles[objecting, labels.UNANSWERED] = "A" not in near and "T" not in near
    for sentence, conceded in concessions:
        example.sides[example.characters(sentence)] = 0
        example.sides[example.characters(conceded)] = 1
    return replace(example, title=heading.get("title"))


def _passage(label: str, whole: Span, tagged: Sequence[tuple[str, Span]]) -> ReviewedPassage:
    point = next((span for tags, span in tagged if "P" in tags), None)
    shown = [span for tags, span in tagged if "F" in tags] or [whole]
    kind: Any = KINDS_BY_GUIDE_NAME.get(label, label)
    if kind in labels.STRENGTH_KINDS:
        return ReviewedPassage(whole, point, (), Strength(kind, shown[0].start, shown[-1].end))
    return ReviewedPassage(whole, point, (Fault(kind, shown[0].start, shown[-1].end),))

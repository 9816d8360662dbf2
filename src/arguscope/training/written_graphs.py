"""Essays written for training, with components and links inline, as recipes/README.md shows."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from arguscope.corpora.reviews import Review
from arguscope.document import Analysis, Component, ComponentType, Essay, Relation, Stance
from arguscope.training.examples import Example
from arguscope.training.labelling import with_graph, with_review
from arguscope.training.written import read_each_essay

_MARK = re.compile(r"\[(?P<number>\d+)(?P<role>[MCA]|[>!])(?P<target>\d*) (?P<words>[^\[\]]+)\]")
_ROOTS: dict[str, tuple[ComponentType, Stance | None]] = {
    "M": ("major_claim", None),
    "C": ("claim", "for"),
    "A": ("claim", "against"),
}


def read_graphs(folder: Path, reviews: Mapping[str, Review]) -> list[Example]:
    """A review of one goes by its name, and counts offsets in its text without the marks."""
    return read_each_essay(
        folder, lambda name, lines: [_example(_analysis(lines), reviews.get(name))]
    )


def _example(gold: Analysis, review: Review | None) -> Example:
    example = Example.unlabelled(gold.essay)
    if review is not None:
        example = with_review(example, review)
        # Most are sound throughout, and would teach that their style is.
        if not any(passage.faults for passage in review.passages):
            example.judgements[:] = np.nan
    return with_graph(example, gold)


def _analysis(lines: Sequence[str]) -> Analysis:
    title, *marked = filter(None, map(str.strip, lines))
    essay = Essay.from_paragraphs(map(_plain, marked), title)
    if "[" in essay.text or "]" in essay.text:
        raise ValueError("Close each mark, and begin it with its number and its role.")
    components, relations = [], []
    for at, (line, paragraph) in enumerate(zip(marked, essay.paragraphs, strict=True)):
        for mark in _MARK.finditer(line):
            name, start = (
                f"{at}.{mark['number']}",
                paragraph.start + len(_plain(line[: mark.start()])),
            )
            kind, stance = _ROOTS.get(mark["role"], ("premise", None))
            components.append(
                Component(name, kind, start, start + len(mark["words"]), stance=stance)
            )
            if kind == "premise":
                target = f"{at}.{mark['target']}"
                relations.append(
                    Relation(name, target, "attack" if mark["role"] == "!" else "support")
                )
    return Analysis(essay, tuple(components), tuple(relations))


def _plain(marked: str) -> str:
    return _MARK.sub(r"\g<words>", marked)

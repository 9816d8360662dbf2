"""Discourse trees from DPLP (Ji and Eisenstein 2014), and the two features read from them.

The tree is read as dependencies: a node's head is that of its first nucleus, and the heads of its
other children hang from it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from arguscope.corpora.tables import read_side_file
from arguscope.document import Span
from arguscope.errors import InputError

_COLUMNS = 10
_MIN_FOUND = 0.8  # DPLP's tokeniser respells some words.
_WORD = re.compile(r"[^\W_]+")
_ESCAPED_BRACKET = re.compile(r"-[LR][RSC]B-")
_NODE = re.compile(r"\(\((\d{1,9}),(\d{1,9})\),u?'(Nucleus|Satellite)',[^,]+\)")
_REMEDY = "Run DPLP on the text again."


@dataclass(frozen=True, slots=True)
class Discourse:
    """For each elementary unit, its place if its words were found, and the unit it hangs from."""

    spans: tuple[Span | None, ...]
    parents: tuple[int | None, ...]

    def connected(self, first: Span, second: Span) -> bool:
        """rstCon: a unit of one hangs from a unit of the other."""
        a, b = self._units(first), self._units(second)
        return bool(self._above(a) & b or self._above(b) & a)

    def share_parent(self, first: Span, second: Span) -> bool:
        """rstConParent: both hang from one unit outside them."""
        return bool(self._above(self._units(first)) & self._above(self._units(second)))

    def _units(self, span: Span) -> set[int]:
        return {at for at, unit in enumerate(self.spans) if unit and unit.overlap(span)}

    def _above(self, units: set[int]) -> set[int]:
        return {parent for at in units if (parent := self.parents[at]) is not None} - units


class _Node(NamedTuple):
    first: int
    last: int
    is_nucleus: bool
    head: int


def discourse_beside(folder: Path, name: str, text: str) -> Discourse | None:
    """The parse in NAME.txt.merge and NAME.txt.brackets, or in those without the .txt."""
    for stem in (f"{name}.txt", name):
        merge, brackets = folder / f"{stem}.merge", folder / f"{stem}.brackets"
        if merge.exists() or brackets.exists():
            return read_discourse(merge, brackets, text)
    return None


def read_discourse(merge: Path, brackets: Path, text: str) -> Discourse:
    tokens = list(_tokens(merge))
    units = {unit for _, unit in tokens}
    if not units or units != set(range(len(units))):
        raise InputError(f"{merge} does not number its units from 1 without a gap. {_REMEDY}")
    return Discourse(_spans(tokens, len(units), text, merge), _parents(brackets, len(units)))


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    lines = enumerate(read_side_file(path).split("\n"), 1)
    return ((number, line.strip()) for number, line in lines if line.strip())


def _tokens(path: Path) -> Iterator[tuple[str, int]]:
    for number, line in _lines(path):
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) != _COLUMNS or not re.fullmatch(r"[0-9]{1,9}", cells[-1]):
            raise InputError(
                f"{path}, line {number}, is not {_COLUMNS} tab-separated columns "
                f"that end in a unit's number. {_REMEDY}"
            )
        yield _ESCAPED_BRACKET.sub("", cells[2]), int(cells[-1]) - 1


def _spans(
    tokens: list[tuple[str, int]], units: int, text: str, path: Path
) -> tuple[Span | None, ...]:
    """The file has no offsets, so its words are aligned with the text's."""
    parsed = [(word.lower(), unit) for token, unit in tokens for word in _WORD.findall(token)]
    written = list(_WORD.finditer(text))
    sides = [word for word, _ in parsed], [word[0].lower() for word in written]
    found: list[list[re.Match[str]]] = [[] for _ in range(units)]
    for a, b, size in SequenceMatcher(None, *sides, autojunk=False).get_matching_blocks():
        for step in range(size):
            found[parsed[a + step][1]].append(written[b + step])
    if sum(map(len, found)) < _MIN_FOUND * max(map(len, sides)):
        raise InputError(f"{path} is the parse of another text, or of a part of it. {_REMEDY}")
    return tuple(Span(words[0].start(), words[-1].end()) if words else None for words in found)


def _parents(path: Path, units: int) -> tuple[int | None, ...]:
    parents: list[int | None] = [None] * units
    waiting: list[_Node] = []  # Children come before their parent.

    def join(first: int, last: int, is_nucleus: bool) -> None:
        children = [node for node in waiting if node.first >= first]
        starts = [first, *(child.last + 1 for child in children)]
        if children and starts == [*(child.first for child in children), last + 1]:
            head = next((child for child in children if child.is_nucleus), children[0]).head
        elif not children and 0 <= first == last < units:
            head = first
        else:
            raise InputError(f"{path} is not a tree over the text's {units} units. {_REMEDY}")
        for child in children:
            parents[child.head] = None if child.head == head else head
        waiting[len(waiting) - len(children) :] = [_Node(first, last, is_nucleus, head)]

    for number, line in _lines(path):
        if not (node := _NODE.fullmatch("".join(line.split()))):
            raise InputError(
                f"{path}, line {number}, is not like ((1, 2), 'Nucleus', 'span'). {_REMEDY}"
            )
        join(int(node[1]) - 1, int(node[2]) - 1, node[3] == "Nucleus")
    join(0, units - 1, True)  # The root is not listed.
    return tuple(parents)

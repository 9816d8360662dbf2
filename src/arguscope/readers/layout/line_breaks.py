"""Line breaks in typed text: an editor's wrapping, or the end of a sentence or a paragraph."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from arguscope.readers.blocks import Block, Role
from arguscope.readers.layout.cues import (
    LIST_MARK,
    ends_sentence,
    is_typed_by_sentence,
    starts_in_lower_case,
)
from arguscope.readers.layout.reflow import Line, reflow

_WRAP_WIDTHS = range(28, 161)
# In columns: a character is about half as wide as its type is high.
_TYPE_SIZE = 2.0
_LINE_HEIGHT = 2.4
_MIN_PARAGRAPHS_OF_LINES = 3


def resolve_line_breaks(blocks: Iterable[Block]) -> list[Block]:
    """Blocks of one paragraph each."""
    resolved: list[Block] = []
    for plain, group in groupby(blocks, key=_is_plain):
        run = list(group)
        # Paragraphs of one line each may be wrapped lines too, but that takes more evidence.
        if plain and _is_wrapped([line for block in run for line in _lines(block)], min_breaks=6):
            resolved += reflow(list(_placed(run)))
        else:
            resolved += [paragraph for block in run for paragraph in _paragraphs_in(block)]
    return resolved


def join_sentence_lines(blocks: list[Block], title: Block | None) -> list[Block]:
    """Where each sentence has its own line and wider gaps part the paragraphs, those paragraphs.

    It follows the marking of roles, so that no title, greeting or reference joins the text.
    """
    groups = [[block] for block in blocks[:1]]
    for last, block in pairwise(blocks):
        follows = block.under_line and last is not title and ends_sentence(last.text)
        if follows and _is_prose(last) and _is_prose(block) and block is not title:
            groups[-1].append(block)
        else:
            groups.append([block])
    of_lines = sum(len(group) > 1 for group in groups)
    lines = [block.text for block in blocks if _is_prose(block)]
    if of_lines < _MIN_PARAGRAPHS_OF_LINES or not is_typed_by_sentence(lines):
        return blocks
    for group in groups:
        group[0].text = " ".join(line.text for line in group)
    return [group[0] for group in groups]


def _is_prose(block: Block) -> bool:
    return block.role == Role.TEXT and not LIST_MARK.match(block.text)


def _is_plain(block: Block) -> bool:
    return block.role == Role.TEXT and not block.centred and not block.emphasised


def _lines(block: Block) -> list[str]:
    return [line.rstrip() for line in block.text.splitlines() if line.strip()]


def _paragraphs_in(block: Block) -> list[Block]:
    lines = _lines(block)
    if len(lines) == 1 or block.role not in (Role.TEXT, Role.CELL, Role.BOX):
        return [block]
    if _is_wrapped(lines, min_breaks=1):
        return [replace(block, text=part.text) for part in reflow(list(_placed([block])))]
    paragraphs = lines[:1]
    capitalises = sum(map(starts_in_lower_case, lines)) <= len(lines) / 2
    for last, line in pairwise(lines):
        if capitalises and len(last.split()) > 12 and _breaks_sentence(last, line):
            paragraphs[-1] += " " + line
        else:
            paragraphs.append(line)
    return [replace(block, text=text, under_line=at > 0) for at, text in enumerate(paragraphs)]


def _is_wrapped(lines: list[str], min_breaks: int) -> bool:
    """Whether most of the text is in lines of about one length that end within sentences."""
    lengths = sorted(map(len, lines))
    width = lengths[-1 - len(lengths) // 25]
    if width not in _WRAP_WIDTHS:
        return False
    full = [(a, b) for a, b in pairwise(lines) if len(a) + len(b.split()[0]) >= 0.8 * width]
    broken = [a for a, b in full if _breaks_sentence(a, b) or a.isupper()]
    if len(lines) == 2 and (width < 50 or not ends_sentence(lines[1])):
        return False
    return (
        len(broken) >= max(min_breaks, len(full) / 2) and sum(map(len, broken)) > sum(lengths) / 3
    )


def _breaks_sentence(line: str, following: str) -> bool:
    return (
        not ends_sentence(line)
        and starts_in_lower_case(following)
        and not LIST_MARK.match(following)
    )


def _placed(blocks: list[Block]) -> Iterator[Line]:
    row = 0
    for block in blocks:
        for line in block.text.splitlines():
            row += 1
            if text := line.strip():
                left = len(line[: line.index(text)].expandtabs(4))
                first_word = 1 + len(text.split()[0])
                yield Line(text, left, left + len(text), first_word, row * _LINE_HEIGHT, _TYPE_SIZE)
        row += 1

"""Any format's blocks into an `Essay`. Each block ends up in the text or in `left_out`."""

import re
from dataclasses import replace

from arguscope.document import Essay, LeftOut
from arguscope.readers.blocks import Block, Role
from arguscope.readers.characters import with_common_symbols, with_plain_fractions
from arguscope.readers.layout.cues import ASSIGNMENT_LABEL, BULLET
from arguscope.readers.layout.headings import mark_headings
from arguscope.readers.layout.letters import mark_sign_off
from arguscope.readers.layout.line_breaks import join_sentence_lines, resolve_line_breaks
from arguscope.readers.layout.opening import boxed_title, mark_opening
from arguscope.readers.layout.references import mark_references, split_off_references
from arguscope.readers.layout.sections import (
    join_drop_caps,
    join_interrupted,
    mark_abstract,
    mark_furniture,
)
from arguscope.readers.layout.whole_text import whole_text
from arguscope.text import tidy

# After a unit, a raised number is a power.
_NOTE_MARK = re.compile(
    r"(?<=[.,;:?!\"”’])[⁰¹²³⁴-⁹]+"
    r"|(?<=[a-z]{4})(?<!metre|meter|miles|yards|nches)(?<!metres|meters)"
    r"(?<!feet|mile|inch)[⁰¹²³⁴-⁹]+"
)
_BODY = (Role.TEXT, Role.ITEM)
_UNDECIDED = (*_BODY, Role.TITLE, Role.HEADING)


def lay_out(blocks: list[Block]) -> Essay:
    """Blocks that hold more than white space, in reading order, as title and paragraphs."""
    blocks = [
        replace(block, text=text)
        for block in resolve_line_breaks(join_drop_caps(blocks))
        if (text := with_plain_fractions(with_common_symbols(tidy(block.text))))
    ]
    blocks = split_off_references(blocks)
    mark_furniture(blocks)
    blocks = join_interrupted(blocks)
    title = mark_opening([block for block in blocks if block.role in _UNDECIDED])
    title = title or boxed_title(blocks)
    for mark in (mark_abstract, mark_references, mark_sign_off, mark_headings):
        mark([block for block in blocks if block.role in _UNDECIDED and block is not title])
    blocks = join_sentence_lines(blocks, title)
    body = (_without_marks(block.text) for block in blocks if block.role in _BODY)
    essay = Essay.from_paragraphs(body, title.text if title else None)
    left_out = tuple(_left_out([b for b in blocks if b.role not in _BODY and b is not title]))
    asked = (_without_label(block.text) for block in blocks if block.role == Role.ASSIGNMENT)
    prompt = " ".join(asked).strip() or None
    return replace(essay, left_out=left_out, prompt=prompt, whole_text=whole_text(blocks))


def _without_label(assignment: str) -> str:
    label = ASSIGNMENT_LABEL.match(assignment)
    return assignment[label.end() :] if label else assignment


def _without_marks(text: str) -> str:
    """A paragraph without its bullet and the raised numbers that point to notes."""
    bullet = BULLET.match(text)
    return _NOTE_MARK.sub("", text[bullet.end() if bullet else 0 :]) or text


def _left_out(blocks: list[Block]) -> list[LeftOut]:
    """One entry for each block, but one for all the cells of a table and each running header."""
    entries: list[LeftOut] = []
    headers = set()
    for block in blocks:
        reason = (Role.HEADING if block.role == Role.TITLE else block.role).value
        if block.role == Role.CELL and entries and entries[-1].reason == reason:
            entries[-1] = LeftOut(f"{entries[-1].text} | {block.text}", reason)
        elif block.role != Role.MARGIN or block.text not in headers:
            entries.append(LeftOut(block.text, reason))
        if block.role == Role.MARGIN:
            headers.add(block.text)
    return entries

"""What stands between paragraphs: headings, captions, tables, an abstract."""

import re
from itertools import pairwise

from arguscope.readers.blocks import Block, Role
from arguscope.readers.layout import cues
from arguscope.readers.layout.titles import LONGEST_TITLE_WORDS, writes_full_stops

_WORD_COUNT = re.compile(
    r"[(\[]?(?:(?:total )?(?:word count|words)\W{0,3}[\d,]+(?: words)?|[\d,]+ words)[.)\]]*",
    re.IGNORECASE,
)
_CONTENTS_LINE = re.compile(r"(?:\. ?){5}\d{1,3}$")
_FEWEST_PROSE_WORDS = 20


def mark_furniture(blocks: list[Block]) -> None:
    """Mark what a line's own wording or container gives away, and read the rest as text."""
    _resolve_containers(blocks)
    mostly_emphasised = _holds_most(blocks, [b for b in blocks if b.emphasised])
    mostly_centred = _holds_most(blocks, [b for b in blocks if b.centred])
    for block in blocks:
        block.emphasised &= not mostly_emphasised
        block.centred &= not mostly_centred
        if block.role in (Role.TITLE, Role.HEADING) and block.word_count > LONGEST_TITLE_WORDS:
            block.role = Role.TEXT
        if block.role == Role.TEXT:
            block.role = _role_by_wording(block)


def join_interrupted(blocks: list[Block]) -> list[Block]:
    """A figure or a table that was placed within a sentence does not end its paragraph."""
    joined: list[Block] = []
    unfinished, interrupted = None, False
    for block in blocks:
        if block.role in (Role.CAPTION, Role.CELL):
            interrupted = True
            joined.append(block)
            continue
        goes_on = block.role == Role.TEXT and cues.starts_in_lower_case(block.text)
        if unfinished and interrupted and goes_on:
            unfinished.text += " " + block.text
            block = unfinished
        else:
            joined.append(block)
        is_open = block.text[0].isupper() and not cues.ends_sentence(block.text)
        unfinished, interrupted = block if is_open and block.role == Role.TEXT else None, False
    return joined


def mark_abstract(blocks: list[Block]) -> None:
    for heading, summary in pairwise(blocks[:-2][:8]):
        if heading.text.rstrip(":").lower() == "abstract":
            heading.role = summary.role = Role.ABSTRACT
        elif heading.role == Role.ABSTRACT and re.match(r"(?i)key ?words:", summary.text):
            summary.role = Role.ABSTRACT


def mark_headings(blocks: list[Block]) -> None:
    punctuated = writes_full_stops([block.text for block in blocks])
    before = None
    for block, following in pairwise(blocks):
        # A short line may also go on with a sentence, or be one of a list.
        may_start = before is None or before.role != Role.TEXT or _is_closed(before, punctuated)
        unmarked = may_start and _is_plain_heading(block.text, following, punctuated)
        if _is_marked_heading(block) or (block.role == Role.TEXT and unmarked):
            block.role = Role.HEADING
        before = block


def _is_closed(block: Block, punctuated: bool) -> bool:
    if cues.leads_on(block.text) or block.text.endswith(":"):
        return False
    return cues.ends_sentence(block.text) or block.word_count > 20 or not punctuated


def _is_marked_heading(block: Block) -> bool:
    text = block.text
    if cues.SECTION_NAME.fullmatch(text):
        return True
    if not (block.emphasised or block.centred) or block.word_count > 14 or cues.leads_on(text):
        return False
    return not text.endswith((".", "!")) or cues.is_title_case(text)


def _is_plain_heading(text: str, following: Block, punctuated: bool) -> bool:
    words = len(text.split())
    if following.word_count < max(12, 2 * words) or cues.starts_in_lower_case(following.text):
        return False
    if not (text[0].isupper() or text[0].isdigit()) or cues.leads_on(text):
        return False
    if text.endswith((".", "!", ":", '"', "”")) or cues.LIST_MARK.match(following.text):
        return False
    if cues.is_title_case(text) and not following.text.isupper():
        return words <= 12
    return punctuated and words <= 7 and text[-1].isalnum() and not cues.is_first_person(text)


def _resolve_containers(blocks: list[Block]) -> None:
    """Prose in a table or a text box is part of the essay; labels and figures are not."""
    contained = [block for block in blocks if block.role in (Role.CELL, Role.BOX)]
    prose = [
        block
        for block in contained
        if block.word_count >= _FEWEST_PROSE_WORDS
        or (block.word_count >= _FEWEST_PROSE_WORDS / 2 and cues.ends_sentence(block.text))
    ]
    outside = "\n".join(block.text for block in blocks if block.role == Role.TEXT)
    holds_essay = _holds_most(blocks, prose) or (contained and not outside)
    for block in contained if holds_essay else prose:
        # A pull quote repeats words of the essay.
        if block.text.strip('"“”') not in outside:
            block.role = Role.TEXT


def _holds_most(blocks: list[Block], part: list[Block]) -> bool:
    return sum(len(block.text) for block in part) > 0.6 * sum(len(block.text) for block in blocks)


def _role_by_wording(block: Block) -> Role:
    text = block.text
    if not any(map(str.isalnum, text)):
        return Role.DIVIDER
    if cues.BULLET.match(text):
        return Role.ITEM
    if block.word_count > 45:
        return Role.TEXT
    if cues.PAGE_NUMBER.fullmatch(text):
        return Role.PAGE_NUMBER
    if _WORD_COUNT.fullmatch(text):
        return Role.WORD_COUNT
    if _CONTENTS_LINE.search(text):
        return Role.CONTENTS
    return Role.CAPTION if cues.CAPTION.match(text) else Role.TEXT

"""What stands between paragraphs: headings, captions, tables, an abstract."""

import re
from itertools import pairwise

from arguscope.readers.blocks import Block, Role
from arguscope.readers.layout import cues
from arguscope.readers.layout.titles import LONGEST_TITLE_WORDS, writes_full_stops

_CAPTION = re.compile(
    r"(?i:fig(?:ure|\.)?|table|chart|graph|image|photo|picture|diagram|exhibit|illustration) ?"
    r"(?:\d+(?:\.\d+)?|[IVX]+)[a-z]?(?:$|\s*[.:|–—-](?!\d)| [A-Z])"
    r"|(?i:photo|image|picture)(?: credit| source)?:|Note\. |Source: "
)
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
        if block.role == Role.ITEM and (bullet := cues.BULLET.match(block.text)):
            block.text = block.text[bullet.end() :] or block.text


def mark_abstract(blocks: list[Block]) -> None:
    for heading, summary in pairwise(blocks[:-2][:8]):
        if heading.text.rstrip(":").lower() == "abstract":
            heading.role = summary.role = Role.ABSTRACT
        elif heading.role == Role.ABSTRACT and re.match(r"(?i)key ?words:", summary.text):
            summary.role = Role.ABSTRACT


def mark_headings(blocks: list[Block]) -> None:
    punctuated = writes_full_stops([block.text for block in blocks])
    for index in reversed(range(len(blocks) - 1)):
        block, following = blocks[index], blocks[index + 1]
        if block.role == Role.TEXT and not (index and _is_unfinished(blocks[index - 1])):
            if _is_heading(block, following, punctuated):
                block.role = Role.HEADING


def _is_unfinished(block: Block) -> bool:
    """Whether the next line belongs to this paragraph's last sentence."""
    return block.text.endswith(":") or cues.leads_on(block.text.rstrip('"“ '))


def _is_heading(block: Block, following: Block, punctuated: bool) -> bool:
    text, words = block.text, block.word_count
    if cues.leads_on(text) or words > 14:
        return False
    if block.emphasised or block.centred:
        return not text.endswith((".", "!")) or cues.is_title_case(text)
    heads_prose = following.word_count >= max(12, 2 * words) or following.role == Role.HEADING
    if not heads_prose or not (text[0].isupper() or text[0].isdigit()):
        return False
    if cues.starts_in_lower_case(following.text) or text.endswith((".", "!", '"', "”")):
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
    return Role.CAPTION if _CAPTION.match(text) else Role.TEXT

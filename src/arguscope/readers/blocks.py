"""What every format's reader gives: the file's paragraphs, with what the file says about each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    """What a block is. The value is the reason given where the block is left out."""

    TEXT = "text"
    TITLE = "title"
    HEADING = "heading"
    ITEM = "list item"
    CELL = "table"
    BOX = "text box"

    ABSTRACT = "abstract"
    ASSIGNMENT = "assignment"
    CAPTION = "caption"
    COMMENT = "comment"
    CONTENTS = "table of contents"
    DIVIDER = "divider"
    FOOTNOTE = "footnote"
    GREETING = "greeting"
    HIDDEN = "hidden text"
    LINE_NUMBER = "line numbers"
    MARGIN = "running header or footer"
    NAME_BLOCK = "name block"
    NAVIGATION = "navigation"
    PAGE_NUMBER = "page number"
    PICTURE = "picture"
    PLACEHOLDER = "placeholder"
    REFERENCE = "reference list"
    SIGN_OFF = "sign-off"
    STRUCK = "struck-out text"
    WORD_COUNT = "word count"


@dataclass(slots=True)
class Block:
    """A paragraph of the file; a line break within it is "\\n". Layout revises its `role`."""

    text: str
    role: Role = Role.TEXT
    emphasised: bool = False
    """Bold, larger or otherwise set off from the paragraphs around it."""
    centred: bool = False
    under_line: bool = False
    """Only a line break, and no wider gap, parts it from the block before."""

    @property
    def word_count(self) -> int:
        return len(self.text.split())


class Pieces:
    """A paragraph as it is being read: its text, and the words within it that do not count."""

    def __init__(self) -> None:
        self.text: list[str] = []
        self.all_bold = True
        self._set_aside: dict[Role, list[str]] = {}

    def add(self, text: str, aside: Role | None = None, *, bold: bool = False) -> None:
        if aside is None:
            self.text.append(text)
            self.all_bold &= bold or not text.strip()
            return
        self._set_aside.setdefault(aside, []).append(text)
        # Spaces that were struck out or made white with a word still part its neighbours.
        if text[:1].isspace() and text[-1:].isspace():
            self.text.append(" ")

    def blocks(self, role: Role, centred: bool = False) -> Iterator[Block]:
        if self.text:
            yield Block("".join(self.text), role, self.all_bold, centred)
        for aside, pieces in self._set_aside.items():
            yield Block("".join(pieces), aside)


_STYLE_ROLES = {
    "title": Role.TITLE,
    "subtitle": Role.HEADING,
    "heading": Role.HEADING,
    "caption": Role.CAPTION,
    "bibliography": Role.REFERENCE,
    "commenttext": Role.COMMENT,
    "annotationtext": Role.COMMENT,
    "toc": Role.CONTENTS,
    "tocheading": Role.CONTENTS,
    "contents": Role.CONTENTS,
    "contentsheading": Role.CONTENTS,
    "listbullet": Role.ITEM,
    "listnumber": Role.ITEM,
}


def role_of_style(name: str) -> Role | None:
    """The role of a word processor's built-in style, whose stored name is always English."""
    return _STYLE_ROLES.get(re.sub(r"[\W\d_]", "", name).lower())


def nested_role(outer: Role, own: Role | None) -> Role:
    """The role of a paragraph in a container: a heading in a footnote is still a footnote."""
    open_to_styles = outer in (Role.TEXT, Role.ITEM, Role.CELL, Role.BOX)
    return own if own and open_to_styles else outer

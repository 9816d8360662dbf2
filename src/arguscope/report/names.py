"""Names for the files that are written about essays."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from textwrap import shorten

from pathvalidate import sanitize_filename

from arguscope.document import Essay, Source
from arguscope.report.wording import one_line

# File systems allow 255; a number and an extension still have to fit.
_MAX_BYTES = 200


class FileNames:
    """Gives out stems that are safe and distinct on Linux, macOS and Windows."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = set(map(_identity, reserved))
        self._tries: Counter[str] = Counter()

    def stem_for(self, source: Source, author: str | None) -> str:
        """A new stem: a plain file's own, or for a class set the student's name."""
        own = _safe(source.stem)
        author = _safe(author or "")
        wanted = (author or own if source.in_class_set else own or author) or "essay"
        stem, key = wanted, _identity(wanted)
        while _identity(stem) in self._taken:
            self._tries[key] += 1
            stem = f"{wanted}-{self._tries[key] + 1}"
        self._taken.add(_identity(stem))
        return stem


def file_name_of(source: str) -> str:
    """The last part of a path, whichever system wrote it."""
    return Source.parse(source).name


def file_label_of(essay: Essay) -> str:
    """The file's name and, without an author, its folder: that may be all that names one."""
    return "/".join(Source.parse(essay.source).parts[-1 if essay.author else -2 :])


def writer_of(essay: Essay) -> str:
    """Whose essay it is: its author, or else the start of its name block, or else its file."""
    block = (part.text for part in essay.left_out if part.reason == "name block")
    name = essay.author or shorten(" · ".join(block).replace("\n", " · "), 80, placeholder="…")
    return one_line(name or file_label_of(essay))


def _safe(name: str) -> str:
    # A table's row is "class#3", and in a link the "#" would start a fragment.
    name = re.sub(r"#(?=\d+$)", "-", one_line(name))
    return sanitize_filename(name, "-", max_len=_MAX_BYTES, fs_encoding="utf-8").strip(" .-")


def _identity(stem: str) -> str:
    return unicodedata.normalize("NFD", stem.upper().casefold())

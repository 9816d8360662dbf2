"""Names for the files that are written about essays."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from arguscope.document import Analysis, Essay, Refusal
from arguscope.report.wording import one_line

_INSIDE_A_CLASS_SET = re.compile(r"\.(zip|csv|tsv|xlsx|jsonl|ndjson)(?=[/\\#])", re.IGNORECASE)
# A table's row is "class.csv#3".
_EXTENSION = re.compile(r"(?<=.)\.[A-Za-z][A-Za-z0-9]{0,7}(?=(#\d+)?$)")
_SEPARATOR = re.compile(r"[/\\]")
_UNSAFE = re.compile(r'[<>:"/\\|?*]+|#(?=\d+$)')
_WINDOWS_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(?=\.|$)", re.I)
# File systems allow 255; a number and an extension still have to fit.
_MAX_BYTES = 200


class FileNames:
    """Gives out stems that are safe and distinct on Linux, macOS and Windows."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = set(map(_identity, reserved))
        self._tries: Counter[str] = Counter()

    def stem_for(self, result: Analysis | Refusal) -> str:
        """A new stem: a plain file's own, or for a class set the student's name."""
        origin = result if isinstance(result, Refusal) else result.essay
        source = origin.source or ""
        own = _safe(_EXTENSION.sub("", file_name_of(source)))
        author = _safe(origin.author or "")
        wanted = (author or own if _INSIDE_A_CLASS_SET.search(source) else own or author) or "essay"
        stem, key = wanted, _identity(wanted)
        while _identity(stem) in self._taken:
            self._tries[key] += 1
            stem = f"{wanted}-{self._tries[key] + 1}"
        self._taken.add(_identity(stem))
        return stem


def file_name_of(source: str) -> str:
    """The last part of a path, whichever system wrote it."""
    return _SEPARATOR.split(source)[-1]


def file_label_of(essay: Essay) -> str:
    """The file's name and, without an author, its folder: that may be all that names one."""
    return "/".join(_SEPARATOR.split(essay.source or "")[-1 if essay.author else -2 :])


def _safe(name: str) -> str:
    name = _UNSAFE.sub("-", one_line(name))
    name = name.encode()[:_MAX_BYTES].decode(errors="ignore").strip(" .-")
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def _identity(stem: str) -> str:
    return unicodedata.normalize("NFD", stem.upper().casefold())

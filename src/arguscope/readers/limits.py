"""How much the readers take. Past a limit, input is refused, never cut."""

import re
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO

from arguscope.errors import InputError

MEGABYTE = 1024 * 1024
# English has about six; the rest is room for white space and web addresses.
_CHARACTERS_PER_WORD = 20
# About what the model makes of a text. An essay has 1.3 a word, but "!!!" has one a character.
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,8}|[A-Z]{1,6}|[0-9]{1,3}|\S")
_TOKENS_PER_WORD = 2
# A file may hold this many times an essay's words, as notes and references do not count.
_ROOM_FOR_LEFT_OUT = 3
# A parsed tag costs some 250 bytes, so the default keeps a document's tree near 200 MB.
_TAGS_PER_MB = 30_000


@dataclass(frozen=True, slots=True)
class Limits:
    words: int = 10_000
    document_mb: float = 25
    pdf_pages: int = 50
    zip_members: int = 5_000
    zip_mb: float = 500

    @property
    def document_bytes(self) -> int:
        return int(self.document_mb * MEGABYTE)

    def for_package(self) -> "Limits":
        """The limits of a docx or odt: a low one on a class's files is not meant for its parts."""
        return replace(self, zip_members=max(self.zip_members, DEFAULT_LIMITS.zip_members))

    def check_essay(self, text: str) -> None:
        """Refuse an essay that is too long."""
        self._check_length(text, self.words)

    def check_whole_text(self, text: str) -> None:
        """Refuse, before any costly step, a text that is too long whatever is left out of it."""
        self._check_length(text, self.words * _ROOM_FOR_LEFT_OUT + 1_000)

    def check_size(self, size: int, subject: str = "The file is") -> None:
        if size > self.document_bytes:
            raise InputError(
                f"{subject} larger than the limit of {self.document_mb:g} MB. "
                "Save a copy with the essay's text alone.",
                "max_document_mb",
            )

    def read(self, stream: IO[bytes]) -> bytes:
        """A document's bytes, read in pieces since a pipe does not tell its size."""
        data = bytearray()
        while piece := stream.read(MEGABYTE):
            data += piece
            self.check_size(len(data))
        return bytes(data)

    def check_markup(self, tags: int) -> None:
        if tags > max(self.document_mb, 1) * _TAGS_PER_MB:
            raise InputError(
                "The document is too large: it holds far more markup than an essay needs. "
                "Save a copy with the essay's text alone.",
                "max_document_mb",
            )

    def _check_length(self, text: str, words: int) -> None:
        if len(text.split(maxsplit=words)) > words:
            cause = f"it has more than {self.words:,} words"
        elif len(text) > words * _CHARACTERS_PER_WORD:
            cause = f"it has more characters than {self.words:,} words need"
        elif next(islice(_TOKEN.finditer(text), words * _TOKENS_PER_WORD, None), None):
            raise InputError(
                f"The text is too long: it has more marks and signs than {self.words:,} words "
                "need. Delete the long runs of them.",
                "max_words",
            )
        else:
            return
        raise InputError(f"The text is too long: {cause}. Split it.", "max_words")


DEFAULT_LIMITS = Limits()

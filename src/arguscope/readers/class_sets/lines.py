"""A text table's lines, decoded as they are read."""

import io
import re
from collections.abc import Iterator
from typing import IO

from arguscope.readers.decoding import marked_encoding

# What stands around a table that was copied from Markdown.
CODE_FENCE = re.compile(r"```\w*\s*")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def lines_of(stream: IO[bytes], longest: int) -> Iterator[str]:
    """Lines with their ends. One that is not UTF-8 is Windows-1252.

    Of a line longer than `longest`, only enough is kept to show that it is too long.
    """
    encoding = marked_encoding(stream.read(4)) or "utf-8-sig"
    stream.seek(0)
    errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
    text = io.TextIOWrapper(stream, encoding, errors, newline="")
    while line := text.readline(longest + 1):
        rest = line
        while len(rest) > longest and not rest.endswith(("\r", "\n")):
            rest = text.readline(longest + 1)
        if _NOT_UTF8.search(line):
            line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
        yield line

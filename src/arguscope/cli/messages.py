"""Errors and warnings: one plain line each, on standard error."""

import sys


def tell(message: str) -> None:
    # A file's name may hold line breaks or terminal escapes.
    line = "".join(character if character.isprintable() else " " for character in message)
    print(f"arguscope: {line}", file=sys.stderr)

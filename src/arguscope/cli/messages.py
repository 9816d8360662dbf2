"""Errors and warnings: one plain line each, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from arguscope.errors import ArguscopeError, Setting

# The library names the setting that would help, and the command adds its flag.
_REMEDIES: dict[Setting, str] = {
    "max_words": "Or raise --max-words.",
    "max_document_mb": "Or raise --max-document-mb.",
    "max_pdf_pages": "Or raise --max-pdf-pages.",
    "max_zip_members": "Or raise --max-zip-members.",
    "max_zip_mb": "Or raise --max-zip-mb.",
    "text_column": "Give it with --text-column.",
    "name_column": "Give it with --name-column.",
    "verbatim": "Or leave out --verbatim and --gold-spans.",
    "gold_spans": "Or leave out --gold-spans.",
    "verbatim_predictions": "`arguscope analyze --verbatim` does that.",
    "label_map": "Give the file with --label-map.",
    "format": "Give it with --format.",
    "out": "Give it with --out.",
    "overwrite": "Or replace it with --overwrite.",
    "resume": "Or leave out --resume to start again.",
    "jobs": "Set their number with --jobs.",
    "adapter": "`arguscope train --conclusions` makes one.",
    "base_model": "--base-model names that folder too.",
    "data": "--data names another folder, and --no-save needs none.",
    "port": "Give it with --port; 0 takes any free one.",
    "cache": "Give it with --cache.",
    "refill_cache": "--only names the units, and --refill-cache makes their text again.",
    "only": "--only chooses units, and --dry-run lists them.",
    "arguments": "Give the number with --arguments.",
    "encoder": "Give it with --encoder.",
    "word_vectors": "Give it with --word-vectors.",
    "tagger": "That is --tagger suffixes.",
    "features": "That is --features generable.",
}


def with_flag(message: str, setting: Setting | None) -> str:
    """A message of the library, as the command words it."""
    return f"{message} {_REMEDIES[setting]}" if setting else message


def tell(message: str | ArguscopeError) -> None:
    if isinstance(message, ArguscopeError):
        message = with_flag(str(message), message.setting)
    # A file's name may hold line breaks or terminal escapes.
    line = "".join(character if character.isprintable() else " " for character in message)
    print(f"arguscope: {line}", file=sys.stderr)


def wrong_usage(message: str | ArguscopeError) -> typer.Exit:
    """The exit to raise, once the message is told."""
    tell(message)
    return typer.Exit(2)


@contextmanager
def as_wrong_usage() -> Iterator[None]:
    try:
        yield
    except ArguscopeError as error:
        raise wrong_usage(error) from None

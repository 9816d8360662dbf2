"""`arguscope conclude`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from arguscope import analyzer
from arguscope.cli.messages import tell, wrong_usage
from arguscope.conclusions import prepare
from arguscope.errors import InputError
from arguscope.formats.json_values import json_bytes, parse_json, validated
from arguscope.report.wording import one_line
from arguscope.text import decode_lines

_PANEL = "Conclusions"
_JSONL = 'Read {"premises": [...]} from each line, and write {"conclusion": "..."}. - is stdin.'
_ADAPTER = "An adapter made by `train --conclusions`, instead of the shipped one."
_BASE_MODEL = "A folder that holds the base model, instead of the download at first use."

AdapterOption = Annotated[
    Path | None, typer.Option("--adapter", metavar="DIR", help=_ADAPTER, rich_help_panel=_PANEL)
]
BaseModelOption = Annotated[
    Path | None,
    typer.Option("--base-model", metavar="DIR", help=_BASE_MODEL, rich_help_panel=_PANEL),
]


@dataclass(frozen=True, slots=True)
class _Request:
    premises: list[str]


def conclude(
    premises: Annotated[
        list[str] | None, typer.Argument(metavar="PREMISE...", help="Each in quotes.")
    ] = None,
    jsonl: Annotated[str | None, typer.Option(metavar="FILE", help=_JSONL)] = None,
    adapter: AdapterOption = None,
    base_model: BaseModelOption = None,
) -> None:
    """Write the conclusion that premises point to. It is machine-written, and may be wrong."""
    if bool(premises) == (jsonl is not None):
        raise wrong_usage("Give either premises, each in quotes, or --jsonl with a file of them.")
    if jsonl not in (None, "-") and not os.path.exists(jsonl):  # noqa: PTH110 (Path's can raise)
        raise InputError(f"{jsonl} does not exist. Check the path.")
    prepare(adapter, base_model)
    conclusion_of = partial(analyzer.conclude, adapter=adapter)
    if jsonl is None:
        # An argument may hold bytes that are not text.
        texts = [os.fsencode(text).decode(errors="replace") for text in premises or ()]
        if line := one_line(conclusion_of(texts)):
            print(line.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
        else:
            tell("There is no conclusion: the model wrote none that agrees with the premises.")
    elif not _answer_lines(jsonl, conclusion_of):
        raise typer.Exit(1)


def _answer_lines(path: str, conclusion_of: Callable[[list[str]], str]) -> bool:
    """One line out for each that is not blank, at once. False if any was refused."""
    all_answered = True
    for number, line in enumerate(_lines(path), 1):
        if not line.strip():
            continue
        answer: dict[str, str | None]
        try:
            answer = {"conclusion": conclusion_of(_premises_in(line)) or None}
        except InputError as error:
            answer, all_answered = {"conclusion": None, "error": str(error)}, False
            tell(f"Line {number}: {error}")
        sys.stdout.buffer.write(json_bytes(answer) + b"\n")
        sys.stdout.buffer.flush()
    return all_answered


def _lines(path: str) -> Iterator[bytes]:
    if path == "-" and sys.stdin is None:
        raise InputError("Standard input is closed. Name a file instead of -.")
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
            # A pipe's lines are answered as they come, so it is not looked through first.
            yield from map(str.encode, decode_lines(stream)) if stream.seekable() else stream
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}). Name a JSONL file.") from None


def _premises_in(line: bytes) -> list[str]:
    try:
        return validated(_Request, parse_json(line), "line").premises
    except InputError:
        raise InputError(
            'This is not an object with a list of premises. Write {"premises": ["...", "..."]} '
            "on one line, in UTF-8."
        ) from None

"""Request bodies, read within a limit and only ever into memory."""

import sys
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from http import HTTPStatus

from fastapi import HTTPException, Request
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect

from arguscope.classroom.uploads import Upload
from arguscope.errors import InputError
from arguscope.formats.json_values import parse_json, validated
from arguscope.readers.limits import MEGABYTE
from arguscope.text import encodable

MAX_JSON_MB = 4
# A folder of a thousand essays, with their attachments.
MAX_FILES = 5000
MAX_PROMPT_CHARACTERS = 20_000
# A form wraps a file in boundaries and headers; a file just within the limit must still pass.
_WRAPPING = 64 * 1024


@dataclass(frozen=True, slots=True)
class Body:
    fields: dict[str, object]
    uploads: tuple[Upload, ...] = ()

    def text(self, name: str) -> str | None:
        text = self.fields.get(name)
        if text is not None and not isinstance(text, str):
            raise InputError(f'The request\'s "{name}" is not text. Give it as a JSON string.')
        return text and encodable(text)

    @property
    def prompt(self) -> str | None:
        return checked_prompt(self.text("prompt") or "")

    @property
    def conclusions(self) -> bool:
        asked = self.fields.get("conclusions")
        if asked not in (None, False, True, "", "false", "true"):  # A form has only text.
            raise InputError('The request\'s "conclusions" is not true or false. Give one of them.')
        return asked in (True, "true")


def checked_prompt(prompt: str) -> str | None:
    if len(prompt := prompt.strip()) > MAX_PROMPT_CHARACTERS:
        raise InputError(
            f"The assignment has more than {MAX_PROMPT_CHARACTERS:,} characters. "
            "Shorten it to the question itself."
        )
    return prompt or None


class _MemoryParser(MultiPartParser):
    """A parser that never moves an upload to a temporary file, as Starlette's does past 1 MB."""

    spool_max_size = sys.maxsize


async def read_body(request: Request, upload_mb: float, remedy: str) -> Body:
    """A form with uploads, or else JSON. `remedy` is what to do about one that is too large."""
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        return await read_json(request, remedy)
    chunks = _limited(request, upload_mb, remedy)
    parser = _MemoryParser(
        request.headers, chunks, max_files=MAX_FILES, max_part_size=MAX_JSON_MB * MEGABYTE
    )
    try:
        parts = (await parser.parse()).multi_items()
    except MultiPartException as error:
        cause = error.message.rstrip(".")
        raise InputError(f"The upload cannot be read ({cause}). {remedy}") from None
    uploads = []
    for _, part in parts:
        if not isinstance(part, str):
            with part.file as file:
                data = file.read()
            # A form in which no file was chosen still sends the field.
            if part.filename or data:
                uploads.append((part.filename or "upload", data))
    texts = {name: part for name, part in parts if isinstance(part, str)}
    return Body(dict(texts), tuple(uploads))


async def read_json(request: Request, remedy: str = "Send a shorter essay.") -> Body:
    content = b"".join([chunk async for chunk in _limited(request, MAX_JSON_MB, remedy)])
    try:
        return Body(validated(dict, parse_json(content), "request"))
    except InputError:
        raise HTTPException(
            HTTPStatus.BAD_REQUEST,
            'The request is not a JSON object. Send {"text": "..."}, or upload a file as a form.',
        ) from None


async def _limited(request: Request, megabytes: float, remedy: str) -> AsyncGenerator[bytes, None]:
    """Refuses by the declared length before reading, and a chunked body as it passes the limit."""
    max_bytes = megabytes * MEGABYTE + _WRAPPING
    too_large = HTTPException(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"This is larger than {megabytes:g} MB. {remedy}"
    )
    if int(request.headers.get("content-length", 0)) > max_bytes:
        raise too_large
    size = 0
    try:
        async for chunk in request.stream():
            size += len(chunk)
            if size > max_bytes:
                raise too_large
            yield chunk
    except ClientDisconnect:
        raise HTTPException(
            HTTPStatus.BAD_REQUEST, "The request broke off. Send it again."
        ) from None

"""Every reply of the API, and every error, is a record."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus

from fastapi import Response
from starlette.types import Receive, Scope, Send

from arguscope.document import Analysis, Refusal
from arguscope.formats.record import record_line

JSON = "application/json"
_SECONDS_OF_SILENCE = 1


class _EarlyResponse(Response):
    """A reply that is sent at once, but ends only when the client stops sending.

    To close on a client that is still sending resets the connection, and loses it the reply.
    """

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = {"status": self.status_code, "headers": self.raw_headers}
        await send({"type": "http.response.start", **start})
        await send({"type": "http.response.body", "body": self.body, "more_body": True})
        with suppress(TimeoutError):
            while (await asyncio.wait_for(receive(), _SECONDS_OF_SILENCE)).get("more_body"):
                pass
        await send({"type": "http.response.body"})


def record_reply(result: Analysis | Refusal) -> Response:
    status = HTTPStatus.OK if isinstance(result, Analysis) else HTTPStatus.UNPROCESSABLE_ENTITY
    return Response(record_line(result), status, media_type=JSON)


def error_reply(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    kind = _EarlyResponse if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE else Response
    return kind(record_line(Refusal(None, message)), status, headers, JSON)

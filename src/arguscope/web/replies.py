"""Every reply of the API, and every error, is a record."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Response

from arguscope.document import Analysis, Refusal
from arguscope.formats.record import record_line

JSON = "application/json"


def record_reply(result: Analysis | Refusal) -> Response:
    status = HTTPStatus.OK if isinstance(result, Analysis) else HTTPStatus.UNPROCESSABLE_ENTITY
    return Response(record_line(result), status, media_type=JSON)


def error_reply(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(record_line(Refusal(None, message)), status, headers, JSON)

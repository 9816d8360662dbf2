"""The routes, guards and error replies, joined."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from arguscope.analyzer import Analyzer
from arguscope.classroom import NotFoundError
from arguscope.errors import ArguscopeError
from arguscope.formats.record import SCHEMA
from arguscope.web import api, class_actions, class_pages, pages, student
from arguscope.web.guards import LocalOnly
from arguscope.web.launch_token import LaunchToken, OneTimeToken
from arguscope.web.replies import error_reply
from arguscope.web.state import ServerState


def create_app(
    analyzer: Analyzer, token: str, data: Path | None, *, conclusions: bool = False
) -> FastAPI:
    """Classes need the `token`, and are saved in the folder `data`, if there is one.

    With `conclusions`, the pages start with that box ticked.
    """
    state = ServerState(analyzer, data, conclusions)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        state.close()

    app = FastAPI(
        title="Arguscope",
        version=str(SCHEMA),
        lifespan=lifespan,
        # FastAPI's documentation pages load their scripts from the network.
        docs_url=None,
        redoc_url=None,
        # No environment variable may switch on the export of requests.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.server = state
    app.include_router(api.router)
    for routes in (student, class_pages, class_actions, pages):
        app.include_router(routes.router, include_in_schema=False)
    app.openapi()["components"] = {"schemas": api.record_schemas()}
    for error in (ArguscopeError, HTTPException, RequestValidationError):
        app.add_exception_handler(error, _refuse)
    app.state.one_time_token = OneTimeToken()
    app.add_middleware(LaunchToken, token=token, one_time=app.state.one_time_token)
    app.add_middleware(LocalOnly)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    """A record that gives the cause and the remedy or, for a class's own address, a page."""
    status, message, headers = HTTPStatus.UNPROCESSABLE_ENTITY, str(error), None
    if isinstance(error, RequestValidationError):  # FastAPI checks only what the page sends.
        message = "Arguscope does not understand this request. Reload the page."
    if isinstance(error, NotFoundError):
        status = HTTPStatus.NOT_FOUND
    if isinstance(error, HTTPException):
        status, message, headers = HTTPStatus(error.status_code), error.detail, error.headers
        if message == status.phrase:  # The router names no remedy.
            message += ". Open / in a browser, or POST to /api/analyze as /openapi.json describes."
    if request.url.path.startswith("/class") and "text/html" in request.headers.get("accept", ""):
        state, locked = request.app.state.server, status == HTTPStatus.FORBIDDEN
        page = pages.render("problem.html", state=state, locked=locked, message=message)
        page.status_code = status
        return page
    return error_reply(status, message, headers)

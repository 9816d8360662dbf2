"""Only this computer's own page and programs may use the server."""

import re
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arguscope.web.replies import error_reply

# Any port, so that a forwarded one works.
_LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Keeps essays out of the browser's cache on disk.
    "Cache-Control": "no-store",
}


class LocalOnly:
    """Middleware against web sites, which can reach loopback through the visitor's browser.

    Directly, the Origin gives one away; through a name that resolves to loopback, the Host does.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        objection = scope["type"] != "lifespan" and _objection_to(Headers(scope=scope))
        respond = error_reply(HTTPStatus.FORBIDDEN, objection) if objection else self.app
        await respond(scope, receive, send_with_headers)


def _objection_to(headers: Headers) -> str | None:
    host = headers.get("host", "")
    if not _LOCAL_HOST.fullmatch(host):
        return "The request's Host is not this computer. Use 127.0.0.1 or localhost."
    if any(origin.lower() != f"http://{host.lower()}" for origin in headers.getlist("origin")):
        return "The request's Origin is another site. Use Arguscope's own page."
    return None

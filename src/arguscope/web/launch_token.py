"""The launch token, which keeps other users of this computer out of the classes."""

import secrets
import time
from http import HTTPStatus

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Time for a slow computer to start its browser.
MAX_ONE_TIME_SECONDS = 120


def new_token() -> str:
    return secrets.token_hex(24)


class OneTimeToken:
    """The token for a browser's command line, which other users of the computer can read.

    It is spent at first use. It also expires, as a browser that fails to open never spends it.
    """

    def __init__(self) -> None:
        self._token = ""
        self._expires = 0.0

    def issue(self) -> str:
        self._token, self._expires = new_token(), time.monotonic() + MAX_ONE_TIME_SECONDS
        return self._token

    def spend(self, given: str | None) -> bool:
        """Whether `given` is the token, and still good. After that it no longer is."""
        if not (self._token and time.monotonic() < self._expires and _matches(given, self._token)):
            return False
        self._token = ""
        return True


class LaunchToken:
    """Middleware by which an address with `?token=` sets a cookie with the lasting token."""

    def __init__(self, app: ASGIApp, token: str, one_time: OneTimeToken) -> None:
        self.app = app
        self._token = token
        self._one_time = one_time

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope)
        # Cookies are shared between ports, and two servers must not replace each other's.
        name = f"arguscope-{request.url.port or 80}"
        given = request.query_params.get("token")
        in_address = _matches(given, self._token) or self._one_time.spend(given)
        request.state.has_token = in_address or _matches(request.cookies.get(name), self._token)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start" and in_address:
                cookie = f"{name}={self._token}; Path=/; HttpOnly; SameSite=Strict"
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        await self.app(scope, receive, send_with_cookie)


def _matches(given: str | None, token: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), token.encode())


async def require_token(request: Request) -> None:
    if not request.state.has_token:
        raise HTTPException(
            HTTPStatus.FORBIDDEN,
            "Classes open only with the address that Arguscope printed when it last started. "
            "Open that whole address in this browser, then try again.",
        )

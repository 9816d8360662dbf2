"""The app on a loopback port."""

import errno
import os
import socket
import threading
import webbrowser
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from arguscope.analyzer import Analyzer
from arguscope.errors import InputError
from arguscope.web.app import create_app

LOOPBACK = "127.0.0.1"
# An essay has two or three, and each one's vectors take about a megabyte.
MAX_WINDOWS_REMEMBERED = 64
SECONDS_TO_FINISH = 1


def listen(port: int) -> socket.socket:
    """Bound before the model loads, so a port in use fails at once and early visitors wait."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = (
            f"Port {port} is already in use, perhaps by another Arguscope"
            if error.errno == errno.EADDRINUSE
            else f"Port {port} cannot be used: {os.strerror(error.errno or 0)}"
        )
        raise InputError(f"{cause}. Choose another.", "port") from None
    # asyncio sets this only on its own sockets; without it, a reply can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}"


def load_app(
    model: Path | None, token: str, data: Path | None, *, conclusions: bool = False
) -> FastAPI:
    # One thread for each essay: the cores are shared between requests, not within one.
    analyzer = Analyzer(model, threads=1, remember=MAX_WINDOWS_REMEMBERED)
    return create_app(analyzer, token, data, conclusions=conclusions)


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
    )
    return uvicorn.Server(config)


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Serve until Ctrl-C, then give the requests in hand a moment to finish.

    The model cannot be interrupted within an essay, so threads may be left for the caller to end.
    """
    server, stopped = server_for(app), threading.Event()

    def run() -> None:
        try:
            server.run([listener])
        finally:
            stopped.set()

    threading.Thread(target=run, daemon=True).start()
    try:
        while not stopped.wait(SECONDS_TO_FINISH / 4):  # On Windows, Ctrl-C ends no wait.
            pass
    finally:
        server.should_exit = True
        stopped.wait(SECONDS_TO_FINISH)


def open_browser(app: FastAPI, listener: socket.socket) -> None:
    """Open the page with a one-time token, as the address stays on the browser's command line."""
    address = f"{address_of(listener)}/?token={app.state.one_time_token.issue()}"
    # Some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

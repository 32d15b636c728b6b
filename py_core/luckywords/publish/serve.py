"""Serve a built site on this computer alone."""

import socket
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.staticfiles import StaticFiles

from ..errors import InputError

USUAL_PORT = 8000


def listen(port: int | None) -> socket.socket:
    """Claim the port before the build, so that a taken one is reported at once."""
    if port is None:
        with suppress(OSError):
            return socket.create_server(("127.0.0.1", USUAL_PORT))
    try:
        return socket.create_server(("127.0.0.1", port or 0))
    except OSError as error:
        raise InputError(f"cannot use port {port}: {error.strerror}") from None


def serve_site(site: Path, listener: socket.socket) -> None:
    # Always revalidated, so that a rebuild never meets a stale script.
    fresh = [("Cache-Control", "no-cache")]
    config = uvicorn.Config(
        StaticFiles(directory=site, html=True), log_level="warning", lifespan="off", headers=fresh
    )
    print(f"Serving http://127.0.0.1:{listener.getsockname()[1]}/ (Ctrl+C stops it)")
    uvicorn.Server(config).run([listener])

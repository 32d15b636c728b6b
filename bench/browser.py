"""A real browser and a static host, for the benchmarks and the tests alike."""

import asyncio
import gzip
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import cache, partial
from mimetypes import guess_type
from pathlib import Path
from tempfile import gettempdir
from threading import Thread
from time import monotonic
from typing import NamedTuple

import uvicorn
from filelock import FileLock
from playwright.sync_api import Browser, Playwright, sync_playwright
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

SUB_PATH = "/a/sub-path"
SETTLED = "!document.querySelector('[data-state=recorded], [aria-busy=true]')"


def _find_chromium() -> str | None:
    """The one on PATH; else apt's, when root on Debian; else None, for Playwright's own."""
    names = "chromium", "chromium-browser", "google-chrome"
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
        return shutil.which("chromium")
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return None


def launch_chromium(playwright: Playwright, *more: str) -> Browser:
    # Names under .test lead here too, so that a site can be seen as other than localhost.
    flags = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server", *more]
    with FileLock(Path(gettempdir(), "luckywords-chromium.lock")):  # tests may install it at once
        found = _find_chromium()
    return playwright.chromium.launch(executable_path=found, args=flags)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


class Line(NamedTuple):
    """A connection that all of a page's requests share."""

    bits_per_second: float
    latency: float


class Host:
    """A static host with GitHub Pages' rules: a sub-path, ten minutes of caching, no other
    headers and no dotfiles. Over a `line` it compresses. A `plain` one knows few file types."""

    def __init__(self, site: Path, line: Line | None = None, plain: bool = False) -> None:
        self.site, self.line, self.plain = site, line, plain
        self.lifetime = 600  # seconds
        self._line_free = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = scope["path"].removeprefix(f"{SUB_PATH}/") or "index.html"
        path, headers = self.site / name, {"Cache-Control": f"max-age={self.lifetime}"}
        if name.startswith(("/", ".", "_")) or "/." in name or not path.is_file():
            return await Response(status_code=404)(scope, receive, send)
        body, kind = path.read_bytes(), guess_type(name)[0]
        if self.plain and path.suffix not in (".html", ".js"):
            kind = "application/octet-stream"
        if self.line:
            body, headers["Content-Encoding"] = _gzipped(body), "gzip"
        return await StreamingResponse(self._trickle(body), 200, headers, kind)(
            scope, receive, send
        )

    async def _trickle(self, body: bytes) -> AsyncIterator[bytes]:
        if not self.line:
            yield body
            return
        await asyncio.sleep(self.line.latency)
        for at in range(0, len(body), 16_384):
            chunk = body[at : at + 16_384]
            begins = max(self._line_free, monotonic() - 0.005)  # a sleep may overrun a little
            self._line_free = begins + 8 * len(chunk) / self.line.bits_per_second
            await asyncio.sleep(self._line_free - monotonic())
            yield chunk


_gzipped = cache(partial(gzip.compress, compresslevel=6))


@contextmanager
def hosted(host: Host) -> Iterator[str]:
    """Run `host` on this computer, and give the site's address."""
    server = uvicorn.Server(
        uvicorn.Config(host, log_level="error", lifespan="off", interface="asgi3")
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}{SUB_PATH}/"
        finally:
            server.should_exit = True
            thread.join(10)

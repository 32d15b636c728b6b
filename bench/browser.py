"""A real browser and a static host, for the benchmarks and the tests alike."""

import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import uvicorn
from playwright.sync_api import Browser, sync_playwright
from starlette.routing import Mount, Router
from starlette.staticfiles import StaticFiles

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


@contextmanager
def chromium() -> Iterator[Browser]:
    path = _find_chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def hosted(site: Path) -> Iterator[str]:
    """Serve `site` under a sub-path, and give its address."""
    app = Router([Mount(SUB_PATH, StaticFiles(directory=site, html=True))])
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}{SUB_PATH}/"
        finally:
            server.should_exit = True
            thread.join(10)

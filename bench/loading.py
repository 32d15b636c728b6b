"""Loading the home page with an empty cache, at 20 Mbit/s and 40 ms of latency."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from luckywords.publish.build import build_site
from luckywords.sources import sources

from .browser import Host, Line, chromium, hosted
from .timing import Row, ms

TARGETS = {
    "paint": ("opening figure on screen", 0.33),
    "beta": ("β answers", 0.7),
    "live": ("Python is live", 4.5),
    "later": ("Python is live on a later page", 1.5),
}


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as site, chromium() as browser:
        build_site(sources(), Path(site))
        with hosted(Host(Path(site), Line(20e6, 0.04))) as address:
            visits = [_visit(browser, address) for _ in range(4)][
                1:
            ]  # the first fills the host's cache
    found = {name: median(visit[name] for visit in visits) for name in visits[0]}
    for name, (what, limit) in TARGETS.items():
        seconds = found[name] / 1000
        yield Row(f"Loading: {what}", ms(seconds), "", f"≤ {ms(limit)}", seconds <= limit)
    yield Row(
        "Loading: transferred before that paint",
        f"{found['bytes'] / 1000:.0f} kB",
        "",
        "≤ 100 kB",
        found["bytes"] <= 1e5,
    )
    yield Row("Loading: layout shift", f"{found['shift']:.3f}", "", "< 0.02", found["shift"] < 0.02)


def _visit(browser: Browser, address: str) -> dict[str, float]:
    """Moving β changes the passage, so that is timed on a visit of its own, on a phone."""
    first, later = _load(browser, 1280, address, f"{address}essays/2-race.html")
    (moved,) = _load(browser, 375, f"{address}?move")
    (phone,) = _load(browser, 375, address)
    shift = max(first["shift"], later["shift"], phone["shift"])
    return first | {"later": later["live"], "beta": moved["beta"], "shift": shift}


def _load(browser: Browser, width: int, *addresses: str) -> list[dict[str, float]]:
    page, found = browser.new_page(viewport={"width": width, "height": 667}), []
    page.add_init_script(path=Path(__file__).with_name("loading.js"))
    for address in addresses:
        page.goto(address)
        found.append(page.evaluate("loading"))
    page.close()
    return found

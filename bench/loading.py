"""A first visit, with an empty cache, and then the page after it."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from .tabs import SLOW, USUAL, Site, opened_site
from .timing import Row, ms

PAGES = "index.html", "check.html"
SLIDERS = "beta", "edits", "key"
VISITS = 5
READING = 2000  # milliseconds with Python live
IDLE = 1500  # milliseconds for the browser to finish closing the last profile and making this one


def rows(more: bool) -> Iterator[Row]:
    for line in USUAL, SLOW:
        speed = f"at {line.bits_per_second / 1e6:.0f} Mbit/s"
        with opened_site(line) as site:
            _visit(site)  # so that the host has gzipped its files
            home, later = zip(*(_visit(site) for _ in range(VISITS)), strict=True)
            rested = median(_visit(site, READING)[1]["live"] for _ in range(VISITS)) / 1000
            answers = [median(_answer(site, name) for _ in range(VISITS)) for name in SLIDERS]
        paint, live = (median(visit[name] for visit in home) / 1000 for name in ("paint", "live"))
        sliders = ", ".join(ms(time / 1000) for time in answers)
        yield Row(f"First paint; then β, edits and key answer, {speed}", f"{ms(paint)}; {sliders}")
        next_live = median(visit["live"] for visit in later) / 1000
        yield Row(f"Python is live, and on the next page, {speed}", f"{ms(live)}, {ms(next_live)}")
        yield Row(f"The next page, after {ms(READING / 1000)} on the first, {speed}", ms(rested))
        if more:
            yield Row("Layout shift on loading", f"{max(v['shift'] for v in home + later):.3f}")


def _new_page(site: Site) -> Page:
    page = site.browser.new_page(viewport={"width": 1280, "height": 667})
    page.add_init_script(path=Path(__file__).with_name("loading.js"))
    page.wait_for_timeout(IDLE)
    return page


def _visit(site: Site, reading: int = 0) -> list[dict[str, float]]:
    found = []
    with _new_page(site) as page:
        for name in PAGES:
            page.goto(site.address + name)
            found.append(page.evaluate("loading"))
            page.wait_for_timeout(reading)
    return found


def _answer(site: Site, slider: str) -> float:
    with _new_page(site) as page:
        page.goto(site.address, wait_until="commit")
        return float(page.evaluate("name => firstAnswer(name)", slider))

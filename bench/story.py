"""The home page as it is read: its weight, and how steadily the story and the machine move."""

from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page, ViewportSize

from .browser import SETTLED
from .tabs import DESKTOP, PHONE, USUAL, Site, opened_site
from .timing import Row

PIXELS_PER_SECOND = 800
SLOWDOWN = 4


class Reading(NamedTuple):
    """Each frame's milliseconds while the story scrolled and while the machine played."""

    scrolling: list[int]
    playing: list[int]
    shift: float


def rows(more: bool) -> Iterator[Row]:
    with opened_site(USUAL) as site:
        first, whole = weights(site)
        yield Row(
            "Bytes before the first paint, and for the whole story without Python",
            f"{first / 1000:.0f} kB and {whole / 1000:.0f} kB",
        )
        usual = [_read(site, screen, slow=False) for screen in (DESKTOP, PHONE)]
        yield _frames("Frames within 20 ms", usual, 20)
        slowed = [_read(site, screen, slow=True) for screen in (DESKTOP, PHONE)]
        yield _frames("Frames within 50 ms on a slow CPU", slowed, 50)
        yield Row("Layout shift", f"{max(each.shift for each in usual + slowed):.3f}")


def weights(site: Site) -> tuple[int, int]:
    """Python's worker is replaced by an empty script, so the page has to do without it."""
    with new_page(site, DESKTOP) as page:
        page.add_init_script("delete window.SharedWorker")  # whose requests cannot be routed
        page.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
        page.goto(site.address)
        page.wait_for_selector("#story[data-state=live]", state="attached")
        page.evaluate(f"scrollStory({10 * PIXELS_PER_SECOND})")
        page.wait_for_load_state("networkidle")
        return page.evaluate("bytesFetched(true)"), page.evaluate("bytesFetched(false)")


def _read(site: Site, screen: ViewportSize, slow: bool) -> Reading:
    with new_page(site, screen) as page:
        page.goto(site.address)
        page.wait_for_function(SETTLED, timeout=180_000)
        with site.slowed(SLOWDOWN) if slow else nullcontext():
            scrolling = page.evaluate(f"scrollStory({PIXELS_PER_SECOND})")
            playing = page.evaluate("playMachine()")
        return Reading(scrolling, playing, page.evaluate("layoutShift"))


def new_page(site: Site, screen: ViewportSize) -> Page:
    page = site.browser.new_page(viewport=screen)
    page.add_init_script(path=Path(__file__).with_name("story.js"))
    return page


def _frames(what: str, readings: list[Reading], limit: int) -> Row:
    """On whichever screen did worse."""

    def share(frames: list[int]) -> float:
        return sum(time <= limit for time in frames) / len(frames)

    scrolling = min(share(each.scrolling) for each in readings)
    playing = min(share(each.playing) for each in readings)
    return Row(what, f"{scrolling:.1%} as the story scrolls, {playing:.1%} as the machine plays")

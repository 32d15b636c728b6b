"""Each place in a page that takes a reader's own text, at a usual length and at ten times it."""

import re
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Locator

from .browser import SETTLED
from .tabs import Site, opened_site
from .texts import prose
from .timing import Row, ms, p95

TURNS = 3
TYPED = " And a few more words."
# The first two figures hold 6,000 characters at most.
BOXES = {
    "The opening figure": ("embed/passage.html#start=true", (120, 1200)),
    "Erase the mark": ("embed/erase.html#start=true", (120, 1200)),
    "Test a key": ("check.html", (1000, 10_000)),
}


def rows(more: bool) -> Iterator[Row]:
    with opened_site() as site:
        for what, (address, sizes) in BOXES.items():
            pastes, keystrokes = zip(*(_used(site, address, size) for size in sizes), strict=True)
            yield Row(
                f"{what}, {sizes[0]:,} and {sizes[1]:,} tokens: a new text; a keystroke",
                "; ".join(" and ".join(map(ms, times)) for times in (pastes, keystrokes)),
            )


def _used(site: Site, address: str, size: int) -> tuple[float, float]:
    """Seconds for a new text, at the median, and for a keystroke, at the 95th percentile."""
    texts = [prose(size, 70_000 + size * turn) for turn in range(TURNS)]
    typed = [texts[-1] + TYPED[: n + 1] for n in range(len(TYPED))]
    with site.tab(address) as (page, _):
        for opener in page.get_by_role("button", name=re.compile("^(Edit|Type)$")).all():
            opener.click()
        page.wait_for_function(SETTLED)
        box = page.locator("[data-figure] textarea").first
        return median(_times(box, texts)) / 1000, p95(_times(box, typed))


def _times(box: Locator, values: list[str]) -> list[float]:
    times = box.evaluate("(box, values) => timeInputs(box, values)", values)
    assert not box.page.locator("[data-figure] [data-void=true]").count(), "the text was refused"
    return list(times)

"""Each place in a page that takes a reader's own text, at a usual length and at ten times it."""

import re
from collections.abc import Iterator
from statistics import median
from time import perf_counter

from luckywords.browser.workbench.starts import starts

from .browser import SETTLED
from .figures import inputs, keystroke
from .tabs import Site, opened_site
from .texts import prose
from .timing import Row, ms

TURNS = 3
EDITING = 4000  # milliseconds between two runs in the workbench, in which its next Python starts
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
        yield workbench(site)


def workbench(site: Site) -> Row:
    """Its trials have one size, so what varies is the scheme."""
    times = {}
    with site.tab("workbench.html") as (page, _):
        for name in starts():
            page.select_option("[name=start]", name)
            page.wait_for_timeout(EDITING)
            begun = perf_counter()
            page.get_by_role("button", name="Run the trials").click()
            page.wait_for_selector(".briefs a")
            first = perf_counter() - begun
            page.wait_for_selector(".workbench[data-running=false]")
            times[name] = perf_counter() - begun, first
    ends = [pick(times, key=times.__getitem__) for pick in (min, max)]
    return Row(
        f"The workbench, on `{ends[0]}` and `{ends[1]}`: the first trial; all of them",
        "; ".join(" and ".join(ms(times[name][part]) for name in ends) for part in (1, 0)),
    )


def _used(site: Site, address: str, size: int) -> tuple[float, float]:
    """Seconds for a new text, at the median, and for a keystroke, at the 95th percentile."""
    texts = [prose(size, 70_000 + size * turn) for turn in range(TURNS)]
    with site.tab(address) as (page, _):
        for opener in page.get_by_role("button", name=re.compile("^(Edit|Type)$")).all():
            opener.click()
        page.wait_for_function(SETTLED)
        box = page.locator("[data-figure] textarea").first
        return median(inputs(box, texts)) / 1000, keystroke(box, texts[-1])

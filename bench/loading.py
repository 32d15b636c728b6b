"""Loading pages with an empty cache, at 20 Mbit/s and 40 ms of latency, and on a slow line."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from .browser import Line
from .memory import Watch, mb
from .tabs import Site, built_site
from .timing import Row, ms

USUAL, SLOW = Line(20e6, 0.04), Line(2e6, 0.15)
LATER = "essays/2-race.html", "simulator.html", "check.html", "embed/dice.html#start=true"


def rows() -> Iterator[Row]:
    with built_site(USUAL) as site:
        visits = [_visit(site) for _ in range(4)][1:]  # the first fills the host's cache
        usual = {name: median(visit[name] for visit in visits) for name in visits[0]}
        site.host.line = SLOW
        slow = _visit(site)

    def timed(name: str, what: str, limit: float) -> Row:
        time, harder = usual[name] / 1000, f"slow line: {ms(slow[name] / 1000)}"
        memory = mb(usual["memory"]) * (name == "live")
        return Row(f"Page: {what}", ms(time), harder, memory, "", f"≤ {ms(limit)}", time <= limit)

    yield timed("paint", "opening figure on screen", 0.33)
    yield timed("beta", "β answers", 0.7)
    yield timed("live", "Python is live", 4.5)
    for name in LATER:
        yield timed(name, f"then {name.partition('#')[0]} is live", 1.5)
    size, shift = usual["bytes"], usual["shift"]
    yield Row(
        "Page: loaded before paint", f"{size / 1000:.0f} kB", target="≤ 100 kB", met=size <= 1e5
    )
    harder = f"slow line: {slow['shift']:.3f}"
    yield Row("Page: worst layout shift", f"{shift:.3f}", harder, target="< 0.02", met=shift < 0.02)


def _visit(site: Site) -> dict[str, float]:
    """Moving β changes the passage, so that is timed on a visit of its own."""
    first, *later = _load(site, 1280, "", *LATER)
    (moved,) = _load(site, 375, "?move")
    (phone,) = _load(site, 375, "")
    shift = max(each["shift"] for each in (first, *later, phone))
    lives = {name: each["live"] for name, each in zip(LATER, later, strict=True)}
    return first | lives | {"beta": moved["beta"], "shift": shift}


def _load(site: Site, width: int, *names: str) -> list[dict[str, float]]:
    page, found = site.browser.new_page(viewport={"width": width, "height": 667}), []
    page.add_init_script(path=Path(__file__).with_name("loading.js"))
    for name in names:
        page.goto(site.address + name)
        with Watch(site.renderers()) as memory:
            times = page.evaluate("loading")
        found.append(times | {"memory": memory.peak})
    page.close()
    return found

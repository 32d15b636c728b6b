"""From a reader's input to the painted answer: in every figure, and on long texts."""

from collections.abc import Iterator
from typing import TypeAlias

from playwright.sync_api import Locator

from luckywords.figures import figure, figure_names

from .browser import SETTLED
from .memory import mb
from .tabs import Site, opened_site
from .texts import prose
from .timing import Row, ms, p95

Moves: TypeAlias = list[list[float]]  # milliseconds, for each control

MOVES = 12
READING = 1000  # milliseconds between reaching a figure in its page and moving it
DECK = "demonstration.html"  # whose figures are the essays' own
QUICK = 0.05  # seconds
SIMULATIONS = "density", "fairness", "lift", "nulls", "power", "ratio", "search", "sequences"
TYPED = " And then the reader typed a few more words."


def rows(more: bool) -> Iterator[Row]:
    with opened_site() as site:
        names = [name for name in figure_names() if not figure(name).live_model]
        alone = {name: in_embed(site, name) for name in names}
        yield moving("in an embed, the moment that Python is live", alone)
        yield moving("in its page, a moment later", dict(in_pages(site, names)))
        yield running_again(site)
        yield first_words(site)
        yield from checking(site)
        if more:
            yield from (Row(f"`{name}`", ms(max(map(p95, alone[name])))) for name in names)
            yield from (endurance(site, page) for page in ("index", "simulator", "check"))


def moving(where: str, moves: dict[str, Moves]) -> Row:
    times = {name: max(map(p95, controls)) for name, controls in moves.items()}
    slowest, quick = max(times, key=times.__getitem__), sum(t <= QUICK for t in times.values())
    every = [time for controls in moves.values() for control in controls for time in control]
    return Row(
        f"Moving a control {where}",
        f"{ms(p95(every))}; {quick} of {len(times)} figures have every control within {ms(QUICK)};"
        f" in the slowest, `{slowest}`, {ms(times[slowest])}",
    )


def each_control(figure: Locator) -> Moves:
    times = figure.evaluate("(figure, moves) => timeEachControl(figure, moves)", MOVES)
    return list(times.values())


def in_embed(site: Site, name: str) -> Moves:
    """Each figure is alone in a new tab."""
    with site.tab(f"embed/{name}.html#start=true") as (page, _):
        return each_control(page.locator("[data-figure]"))


def in_pages(site: Site, names: list[str]) -> Iterator[tuple[str, Moves]]:
    """Each page is opened once, and its figures are taken from the top."""
    with site.browser.new_context() as context:
        pages = context.request.get(f"{site.address}embed/pages.json").json()
    for path in sorted(set(pages) - {DECK}):
        if not (held := [name for name in pages[path]["figures"] if name in names]):
            continue
        with site.tab(path) as (page, _):
            for name in dict.fromkeys(held):
                drawn = page.locator(f"[data-figure={name}]").first
                drawn.scroll_into_view_if_needed()
                page.wait_for_timeout(READING)
                yield name, each_control(drawn)


def running_again(site: Site) -> Row:
    """Under a seed of its own, so that no frame was recorded."""
    times = []
    for name in SIMULATIONS:
        with site.tab(f"embed/{name}.html#seed=50&start=true") as (page, _):
            button = page.locator("button[name=seed]")
            times.append(button.evaluate("button => timePresses(button, 6, 1000)"))
    first, later = [each[0] for each in times], [time for each in times for time in each[1:]]
    return Row(
        "“Run again” once a second: the first press, and later ones",
        f"{ms(p95(first))} and {ms(p95(later))}",
    )


def first_words(site: Site) -> Row:
    """Under a seed of its own, so that no frame was recorded and Python must write."""
    with site.tab("simulator.html#figure=simulator&seed=5") as (page, _):
        times = page.evaluate("timeFirstWords()")
    return Row("The simulator’s first new words, at the slowest β", ms(max(times) / 1000))


def inputs(box: Locator, values: list[str]) -> list[float]:
    """Milliseconds to paint the answer to each."""
    times = box.evaluate("(box, values) => timeInputs(box, values)", values)
    assert not box.page.locator("[data-figure] [data-void=true]").count(), "the text was refused"
    return list(times)


def keystroke(box: Locator, text: str) -> float:
    """Seconds, at the 95th percentile, as more is typed after `text`."""
    return p95(inputs(box, [text + TYPED[: n + 1] for n in range(len(TYPED))]))


def checking(site: Site) -> Iterator[Row]:
    with site.tab("check.html") as (page, memory):
        box, text = page.locator("[data-figure=check] textarea[name=text]"), prose(5000)
        box.fill(text)
        page.wait_for_function(SETTLED)
        yield Row("Test a key: a keystroke in 5,000 tokens", ms(keystroke(box, text)))

        result = page.locator("[data-figure=check] [data-log10-p]").first
        before = result.get_attribute("data-log10-p")
        time = box.evaluate("(box, text) => timePaste(box, text)", prose(150_000, 5000))
        assert result.get_attribute("data-log10-p") != before, "the paste was not scored"
    yield Row("Test a key: pasting 150,000 tokens", f"{ms(time / 1000)}, in {memory}")


def endurance(site: Site, name: str) -> Row:
    """A leak would go on growing after the caches have filled."""
    with site.tab(f"{name}.html") as (page, memory):
        session, sizes = page.context.new_cdp_session(page), []
        for changes in 200, 400:
            page.evaluate("changes => stir(changes)", changes)
            session.send("HeapProfiler.collectGarbage")
            sizes.append(mb(memory.now()))
    return Row(f"{name}.html after 200 changes, and after 400 more", "; ".join(sizes))

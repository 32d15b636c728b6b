"""The site in Chromium: detectors in Pyodide, sliders, and the check page on long texts."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page

from luckywords.lab import human
from luckywords.publish.build import build_site
from luckywords.schemes import SCHEMES
from luckywords.sources import sources

from .browser import SETTLED, Host, chromium, hosted
from .timing import Row, ms, prose

TIME_INPUTS = "(input, values) => timeInputs(input, values)"


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as site, chromium() as browser:
        build_site(sources(), Path(site))
        with hosted(Host(Path(site))) as address:
            essays = {f"essays/{page.stem}": essay for page in sorted(Path(site).glob("essays/*"))}
            pages = {"methods": detectors, "index": sliders, **essays}
            for name, measure in (pages | {"simulator": simulator, "check": checking}).items():
                page = browser.new_page(viewport={"width": 1280, "height": 800})
                page.add_init_script(path=Path(__file__).with_name("page.js"))
                page.goto(f"{address}{name}.html")
                page.wait_for_function(SETTLED)
                yield from measure(page)
                page.close()


def detectors(page: Page) -> Iterator[Row]:
    given = [human.passages(50, 400), list(SCHEMES)]
    times = page.evaluate("([passages, schemes]) => timeDetectors(passages, schemes)", given)
    for baseline, title in ("plain", "plain BigInt loop"), ("tuned", "loop with `BigInt.asIntN`"):
        for scheme in SCHEMES:
            limit, time = 0.5 if scheme == "synthid" else 2, times[scheme]
            yield Row(
                f"Pyodide: 400 ids, {scheme}",
                ms(time / 1000),
                f"JavaScript SynthID, {title}: {ms(times[baseline] / 1000)}",
                f"≤ {limit} × baseline",
                time <= limit * times[baseline],
            )


def _drag(slider: Locator, moves: int) -> float:
    """The 95th percentile from input to paint, over jumps to random stops."""
    rng, stops = random.Random(0), int(slider.get_attribute("max") or 0) + 1
    values = [int(slider.input_value())]
    for _ in range(moves):
        values.append((values[-1] + rng.randrange(1, stops)) % stops)
    slider.scroll_into_view_if_needed()
    return _p95(slider.evaluate(TIME_INPUTS, values[1:]))


def sliders(page: Page) -> Iterator[Row]:
    page.check("[name=shade]")
    for slider in page.locator("#passage [type=range]").all():
        time = _drag(slider, 100)
        what = f"Page: opening figure, {slider.get_attribute('name')} to paint, 95th percentile"
        yield Row(what, ms(time), "", "≤ 50 ms", time <= 0.05)


def essay(page: Page) -> Iterator[Row]:
    times = {}
    for figure in page.locator("[data-figure]").all():
        name = figure.get_attribute("data-figure")
        for slider in figure.locator("[type=range]").all():
            times[f"{name}: {slider.get_attribute('name')}"] = _drag(slider, 40)
        for group in figure.locator(".segments, select, .erase .row").all():
            times[f"{name}: choice"] = _p95(group.evaluate("group => timeChoices(group, 40)"))
    slowest = max(times, key=times.__getitem__)
    what = f"Page: “{page.inner_text('h1')}”, slowest of {len(times)} controls, 95th percentile"
    yield Row(what, f"{ms(times[slowest])} ({slowest})", "", "≤ 50 ms", times[slowest] <= 0.05)


def simulator(page: Page) -> Iterator[Row]:
    """A new seed rewrites both passages, of 150 tokens each."""
    seeds, beta, times = iter(range(1, 10_000)), page.locator("[name=beta]"), {}

    def rewrite() -> float:
        page.wait_for_function(SETTLED)
        values = [next(seeds) % 100 for _ in range(7)]
        return float(max(page.locator("[name=seed]").evaluate(TIME_INPUTS, values))) / 1000

    for stop in range(int(beta.get_attribute("max") or 0) + 1):
        beta.fill(str(stop))
        times[f"β = {beta.get_attribute('aria-valuetext')}"] = rewrite()
    for scheme in set(SCHEMES) - {"textgrain"}:
        page.select_option("[name=scheme]", scheme)
        times[scheme] = rewrite()
    slowest = max(times, key=times.__getitem__)
    measured = f"{ms(times[slowest])} ({slowest}); {ms(times['β = 0.2'])} at β = 0.2"
    what = "Page: simulator rewrites 150 tokens, slowest seen"
    yield Row(what, measured, "", "≤ 300 ms", times[slowest] <= 0.3)
    time = _drag(page.locator("[name=edits]"), 40)
    yield Row(
        "Page: simulator's edits to paint, 95th percentile", ms(time), "", "≤ 50 ms", time <= 0.05
    )


def checking(page: Page) -> Iterator[Row]:
    box = page.locator("textarea")
    page.check("[name=locate]")
    for i, scheme in enumerate(SCHEMES):
        page.select_option("[name=scheme]", scheme)
        page.wait_for_function(SETTLED)
        total, stall = box.evaluate("(box, text) => timePaste(box, text)", prose(100_000, i))
        ours = f"{ms(total / 1000)}; longest frame {ms(stall / 1000)}"
        yield Row(
            f"Page: paste 100,000 tokens and locate, {scheme}", ours, "", "≤ 3 s", total <= 3000
        )

        page.get_by_role("button", name="Clear").click()
        text, typed = (
            prose(5000, 10 + i),
            " And then the reader typed a few more words, one by one.",
        )
        box.fill(text)
        page.wait_for_function(SETTLED)
        time = _p95(box.evaluate(TIME_INPUTS, [text + typed[: n + 1] for n in range(len(typed))]))
        what = f"Page: keystroke in 5,000 tokens with locate, {scheme}, 95th percentile"
        yield Row(what, ms(time), "", "≤ 100 ms", time <= 0.1)


def _p95(milliseconds: list[float]) -> float:
    return quantiles(milliseconds, n=20)[-1] / 1000

"""The site in Chromium: detectors in Pyodide, sliders, and the check page on long texts."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from luckywords.lab import human
from luckywords.publish.build import build_site
from luckywords.schemes import SCHEMES
from luckywords.sources import sources

from .browser import SETTLED, chromium, hosted
from .timing import Row, ms, prose

TIME_INPUTS = "(input, values) => timeInputs(input, values)"


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as site, chromium() as browser:
        build_site(sources(), Path(site))
        with hosted(Path(site)) as address:
            for name, measure in ("methods", detectors), ("index", sliders), ("check", checking):
                page = browser.new_page(viewport={"width": 1280, "height": 800})
                page.add_init_script(path=Path(__file__).with_name("page.js"))
                page.goto(f"{address}{name}.html")
                page.wait_for_function(SETTLED)
                yield from measure(page)
                page.close()


def detectors(page: Page) -> Iterator[Row]:
    given = [human.passages(50, 400), list(SCHEMES)]
    times = page.evaluate("([passages, schemes]) => timeDetectors(passages, schemes)", given)
    baseline = times.pop("baseline")
    for scheme, time in times.items():
        limit = 0.5 if scheme == "synthid" else 2
        rival = f"JavaScript BigInt SynthID: {ms(baseline / 1000)}"
        what = f"Pyodide: 400 ids, {scheme}"
        yield Row(what, ms(time / 1000), rival, f"≤ {limit} × baseline", time <= limit * baseline)


def sliders(page: Page) -> Iterator[Row]:
    rng = random.Random(0)
    page.check("[name=shade]")
    for slider in page.locator("input[type=range]").all():
        stops, values = int(slider.get_attribute("max") or 0) + 1, [int(slider.input_value())]
        for _ in range(100):
            values.append((values[-1] + rng.randrange(1, stops)) % stops)
        time = _p95(slider.evaluate(TIME_INPUTS, values[1:]))
        what = f"Page: {slider.get_attribute('name')} slider to paint, 95th percentile"
        yield Row(what, ms(time), "", "≤ 50 ms", time <= 0.05)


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

"""GPT-2 in the browser, and the workbench."""

import json
from collections.abc import Iterator
from time import perf_counter

from playwright.sync_api import Page

from luckywords.publish.model import Model
from luckywords.schemes import SCHEMES

from .accuracy import Exported, mean_kl
from .memory import mb
from .tabs import Site, built_site
from .texts import passages, prose
from .timing import Row, ms


def rows() -> Iterator[Row]:
    yield from export()
    with built_site(with_model=True) as site:
        yield from writing(site)
        yield from workbench(site)


def export() -> Iterator[Row]:
    exported = Exported()
    download = sum(piece["bytes"] for file in Model().manifest.values() for piece in file)
    size = f"{mb(exported.size)}; {mb(download)} to download, runtime included"
    yield Row("The 8-bit model's size", size, target="≤ 135 MB", met=exported.size <= 135e6)
    usual, large = (mean_kl(exported, passages(4, tokens, 30_000)) for tokens in (50, 500))
    what, met = "Its mean KL from float32, 4 × 50 tokens", max(usual, large) <= 0.02
    yield Row(what, f"{usual:.4f} nats", f"{large:.4f} nats", target="≤ 0.02", met=met)


def _write(page: Page, preset: str, tokens: int) -> tuple[float, float]:
    """Tokens a second in each passage, and the share of that time spent in Python."""
    page.goto(f"{page.url.partition('#')[0]}#start=true&model=true&{preset}&tokens={tokens}")
    page.fill("[name=prompt]", prose(20, 9000))
    page.click(".primary")
    page.wait_for_selector(".desk[data-phase=writing]")
    pace = json.loads(page.get_attribute(".desk[data-pace]", "data-pace") or "")
    return pace["tokens"] / 2 / pace["seconds"], pace["inPython"] / pace["seconds"]


def writing(site: Site) -> Iterator[Row]:
    others = [f"scheme={name}" for name in SCHEMES if name != "textgrain"]
    with site.tab("embed/live.html#start=true&model=true") as (page, memory):
        _write(page, "beta=0", 30)
        for preset in *others, "beta=0.2", "beta=0.6", "beta=1":
            runs = [_write(page, preset, tokens) for tokens in (30, 300)]
            usual, large = (f"2 × {speed:.0f} tokens/s; mark {share:.1%}" for speed, share in runs)
            met = all(2 * speed >= 20 and share <= 0.1 for speed, share in runs)
            what = f"Page: GPT-2 writes 30 tokens twice, {preset}"
            yield Row(what, usual, large, str(memory), "", "≥ 20; ≤ 10%", met)
        with site.slowed(4):
            speed, _ = _write(page, "beta=0.2", 30)
        yield Row("Page: the same, beta=0.2", "", f"slow CPU: 2 × {speed:.1f} tokens/s")


def workbench(site: Site) -> Iterator[Row]:
    for start in "exercise-1", "textgrain":
        with site.tab("workbench.html") as (page, memory):
            page.select_option("[name=start]", start)
            page.wait_for_timeout(4000)  # while the reader reads, its Python starts
            began = perf_counter()
            page.click(".primary")
            page.wait_for_selector(".briefs a")
            first = perf_counter() - began
            page.wait_for_selector(".workbench[data-running=false]")
            times = f"{ms(perf_counter() - began)}; first result {ms(first)}"
        yield Row(f"Page: the workbench's four trials, {start}", times, "", str(memory))

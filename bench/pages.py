"""The pages whose work grows with their text: the opening figure, simulator and check page."""

from collections.abc import Iterator

from playwright.sync_api import Page

from luckywords.schemes import SCHEMES

from .browser import SETTLED
from .tabs import Site, built_site
from .texts import prose
from .timing import Row, ms, p95

TIME_INPUTS = "(input, values) => timeInputs(input, values)"
TYPED = " And then the reader typed a few more words."


def rows() -> Iterator[Row]:
    with built_site() as site:
        yield opening(site)
        yield from simulator(site)
        for at, scheme in enumerate(SCHEMES):
            yield from checking(site, scheme, at * 50_000)


def typing(page: Page, text: str) -> float:
    box = page.locator("textarea")
    box.fill(text)
    page.wait_for_function(SETTLED)
    return p95(box.evaluate(TIME_INPUTS, [text + TYPED[: n + 1] for n in range(len(TYPED))]))


def opening(site: Site) -> Row:
    with site.tab("index.html#figure=passage&shade=true") as (page, memory):
        usual, large = (typing(page, prose(tokens, 7000)) for tokens in (130, 1300))
    what = "Page: keystroke in the opening figure, 130 tokens"
    return Row(what, ms(usual), ms(large), str(memory), "", "≤ 50 ms", usual <= 0.05)


def simulator(site: Site) -> Iterator[Row]:
    """A new seed rewrites both passages. The slowest of ten seeds counts."""
    others = [f"scheme={name}" for name in SCHEMES if name != "textgrain"]
    for preset in *others, "beta=0.2", "beta=0.6", "beta=1":
        times = []
        for tokens in 150, 300:
            with site.tab(f"embed/simulator.html#start=true&{preset}&tokens={tokens}") as tab:
                seeds = tab[0].locator("[name=seed]").evaluate(TIME_INPUTS, [*range(61, 71)])
            times.append(max(seeds) / 1000)
        what, longest = f"Page: simulator rewrites 150 tokens, {preset}", f"300: {ms(times[1])}"
        yield Row(what, ms(times[0]), longest, str(tab[1]), "", "≤ 300 ms", times[0] <= 0.3)


def checking(site: Site, scheme: str, start: int) -> Iterator[Row]:
    with site.tab(f"check.html#scheme={scheme}&locate=true") as (page, memory):
        usual, large = (typing(page, prose(tokens, start)) for tokens in (500, 5000))
        what = f"Page: keystroke in 500 tokens, located, {scheme}"
        yield Row(what, ms(usual), ms(large), str(memory), "", "harder ≤ 100 ms", large <= 0.1)

        pastes = []
        for tokens in 15_000, 150_000:
            text = prose(tokens, start + tokens)
            pastes.append(
                page.locator("textarea").evaluate("(b, text) => timePaste(b, text)", text)
            )
    (usual, _), (large, stall) = pastes
    yield Row(
        f"Page: paste 15,000 tokens, located, {scheme}",
        ms(usual / 1000),
        f"{ms(large / 1000)}; longest frame {ms(stall / 1000)}",
        str(memory),
        target="harder ≤ 3 s",
        met=large <= 3000,
    )

"""The home page's budgets that hold however busy the computer is. bench/story.py has the rest."""

import pytest
from playwright.sync_api import expect

from bench.browser import Host, Line, hosted
from bench.story import new_page, weights
from bench.tabs import DESKTOP, PHONE, Site


def test_the_story_is_light(browser, site):
    with hosted(Host(site, Line(1e9, 0))) as address:
        first, whole = weights(Site(browser, address))
    assert 10_000 < first <= 100_000
    assert first < whole <= 350_000


def test_the_title_stays_with_its_subtitle(site):
    """Quarto would move it into the narrow column, where it jumps as its font arrives."""
    assert "<h1>This passage" in (site / "index.html").read_text("utf-8").split('class="heading')[1]


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_nothing_is_pushed_about_when_the_fonts_come_late(browser, address, screen):
    with new_page(Site(browser, address), screen) as page:
        held = []
        page.route("**/*.woff2", lambda route: held.append(route))
        page.goto(address, wait_until="domcontentloaded")
        page.wait_for_selector("#passage[data-state=live]", timeout=60_000)
        assert len(held) >= 2
        page.unroute("**/*.woff2")  # which lets them go on
        loaded = "[...document.fonts].filter((f) => f.status === 'loaded').map((f) => f.family)"
        page.wait_for_function("document.fonts.status === 'loaded'")
        assert {"Newsreader", "Source Sans"} <= set(page.evaluate(loaded))
        page.evaluate("timeFrames((elapsed) => elapsed < 200)")
        assert page.evaluate("layoutShift") < 0.02


def test_nothing_is_pushed_about_as_the_story_scrolls(browser, address):
    with new_page(Site(browser, address), PHONE) as page:
        page.goto(address)
        page.wait_for_selector("#story[data-state=live]", state="attached")
        page.evaluate("scrollStory(2000)")
        expect(page.locator(".scenes > li").last).to_have_attribute("data-active", "true")
        assert page.evaluate("layoutShift") < 0.02

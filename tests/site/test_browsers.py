"""Firefox, WebKit, and what the build does for older browsers."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from luckywords import Detector
from tests.core.test_figures import drawn
from tests.helpers import demo_key, shown
from tests.site.conftest import settle

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
HAS_WEBKIT = MINI_BROWSER and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")

ENTER = """const input = document.querySelector(arguments[0]);
input.value = arguments[1];
input.dispatchEvent(new Event("input", { bubbles: true }));"""


def tour(address, go, run):
    """The opening figure, the story, an embed and the check page. `run` runs a function's body."""

    def until(script, *arguments):
        return WebDriverWait(None, 60, 0.1).until(lambda _: run(script, *arguments), script)

    def log10_p():
        until("return !document.querySelector('[data-state=recorded], [aria-busy=true]')")
        return float(until("return document.querySelector('.verdict')?.dataset.log10P"))

    go(address)
    assert log10_p() == pytest.approx(shown("textgrain")["log10_p"])
    run(ENTER, "#passage [name=edits]", "20")
    run(ENTER, "#passage [name=beta]", "6")
    assert log10_p() == pytest.approx(drawn("passage", beta=0.6, edits=20)["verdict"]["log10_p"])
    stroke = run("return getComputedStyle(document.querySelector('.walk .own')).stroke")
    assert stroke == "rgb(156, 84, 0)"
    run("document.querySelector('.scenes > li:last-child').scrollIntoView()")
    until("return document.querySelector('.scenes > li:last-child').dataset.active === 'true'")
    assert run("return document.querySelector('.pinned-stage .walk').offsetHeight") > 50

    go(f"{address}embed/race.html#key=7")
    said = drawn("race", key=7)["result"]
    until("return document.querySelector('.result').textContent === arguments[0]", said)

    go(f"{address}check.html#scheme=gumbel")
    until("return document.querySelector('[data-state=live]') !== null")
    run(ENTER, "textarea", text := shown("gumbel")["text"])
    assert log10_p() == pytest.approx(Detector("gumbel", demo_key()).detect(text).log10_p)


@pytest.mark.skipif(not FIREFOX, reason="no Firefox")
def test_firefox(playwright, address):
    browser = playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
    page = browser.new_page()

    def run(body, *arguments):
        return page.evaluate(f"given => (function () {{ {body} }})(...given)", list(arguments))

    tour(address, page.goto, run)
    page.goto(f"{address}embed/live.html#model=true&start=true&tokens=20&scheme=gumbel")
    settle(page).get_by_role("button", name="Download GPT-2").click()
    expect(page.locator(".write-button[data-pace]")).to_be_visible(timeout=90_000)
    expect(page.locator(".about")).to_contain_text("Live")
    browser.close()


@contextmanager
def screen():
    """A virtual one, since WebKitGTK has no headless mode."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@pytest.mark.skipif(not HAS_WEBKIT, reason="no webkit2gtk-driver and xvfb")
def test_webkit(address):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(MINI_BROWSER)
    options.add_argument("--automation")
    with screen() as display:
        service = Service(shutil.which("WebKitWebDriver"), env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            tour(address, driver.get, driver.execute_script)


def test_the_styles_use_nothing_that_an_older_browser_would_drop(site):
    style = re.search("<style>(.*)</style>", (site / "demonstration.html").read_text("utf-8"), re.S)
    for sheet in style[1], next(site.glob("assets/*/style.css")).read_text("utf-8"):
        assert "light-dark(" not in sheet
        alternatives = re.findall(r'(content:[^;{}]*;)?content:([^;{}]*?) ?/ ?"', sheet)
        assert len(alternatives) > 5
        assert all(before == f"content:{plain};" for before, plain in alternatives)

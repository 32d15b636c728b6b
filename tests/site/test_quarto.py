"""The extension in other people's projects, under Quarto's own commands."""

import gzip
import json
import re
import subprocess
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic, sleep
from urllib.error import URLError
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect

from bench.browser import Host, hosted
from luckywords.errors import ToolError
from luckywords.figures import figure
from luckywords.local import toolchain
from luckywords.publish.figures import frame_of
from tests.core.test_figures import DATA
from tests.helpers import ROOT, luckywords, refused
from tests.lab.test_files import fill
from tests.site.conftest import DESKTOP, PHONE, settle

pytestmark = pytest.mark.slow

WEBSITE = {
    "_quarto.yml": """
project: {type: website}
website: {title: Stats 101, site-url: "https://example.org/stats", navbar: {left: [index.qmd]}}
format: {html: {css: loud.css}}
""",
    "loud.css": """
html { font-size: 22px }
main :is(p, span, div, label, button, input, summary) { margin: 9px; letter-spacing: 3px }
#quarto-content main p { color: red; font-family: monospace; text-transform: uppercase }
""",
    "index.qmd": "# Home\n\n{{< luckywords dice >}}\n",
    "notes/week 1.qmd": """
## Race

A [link](#race-2){set="key=last"}, <button>a button</button> and `code`.

::: {.figure .notice .row .title}
| a | b |
|---|---|
| 1 | 2 |
:::

{{< luckywords race key=7 >}}

::: callout-note
{{< luckywords race key=9 >}}
:::

{{< luckywords halves flips=last >}}
""",
    "figures/halves.py": "import tomllib\nfrom ._words import SAID\n"
    + (ROOT / "site/starter/figures/halves.py").read_text("utf-8").replace("That", "{SAID}"),
    "figures/_words.py": "SAID = 'All that'",
    "figures/plot.py": "import matplotlib\nFIGURE = matplotlib.Figure('a secret')",
}
DECK = """---
format: {revealjs: {html-math-method: plain}}
---

## One

{{< luckywords race key=7 >}}

## Two

{{< luckywords machine >}}

## Three

{{< luckywords dice >}}
"""
STYLES = """(all) => all.map((each) => {
  const style = getComputedStyle(each);
  const names = ["color", "backgroundColor", "font", "letterSpacing", "textTransform", "padding",
    "border", "display", "marginTop"];
  return [each.tagName, ...names.map((name) => style[name])];
})"""


def quarto(*args, cwd):
    toolchain.run("quarto", *args, cwd=cwd)


def made(folder, files):
    assert luckywords("add", cwd=fill(folder, files))[0] == 0
    quarto("render", cwd=folder)
    return folder


def race_says(key):
    defaults = {control.name: control.default for control in figure("race").controls(DATA)}
    return frame_of("race", defaults | {"key": key}, DATA)["result"]


@contextmanager
def opened(browser, site, path, **options):
    """Fails on any script's error, and on any request that leaves the site or finds nothing."""
    faults = []
    with hosted(Host(site)) as address, browser.new_page(**{"viewport": DESKTOP} | options) as page:
        page.on("request", lambda r: r.url.startswith((address, "blob:")) or faults.append(r.url))
        page.on("response", lambda r: r.status < 400 or faults.append(r.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address + path)
        yield page
    assert faults == []


@pytest.fixture(scope="module")
def website(tmp_path_factory):
    return made(tmp_path_factory.mktemp("a website"), WEBSITE)


def test_add_changes_no_file_and_needs_a_project(website, tmp_path):
    assert {name: (website / name).read_text() for name in WEBSITE} == WEBSITE
    refused(luckywords("add", cwd=tmp_path), "no Quarto project")


def test_presets_are_drawn_at_build_time(browser, website):
    with opened(browser, website / "_site", "notes/week 1.html", java_script_enabled=False) as page:
        said = [race_says(7), race_says(9), "All that happens 2% of the time."]
        expect(page.locator("[data-figure] [role=status]")).to_have_text(said)


def test_copies_are_live_and_apart_and_share_their_state(browser, website):
    with opened(browser, website / "_site", "notes/week 1.html", viewport=PHONE) as page:
        first, second, own = map(settle(page).locator, ["#race-figure", "#race-2", "#halves"])
        page.get_by_role("link", name="link", exact=True).click()
        expect(second.get_by_role("status")).to_have_text(race_says(99))
        expect(first.get_by_role("status")).to_have_text(race_says(7))
        own.locator("[name=flips]").press("Home")
        expect(own.get_by_role("status")).to_have_text("All that happens 50% of the time.")
        ids = page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")
        assert len(ids) == len(set(ids))

        second.get_by_role("button", name="Share").click()
        second.get_by_role("button", name="Copy link").click()
        link = "https://example.org/stats/notes/week%201.html#figure=race-2&key=99"
        expect(second.locator("textarea")).to_have_value(link)
        second.get_by_role("button", name="Copy embed code").click()
        expect(second.locator("textarea")).to_have_value(re.compile("stats/embed/race.html#key=99"))
        own.get_by_role("button", name="Source").click()
        expect(own.locator(".code")).to_contain_text("import tomllib")
        expect(own.get_by_text("in the workbench")).to_be_hidden()


def test_neither_the_theme_nor_the_figures_reach_the_other(browser, website):
    with opened(browser, website / "_site", "notes/week 1.html") as page:
        theirs, ours = "body *:not(.luckywords, .luckywords *)", "[data-figure] *"
        before = {each: settle(page).eval_on_selector_all(each, STYLES) for each in (theirs, ours)}
        switch = "(all, off) => all.forEach((each) => { each.sheet.disabled = off; })"
        page.eval_on_selector_all("[data-luckywords-page] + style", switch, True)
        assert page.eval_on_selector_all(theirs, STYLES) == before[theirs]
        assert page.eval_on_selector_all(ours, STYLES) != before[ours]
    with opened(browser, website / "_site", "notes/week 1.html") as page:
        settle(page).add_style_tag(content=".luckywords { width: 600px !important }")
        before = page.eval_on_selector_all(ours, STYLES)
        page.eval_on_selector_all("link[rel=stylesheet]", switch, True)
        assert page.eval_on_selector_all(ours, STYLES) == before


def test_other_scripts_in_the_figures_folder_are_not_published(website):
    (package,) = website.glob("_site/assets/*/python/luckywords.gzip")
    with gzip.open(package) as archive:
        names = {Path(name).name for name in zipfile.ZipFile(archive).namelist()}
    assert names >= {"halves.py", "_words.py"} and "plot.py" not in names


def read(address):
    with suppress(URLError):  # the server may not be listening yet
        return urlopen(address).read().decode()
    return ""


def test_preview_follows_an_edit_and_build_can_follow_it(website):
    (website / "_site/CNAME").write_text("mine")
    command = ["quarto", "preview", "--no-browser", "--host", "127.0.0.1"]
    env = toolchain._quarto_environment()
    with subprocess.Popen(
        command, cwd=website, env=env, stderr=subprocess.PIPE, text=True
    ) as preview:
        try:
            found = (re.search(r"http://[\w.]+:\d+/", line) for line in preview.stderr)
            address, deadline = next(filter(None, found))[0], monotonic() + 90
            (website / "index.qmd").write_text("# Home\n\n{{< luckywords race key=3 >}}\n")
            while race_says(3) not in read(address):
                assert monotonic() < deadline
                sleep(0.5)
            script = re.search(r'src="([^"]*main\.js)"', read(address))[1]
            assert "data-declaration" in read(address + script)
        finally:
            for process in [*psutil.Process(preview.pid).children(recursive=True), preview]:
                process.kill()
    assert "CNAME" not in json.loads((website / "_site/luckywords-build.json").read_bytes())
    assert luckywords("build", cwd=website)[0] == 0
    assert (website / "_site/CNAME").exists()
    assert len(list(website.glob("_site/assets/*"))) == 1


def test_a_deck_keeps_its_keys_and_each_figure_fits_its_slide(browser, tmp_path):
    with opened(browser, made(tmp_path, {"talk.qmd": DECK}), "talk.html") as page:
        slide, key = settle(page).locator("section.present h2"), page.locator("#race [name=key]")
        key.press("ArrowRight")
        expect(page.locator("#race [role=status]")).to_have_text(race_says(8))
        expect(slide).to_have_text("One")
        key.press("PageDown")
        expect(slide).to_have_text("Two")
        expect(page.locator("#machine .foot")).to_be_in_viewport(ratio=1)
        page.keyboard.press("ArrowLeft")
        expect(key).to_have_value("8")
        key.click()
        expect(key).not_to_be_focused()
        page.keyboard.press("Space")
        expect(slide).to_have_text("Two")

        page.goto(page.url.partition("#")[0] + "?again#figure=dice&rolls=1000")
        expect(slide).to_have_text("Three")
        expect(page.locator("#dice [name=rolls]")).to_have_attribute("aria-valuetext", "1,000")


def test_a_book_numbers_a_figure_and_a_mistake_stops_it(tmp_path, capsys):
    book = {
        "_quarto.yml": "project: {type: book}\nbook: {title: B, chapters: [index.qmd]}\n"
        "format: {html: default, docx: default}",
        "index.qmd": "# One\n\n::: {#fig-a}\n{{< luckywords race key=7 >}}\n\nA race.\n:::\n",
    }
    html = (made(tmp_path, book) / "_book/index.html").read_text("utf-8")
    assert race_says(7) in html and "1.1: A race." in html
    assert b"web version" in zipfile.ZipFile(tmp_path / "_book/B.docx").read("word/document.xml")

    (tmp_path / "index.qmd").write_text("# One\n\n{{< luckywords race kye=7 >}}\n")
    with pytest.raises(ToolError):
        quarto("render", "--to", "html", cwd=tmp_path)
    assert "index.qmd: race has no control 'kye'" in capsys.readouterr().err

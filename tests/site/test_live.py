"""GPT-2 in the browser: the download, the writing, and what can go wrong."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from bench.browser import launch_chromium
from luckywords import Detector
from tests.helpers import shown
from tests.site.conftest import expected, result, settle

SLOW = {"timeout": 90_000}
PIECE = re.compile(r"/model/\w+\.bin")


def unfolded(page):
    settle(page).locator("#live").get_by_text("More settings").click()
    return page


def write(page, label="Write"):
    page.locator("#live").get_by_role("button", name=label).click()
    expect(page.locator(".write-button[data-pace]")).to_be_visible(**SLOW)
    return settle(page).locator("#live .boxed").all_text_contents()


def pocket_model_works(page):
    before = page.inner_text("#simulator .plain")
    page.fill("#simulator [name=edits]", "20")
    return settle(page).inner_text("#simulator .plain") != before


def test_it_writes_and_the_command_line_and_the_check_page_find_the_mark(visit, site, tmp_path):
    page, fetched = unfolded(visit("simulator.html")), []
    live = page.locator("#live")
    page.on("request", lambda r: PIECE.search(r.url) and fetched.append(r.url))
    size = sum(piece.stat().st_size for piece in site.glob("model/*"))
    expect(live).to_contain_text("output is unfiltered")

    live.locator("[name=prompt]").fill("Far too long. " * 200)
    live.get_by_role("button", name=f"Download GPT-2 ({-(-size // 10**6)} MB)").click()
    expect(live.get_by_role("alert")).to_contain_text("The prompt is too long: it has 800 tokens")
    assert fetched == []

    live.locator("[name=prompt]").fill("<b>The harbour</b> was quiet that morning, and")
    live.locator("[name=key]").fill("my own key")
    live.locator("[name=beta]").fill("7")
    live.locator("[name=tokens]").fill("6")
    marked, plain = write(page, "Download GPT-2")
    assert marked.startswith("<b>The harbour</b>")
    assert marked != plain
    expect(live).to_contain_text(
        "Live: GPT-2, with textGrain (window 4, blocks 16, columns 16, β 0.5)"
    )
    assert "#" not in page.url
    live.get_by_role("option").nth(2).click()  # the machine has the steps of the new passage
    expect(live.locator(".dealer")).to_contain_text("key my own key")
    assert "".join(live.locator("[role=option]").all_text_contents()[:5]) in re.sub(
        r"\s", "", marked
    )

    for name in "marked", "plain":
        with page.expect_download() as download:
            live.locator(f".{name}").get_by_role("button", name="Download the text").click()
        download.value.save_as(tmp_path / name)
    detect = ["detect", "marked", "plain", "--scheme", "textgrain", "--key", "my own key", "--json"]
    printed = subprocess.check_output([sys.executable, "-m", "luckywords", *detect], cwd=tmp_path)
    found, control = map(json.loads, printed.splitlines())
    assert found["verdict"] == "detected" != control["verdict"]
    on_page = live.locator("[data-log10-p]").get_attribute("data-log10-p")
    assert float(on_page) == pytest.approx(found["log10_p"])

    with page.context.expect_page() as opened:
        live.locator(".marked").get_by_role("button", name="Test a key").click()
    opened.value.wait_for_selector("[data-state=live]", **SLOW)
    text = (tmp_path / "marked").read_text("utf-8")
    assert result(opened.value) == expected(Detector("textgrain", "my own key").detect(text))
    opened.value.close()

    # Stopping keeps what was written, which starts as the whole passage did.
    live.locator("[name=tokens]").press("End")
    live.get_by_role("button", name="Write").click()
    page.wait_for_function("document.querySelector('.write-button progress')?.value > 0.03")
    start = write(page, "Stop")[0]
    assert len(start) < len(marked)
    assert marked.startswith(start)

    # A later visit, with the site saved and the network off, has the model.
    page.get_by_role("button", name="Save for offline").click()
    expect(page.locator("#offline")).to_contain_text("Saved", **SLOW)
    assert "model/" not in (site / "offline.js").read_text("utf-8")
    fetched.clear()
    page.context.set_offline(True)
    page.reload()
    unfolded(page).fill("#live [name=tokens]", "0")
    expect(live.locator(".write-button .primary")).to_have_text("Write")
    assert write(page)[0].startswith(shown("textgrain")["prompt"])
    assert fetched == []
    live.get_by_role("button", name="Remove the download").click()
    expect(live.locator(".write-button .primary")).to_contain_text("Download GPT-2")
    assert page.evaluate("caches.keys().then(all => all.filter(n => /model/.test(n)))") == []


def test_a_download_can_be_cancelled_or_fail_and_then_resumes(browser, address):
    page, passed, others = browser.new_page(), [], []

    def five_pieces(route):
        if len(passed) < 5:
            passed.append(route.request.url)
            route.continue_()
        else:
            others.append(route)

    page.route(PIECE, five_pieces)
    page.goto(f"{address}simulator.html")
    settle(page).get_by_role("button", name="Download GPT-2").click()
    expect(page.locator(".write-button")).to_contain_text(
        re.compile(r"Downloading: [6-9] of \d+ MB")
    )
    while len(others) < 3:
        page.wait_for_timeout(50)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".write-button .primary")).to_contain_text("Resume the download")
    expect(page.locator("#live [role=alert]")).to_have_count(0)

    page.unroute_all(behavior="ignoreErrors")
    page.route(PIECE, lambda route: route.fulfill(body="A proxy's page, and no model"))
    page.reload()
    settle(page).get_by_role("button", name="Resume the download").click()
    expect(page.locator("#live [role=alert]")).to_contain_text("The download failed")
    assert pocket_model_works(page)

    page.unroute_all(behavior="ignoreErrors")
    fetched = []
    page.on("request", lambda r: PIECE.search(r.url) and fetched.append(r.url))
    unfolded(page).fill("#live [name=tokens]", "0")
    write(page, "Resume the download")
    assert fetched
    assert set(fetched).isdisjoint(passed)
    page.close()


def test_too_little_memory_is_named_and_the_pocket_model_goes_on(playwright, address):
    browser = launch_chromium(playwright, "--js-flags=--wasm-max-mem-pages=1900")  # 124 MB
    page = browser.new_page()
    page.goto(f"{address}simulator.html")
    settle(page).get_by_role("button", name="Download GPT-2").click()
    expect(page.locator("#live [role=alert]")).to_contain_text("too little memory", **SLOW)
    assert pocket_model_works(page)
    browser.close()


def test_an_embed_offers_it_only_when_told_to_and_no_link_supplies_its_text(visit):
    page = visit("embed/live.html#start=true&written=x")
    expect(page.get_by_role("button", name="Download GPT-2")).to_be_hidden()
    expect(page.get_by_text("off in this embed")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Ignored in this link")
    assert page.evaluate("caches.keys()") == []
    page = visit("embed/live.html#start=true&model=true")
    expect(page.get_by_role("button", name="Download GPT-2")).to_be_visible()
    assert "GPT-2 (" not in visit("embed/simulator.html#start=true").inner_text("main")


@pytest.mark.parametrize(
    "shortage",
    [
        "Object.defineProperty(navigator, 'deviceMemory', { value: 1 })",
        "WebAssembly.Memory = function () { throw new RangeError('could not allocate'); }",
    ],
)
def test_too_little_memory_is_told_before_the_download(visit, shortage):
    page, fetched = visit("embed/live.html#model=true&start=true"), []
    page.on("request", lambda r: PIECE.search(r.url) and fetched.append(r.url))
    page.evaluate(f"() => {{ {shortage} }}")
    page.get_by_role("button", name="Download GPT-2").click()
    expect(page.get_by_role("alert")).to_contain_text("too little memory")
    assert fetched == []

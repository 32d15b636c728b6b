"""Offline, redeployed, on a plain server, and opened as a file."""

import shutil

from playwright.sync_api import expect

from bench.browser import Host, hosted
from tests.site.conftest import settle, unshared


def test_saved_for_offline_the_whole_site_works_with_the_server_gone(browser, site):
    page = browser.new_page()
    with hosted(Host(site)) as address:
        page.goto(address)
        assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        page.get_by_role("button", name="Save for offline").click()
        expect(page.locator("#offline")).to_contain_text("Saved", timeout=60_000)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    for name in (
        "",
        "essays/4-budget.html",
        "simulator.html",
        "activity.html",
        "demonstration.html",
        "embed/race.html#start=true",
    ):
        page.goto(address + name)
        expect(settle(page).locator("[data-figure]").first).to_have_attribute("data-state", "live")
    page.close()


def test_a_new_deployment_waits_until_the_old_pages_close(browser, site, tmp_path):
    (old,), newer = (
        (folder.name for folder in (site / "assets").iterdir()),
        shutil.copytree(site, tmp_path / "newer"),
    )
    (newer / "assets" / old).rename(newer / "assets/newer")
    for file in [*newer.rglob("*.html"), newer / "offline.js"]:
        file.write_bytes(
            file.read_bytes().replace(old.encode(), b"newer").replace(b'revision:"', b'revision:"2')
        )

    def version(page):
        expect(settle(page).locator("[data-figure]").first).to_have_attribute("data-state", "live")
        return page.get_attribute("script[type=module]", "src").split("/")[-2]

    context = unshared(browser.new_context())  # a shared Python would hold on for half a minute
    page = context.new_page()
    with hosted(host := Host(site)) as address:
        page.goto(address)
        page.get_by_role("button", name="Save for offline").click()
        expect(page.locator("#offline")).to_contain_text("Saved", timeout=60_000)
        host.site = newer
        page.evaluate("navigator.serviceWorker.ready.then(r => r.update()).then(() => {})")
        expect(page.locator("#offline")).to_contain_text("newer version", timeout=60_000)
        page.goto(f"{address}simulator.html")
        assert version(page) == old
        # The browser takes its time to hand over, and a page opened too soon holds it back again.
        for seconds in 1, 4, 16:
            page.close()
            page = context.new_page()
            page.wait_for_timeout(1000 * seconds)
            page.goto(address)
            if version(page) != old:
                break
        assert version(page) == "newer"
    context.close()


def test_a_server_that_knows_few_file_types(browser, site):
    page = browser.new_page()
    with hosted(Host(site, plain=True)) as address:
        page.goto(address)
        expect(settle(page).locator("#passage")).to_have_attribute("data-state", "live")
    page.close()


def test_opened_as_a_file_it_is_drawn_and_says_how_to_go_live(browser, site):
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    expect(page.locator(".still-file")).to_be_visible()
    expect(page.locator("[data-verdict=detected]")).to_be_visible()
    page.close()

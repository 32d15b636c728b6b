import os
import shutil

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from bench.browser import SETTLED, Host, hosted, launch_chromium
from luckywords.publish.build import build_site
from tests.helpers import ROOT, bundled

expect.set_options(timeout=20_000)
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 667}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test in this folder needs a build or a browser."""
    for item in items:
        if item.path.is_relative_to(ROOT / "tests/site"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def no_checkout(monkeypatch):
    """An installed command must import its own package, whatever this shell has on its path."""
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """Built once for all the workers, each of which gets a copy that it may add to.

    Its sources are a copy too, since Quarto writes beside its pages while other tests pack them.
    """
    own = tmp_path_factory.getbasetemp()
    built = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "built"
    with FileLock(f"{built}.lock"):
        if not built.exists():
            copy, folder = tmp_path_factory.mktemp("sources"), tmp_path_factory.mktemp("site")
            for name in bundled():
                bring = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
                bring(ROOT / name, copy / name)
            build_site(copy, folder, with_model=True)
            folder.rename(built)
    return shutil.copytree(built, tmp_path_factory.mktemp("site"), dirs_exist_ok=True)


@pytest.fixture(scope="package")
def address(site):
    with hosted(Host(site)) as url:
        yield url


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    return launch_chromium(playwright)


@pytest.fixture
def visit(browser, address):
    """Opens pages, and fails the test on any console error or any request that leaves the site."""
    contexts, faults = [], []

    def open_page(name, live=True, viewport=DESKTOP, **options):
        context = browser.new_context(viewport=viewport, **options)
        contexts.append(context)
        context.on(
            "request", lambda r: r.url.startswith((address, "blob:")) or faults.append(r.url)
        )
        context.on("response", lambda r: r.status < 400 or faults.append(r.url))
        context.on("console", lambda m: m.type != "error" or faults.append(m.text))
        context.on("weberror", lambda e: faults.append(e.error))
        page = context.new_page()
        page.goto(address + name)
        return settle(page) if live else page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def unshared(context):
    """As in a browser with no shared workers. Only a page's own worker can be routed or watched."""
    context.add_init_script("delete window.SharedWorker")
    return context


@pytest.fixture
def public(address):
    """`*.test` names give plain HTTP, and an origin that is not this computer's."""
    return address.replace("127.0.0.1", "school.test")


@pytest.fixture
def page(browser):
    opened, errors = browser.new_page(viewport=DESKTOP), []
    opened.on("pageerror", lambda error: errors.append(error))
    yield opened
    opened.close()
    assert errors == []


def no_python(page):
    """Python never starts, as if the line were very slow."""
    unshared(page.context).route(
        "**/worker.js", lambda r: r.fulfill(content_type="text/javascript")
    )
    return page


def settle(page):
    page.wait_for_function(SETTLED, timeout=60_000)
    return page


def result(page):
    verdict = settle(page).locator("[data-verdict]")
    return verdict.get_attribute("data-verdict"), float(verdict.get_attribute("data-log10-p"))


def expected(found):
    """CPython's result, to compare with `result`."""
    return found.verdict, pytest.approx(found.log10_p, rel=1e-9, abs=1e-9)

"""The wheel, with no extras, in an empty folder."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from subprocess import PIPE, STDOUT
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from luckywords.publish.starter import TOOL_PAGES
from tests.helpers import ROOT, demo_key, luckywords, refused, shown
from tests.lab.test_files import fill
from tests.site.conftest import result, settle
from tests.site.test_quarto import opened

pytestmark = pytest.mark.usefixtures("no_checkout")


RELEASED_SITE = {
    "index.qmd": "---\ntitle: Home\nwide: true\n---\n\n{{< include /_figures/passage.qmd >}}\n",
    "about.qmd": """---
title: 'It''s odd'
bibliography: mine.bib
---

{{< var model >}} wrote with the [key]{.tone-key} {{< var key >}} [@example].
[All alike]{claim=gumbel-repeats-itself}, so [roll](#dice){set="rolls=1000"}.
{{< include /_figures/dice.qmd >}}

![A dot](images/dot.svg)
""",
    "mine.bib": "@misc{example, author = {An Example Writer}, title = {An example}, year = 2020}",
    "images/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>',
}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder, uv = tmp_path_factory.mktemp("installed"), find_uv_bin()
    subprocess.run([uv, "build", "-q", "--out-dir", folder, ROOT], check=True)
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, folder / "env"], check=True)
    subprocess.run(
        [uv, "pip", "install", "-q", "--python", folder / "env", *folder.glob("*.whl")], check=True
    )
    return next(folder.glob("env/*/luckywords*"))


def run(command, *args, cwd):
    done = subprocess.run([command, *args], cwd=cwd, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout, done.stderr


def test_serve_needs_no_torch_and_leaves_the_folder_empty(
    installed, browser, tmp_path, monkeypatch
):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    refused(run(installed, "generate", "Once", "--scheme", "none", cwd=tmp_path), "[generate]")
    with subprocess.Popen(
        [installed, "serve", "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url, port = re.search(r"(http://127.0.0.1:(\d+)/)", server.stdout.readline()).groups()
            page = browser.new_page()
            page.goto(url)
            assert result(page)[1] == pytest.approx(shown("textgrain")["log10_p"])
            expect(page.locator("[data-figure=passage]")).to_have_attribute("data-state", "live")
            page.goto(f"{url}simulator.html")
            expect(settle(page).locator("#live")).to_contain_text("luckywords serve --with-model")
            expect(page.locator("#live .marked")).to_contain_text(shown("textgrain")["text"][:40])
            page.close()
            refused(run(installed, "serve", "--port", port, cwd=tmp_path), f"port {port}")
        finally:
            server.terminate()
    assert list(tmp_path.iterdir()) == []
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    refused(run(installed, "build", "--with-model", cwd=tmp_path), "[model]")


def without_tools(home):
    """An author may delete them, and the site then builds in a third of the time."""
    for name in *TOOL_PAGES, "methods":
        (home / f"{name}.qmd").unlink()
    return home


def test_an_author_starts_a_site_and_it_follows_its_fixtures(
    installed, browser, tmp_path, monkeypatch
):
    refused(run(installed, "fixtures", cwd=tmp_path), "luckywords init")
    assert run(installed, "init", "mine", "--title", 'Ada\'s: "notes"', cwd=tmp_path)[0] == 0
    refused(run(installed, "init", "mine", cwd=tmp_path), "not empty")
    home = without_tools(tmp_path / "mine")
    checked = run(installed, "fixtures", "--check", "--only", "room", cwd=home)
    assert "; 1 of " in checked[1]

    awkward, file = "<b>$x$</b> *{{< var key >}}* ```", home / "fixtures/passages.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"model_title": awkward}))
    (home / "luckywords.toml").write_text('site_url = "example.org"')
    refused(run(installed, "build", cwd=home), "site_url")
    (home / "luckywords.toml").write_text('site_url = "https://example.org/mine"')
    (home / "cells.qmd").write_text("```{python}\nprint(6 * 7, 'it is')\n```\n")
    monkeypatch.setenv("QUARTO_PYTHON", sys.executable)  # which has Jupyter
    assert run(installed, "build", cwd=home)[0] == 0
    assert "42 it is" in (home / "_site/cells.html").read_text("utf-8")
    embed = (home / "_site/embed/halves.html").read_text("utf-8")
    assert 'content="https://example.org/mine/"' in embed
    page = browser.new_page(java_script_enabled=False)
    page.goto((home / "_site/index.html").as_uri())
    expect(page.locator(".sidebar-title")).to_have_text("Ada’s: “notes”")
    page.get_by_role("link", name="My essay").click()
    awkward = awkward.replace("{{", "{\u2060{").replace("}}", "}\u2060}")
    expect(page.locator("main > p").first).to_contain_text(
        f"{awkward} wrote these 200 tokens with the key {demo_key()}"
    )
    expect(page.locator("[data-figure]")).to_have_count(3)
    expect(page.locator("body")).not_to_contain_text("Lucky Words")
    page.close()


def test_a_site_of_the_first_release_builds_with_all_its_addresses(installed, browser, tmp_path):
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    shutil.copy(ROOT / "luckywords.toml", tmp_path)
    assert run(installed, "build", cwd=fill(tmp_path, RELEASED_SITE))[0] == 0
    for name in *TOOL_PAGES, "index", "methods", "notebooks/2-power", "embed/race":
        html = (page := tmp_path / f"_site/{name}.html").read_text("utf-8")
        for link in re.findall(r'<a [^>]*href="([\w./-]+\.html)', html):
            assert (page.parent / link).is_file(), f"{name} links to {link}"
    with opened(browser, tmp_path / "_site", "") as page:
        expect(page.locator(".sidebar").get_by_role("link", name="Methods")).to_have_count(1)
        page.get_by_role("link", name="It’s odd").click()
        expect(page.locator("main")).to_contain_text(f"with the key {demo_key()} (Writer 2020)")
        settle(page).get_by_role("link", name="roll").click()
        expect(page.locator("[name=rolls]")).to_have_attribute("aria-valuetext", "1,000")
        page.get_by_role("button", name="Save for offline").click()
        expect(page.locator("#offline")).to_contain_text("Saved", timeout=60_000)


def test_serve_follows_an_authors_edits_and_outlives_a_mistake(installed, tmp_path):
    assert run(installed, "init", ".", cwd=tmp_path)[0] == 0
    site, essays = without_tools(tmp_path) / "_site", tmp_path / "essays"
    with subprocess.Popen(
        [installed, "serve", "--port", "0"], cwd=tmp_path, stdout=PIPE, stderr=STDOUT, text=True
    ) as server:

        def said(words):
            return next(line for line in server.stdout if words in line or "luckywords:" in line)

        try:
            url = re.search(r"http\S+", said("Serving"))[0]
            (site / "CNAME").write_text("mine")
            (essays / "typo.qmd").write_text("{{< var kye >}}")
            assert "no number 'kye'" in said("Built")
            assert b"My essay" in urlopen(f"{url}essays/my-essay.html").read()
            (essays / "my-essay.qmd").replace(essays / "typo.qmd")
            assert said("Built").startswith("Built")
            assert b"My essay" in urlopen(f"{url}essays/typo.html").read()
        finally:
            server.terminate()
    assert [p.name for p in (site / "essays").iterdir()] == ["typo.html"]
    assert (site / "CNAME").exists()
    assert len(list((site / "assets").iterdir())) == 1


def test_it_installs_from_a_git_url(tmp_path):
    uv, env = find_uv_bin(), tmp_path / "env"
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, env], check=True)
    subprocess.run(
        [uv, "pip", "install", "-q", "--python", env, f"git+{ROOT.as_uri()}"], check=True
    )
    command, home = next(env.glob("*/luckywords*")), tmp_path / "empty"
    home.mkdir()
    assert run(command, "build", "--zip", cwd=home)[0] == 0
    assert "essays/2-race.html" in zipfile.ZipFile(home / "_site.zip").namelist()
    assert run(command, "init", "mine", cwd=home)[0] == 0
    (home / "text").write_text(shown("gumbel")["text"], "utf-8")
    assert (
        "Mark detected"
        in run(
            command, "detect", "text", "--detector", "mine/fixtures/detectors/gumbel.json", cwd=home
        )[1]
    )


def test_a_build_never_writes_over_other_files(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    refused(luckywords("build", "--out", tmp_path), "empty folder")
    assert (tmp_path / "index.html").read_text() == "mine"

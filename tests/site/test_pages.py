"""What must hold on every page."""

from urllib.parse import urljoin, urlsplit

import pytest

from luckywords.local.toolchain import npm_data
from tests.helpers import ROOT
from tests.site.conftest import PHONE

DECK = "demonstration"  # which is for a projector: see test_teaching.py
PAGES = [
    *(f"{page.stem}.html" for page in sorted(ROOT.glob("*.qmd")) if page.stem != DECK),
    *(f"essays/{page.stem}.html" for page in sorted(ROOT.glob("essays/*.qmd"))),
    "embed/dice.html#start=true",
    *(f"notebooks/{page.stem}.html" for page in sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))),
]


@pytest.mark.parametrize("name", PAGES)
def test_it_fits_a_phone_links_to_real_pages_and_passes_axe(visit, site, address, name):
    page = visit(name, viewport=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.evaluate("document.compatMode") == "CSS1Compat"
    for href in page.eval_on_selector_all("a[href]", "links => links.map(a => a.href)"):
        if href.startswith(urljoin(address, "/")):
            assert (site / urlsplit(href.removeprefix(address)).path).is_file(), href

    page.add_script_tag(path=npm_data("axe-core@4.14.1") / "axe.min.js")
    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        page.evaluate("document.getAnimations().forEach((fade) => fade.finish())")
        violations = page.evaluate("axe.run().then(found => found.violations)")
        assert [(theme, v["id"], v["nodes"][0]["html"][:200]) for v in violations] == []

"""One test for every figure, on a phone: pre-drawn, then live, by keyboard, at its extremes."""

import re

import pytest
from playwright.sync_api import expect

from luckywords.figures import figure
from luckywords.publish.figures import frame_of
from tests.core.test_figures import DATA
from tests.helpers import ROOT, human_text
from tests.site.conftest import PHONE, result, settle

SOURCES = {f"{p.stem}.html": p for p in ROOT.glob("*.qmd") if p.stem != "demonstration"}
SOURCES |= {f"essays/{p.stem}.html": p for p in ROOT.glob("essays/*.qmd")}
FIGURES = {
    page: re.findall(r"(?:/_figures/|< luckywords )(\w+)", p.read_text("utf-8"))
    for page, p in sorted(SOURCES.items())
}
RESULT = "[role=status]"

OPENING_VALUES = """(figure) =>
  JSON.parse(figure.parentElement.nextElementSibling.textContent).opening?.values"""

# With the control at one edge of the screen or the other, is the result on it too?
TOGETHER = """(control, result) => ["start", "end"].some((block) => {
  control.scrollIntoView({ block });
  const { top, bottom } = control.closest("figure").querySelector(result).getBoundingClientRect();
  return top >= -1 && bottom <= innerHeight + 1;
})"""


def moves(control):
    """Pairs of (key to press, the value it leads to)."""
    if control.kind == "switch":
        return [("Space", not control.default), ("Space", control.default)]
    if control.kind == "button":
        return [("Enter", 1)]
    return [("Home", control.stops[0][0]), ("End", control.stops[-1][0])] if control.stops else []


def spoken(text):
    return "".join(text.replace(" to the power ", "^").replace("−", "-").split())


@pytest.mark.parametrize("address_on_site", [page for page, names in FIGURES.items() if names])
def test_every_figure(visit, address_on_site):
    still = visit(address_on_site, live=False, viewport=PHONE, java_script_enabled=False)
    page = visit(address_on_site, viewport=PHONE, reduced_motion="reduce")
    page.eval_on_selector_all(".more", "all => all.forEach((each) => { each.open = true; })")
    for name in FIGURES[address_on_site]:
        root, controls = page.locator(f"[data-figure={name}]"), figure(name).controls(DATA)
        expect(root).to_have_attribute("data-state", "live")
        recorded = still.locator(
            f"[data-figure={name}][data-state=recorded] {RESULT}"
        ).text_content()
        assert recorded
        assert root.locator(RESULT).text_content() == recorded

        values = root.evaluate(OPENING_VALUES) or {c.name: c.default for c in controls}
        for control in sorted(controls, key=lambda c: c.name == "scheme"):
            if figure(name).heavy and not figure(name).live_model:
                break  # the machine and the story have tests of their own
            inputs = root.locator(f"[name={control.name}]:visible")
            if not inputs.count():
                assert figure(name).view != "standard"
                continue
            # The live model answers to its button, and not to each control.
            assert figure(name).live_model or inputs.first.evaluate(TOGETHER, RESULT), (
                name,
                control.name,
            )
            for key, value in moves(control):
                if inputs.count() > 1:  # radio buttons
                    (inputs.first if key == "Home" else inputs.last).press("Space")
                else:
                    inputs.press(key)
                values[control.name] = value
                shown = settle(page).locator(f"[data-figure={name}] {RESULT}").text_content()
                frame = frame_of(name, values, DATA)
                said = frame.get("result") or frame.get("verdict", {}).get("explanation")
                if control.name == "clock" and value != control.default:
                    said = frame["meanwhile"]
                assert spoken(said or frame["marked"]["verdict"]) in spoken(shown), (name, values)
                assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_link_sets_only_what_it_names_on_a_figure_brought_into_view(visit):
    page = visit("index.html", viewport=PHONE)
    page.fill("#passage [name=key]", "7")
    link, top = page.get_by_role("link", name="a strong one"), "e => e.getBoundingClientRect().top"
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    expect(page.locator("#passage [name=beta]")).to_be_focused()
    expect(page.locator("#passage [name=beta]")).to_have_value("6")
    expect(page.locator("#passage [name=key]")).to_have_value("7")
    expect(settle(page).locator("#passage [data-verdict]")).to_be_in_viewport()
    assert abs(page.evaluate("scrollY") - place) < 1.5 * PHONE["height"]
    assert link.evaluate(top) > -PHONE["height"] / 2
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#passage [data-verdict]")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("name", "start"), [("passage", "Edit"), ("erase", "Type"), ("activity", "Test with my key")]
)
def test_a_pasted_text_is_never_scored_with_our_passage(visit, name, start):
    page = visit(f"embed/{name}.html#start=true", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_text(start, exact=True).click()
    box, essay = page.locator("textarea"), " ".join(human_text()[:900].split())
    example = box.input_value()
    page.evaluate("text => navigator.clipboard.writeText(text)", essay)
    box.click(position={"x": 60, "y": 10})
    page.keyboard.press("ControlOrMeta+v")
    expect(box).to_have_value(essay)
    expect(settle(page).locator(RESULT)).to_contain_text(re.compile("no mark", re.IGNORECASE))
    page.get_by_role("button", name="Keep both").click()
    assert box.input_value().replace(essay, "") == example
    expect(settle(page).locator(RESULT)).to_contain_text("still holds some of our passage")


def test_the_simulator_opens_a_step_and_runs_trials(visit):
    page = visit("simulator.html")
    simulator = page.locator("#simulator")
    token = simulator.get_by_role("option").nth(12)
    word = token.text_content().strip()
    token.click()
    expect(simulator.locator(".said")).to_contain_text(f"“{word}”")

    simulator.get_by_label("Gumbel-max").check()
    simulator.get_by_text("More settings").click()
    page.fill("#simulator [name=tokens]", "3")
    shown = settle(page).get_attribute("#simulator [data-log10-p]", "data-log10-p")
    with page.context.expect_page() as opened:
        simulator.locator(".marked").get_by_role("button", name="Test a key").click()
    opened.value.wait_for_selector("[data-state=live] [data-verdict=detected]", timeout=60_000)
    assert result(opened.value)[1] == pytest.approx(float(shown), abs=1)  # it may try more
    opened.value.close()

    page.get_by_role("button", name="Run 200 times").click()
    expect(page.locator(".trials")).not_to_contain_text("After 0 runs")
    page.get_by_role("button", name="Stop").click()
    stopped = settle(page).inner_text(".trials th")
    page.wait_for_timeout(300)
    assert page.inner_text(".trials th") == stopped != "After 200 runs"
    page.get_by_role("button", name="Carry on").click()
    expect(page.locator(".trials")).to_contain_text("After 200 runs", timeout=60_000)
    detected, alarms = (
        float(t.rstrip("%")) for t in page.locator(".trials .gauge").all_inner_texts()
    )
    assert detected > 90
    assert alarms < 4

"""The machine and the story, played as a reader would, with no Python where none is needed."""

from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from luckywords.publish.presets import read_presets
from tests.core.test_figures import DATA, drawn
from tests.site.conftest import DESKTOP, PHONE, no_python, settle

pytestmark = pytest.mark.slow


@pytest.fixture
def without_python(browser, address):
    contexts = []

    def open_page(name="index.html", viewport=DESKTOP, **options):
        contexts.append(context := browser.new_context(viewport=viewport, **options))
        page = no_python(context.new_page())
        page.clock.install()
        page.goto(address + name)
        page.wait_for_selector("#story[data-state=live]", state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()


def scroll_to(page, scene, share=0.75):
    page.locator(".scenes > li").nth(scene).evaluate(
        """(card, share) => {
          const { top, height } = card.getBoundingClientRect();
          const line = innerHeight * getComputedStyle(card).getPropertyValue("--line-at");
          scrollBy(0, top + share * height - line);
        }""",
        share,
    )
    expect(page.locator(".scenes > li").nth(scene)).to_have_attribute("data-active", "true")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE, {"width": 320, "height": 568}], ids=str)
def test_the_story_follows_the_scroll_both_ways(without_python, viewport):
    page, story = without_python(viewport=viewport), drawn("story")
    stage, seen = page.locator(".pinned-stage"), []
    for at, scene in enumerate(story["scenes"]):
        scroll_to(page, at)
        expect(stage.locator("> :first-child")).to_be_in_viewport(ratio=0.95)
        expect(page.locator(".scene-card > p").nth(at)).to_be_in_viewport(ratio=0.95)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        assert scene["act"] == "write" or not stage.locator(".strip").count()
        seen.append(stage.inner_text())
        if scene["title"] == "The same coin comes up":
            coin = story["writing"]["tiles"][story["writing"]["pinned"]]["coin"]["text"]
            assert stage.locator(".deal .luck").all_inner_texts() == [coin, coin]
    for at in reversed(range(len(seen))):
        scroll_to(page, at)
        assert stage.inner_text() == seen[at]


def test_a_reload_below_the_story_keeps_the_readers_place(without_python):
    page = without_python(viewport=PHONE)
    page.locator("#read-on").scroll_into_view_if_needed()
    page.reload()
    expect(page.locator(".scenes > li").last).to_have_attribute("data-active", "true")
    page.wait_for_timeout(300)
    expect(page.locator("#read-on")).to_be_in_viewport()


def test_share_opens_where_it_can_be_seen(without_python):
    page = without_python(viewport=PHONE)
    page.locator("#passage").get_by_role("button", name="Share").click()
    expect(page.locator(".share")).to_be_in_viewport(ratio=0.95)


def test_the_storys_guess_gate_and_edit(without_python):
    page, story = without_python(), drawn("story")
    stage, cards = page.locator(".pinned-stage"), [s.get("control") for s in story["scenes"]]
    scroll_to(page, 0)
    stage.get_by_role("button").first.click()
    expect(stage).to_contain_text(f"{story['marked']} is marked")

    scroll_to(page, cards.index("gate"))
    stage.locator(".gate-grip").drag_to(stage.locator(".length-label"))
    expect(page.locator("#story [name=gate]")).to_have_value("0")
    passed = story["readings"]["right"]["walk"]["gates"][0]["passed"]
    expect(stage).to_contain_text(f"{passed} above the gate")

    scroll_to(page, cards.index("swap"))
    last = page.locator("#story [name=swap]").last
    last.check()
    edited = stage.locator(".edited").all_inner_texts()
    assert "".join(edited) == last.get_attribute("value").split()[-1]


def test_a_link_opens_a_scene(without_python):
    page = without_python("index.html#figure=story&scene=3")
    expect(page.locator(".scenes > li").nth(3)).to_have_attribute("data-active", "true")
    expect(page.locator(".scene-card").nth(3)).to_be_in_viewport()


@pytest.mark.parametrize(
    "options",
    [
        {"reduced_motion": "reduce"},
        {"java_script_enabled": False},
        {"viewport": {"width": 667, "height": 375}},
    ],
    ids=str,
)
def test_where_nothing_may_move_each_card_has_its_still(visit, options):
    page = visit("index.html", live=False, **options)
    expect(page.locator(".pinned-stage")).to_be_hidden()
    expect(page.locator(".still:visible")).to_have_count(len(drawn("story")["scenes"]))
    if "viewport" not in options:
        expect(page.locator("#machine .compared")).to_be_visible()


def test_scrolling_through_an_essay_needs_no_python(page, address):
    no_python(page).goto(address + "essays/2-race.html")
    page.wait_for_load_state("networkidle")
    beat = page.locator(".scene:has(#basket) .beat").last
    beat.evaluate("e => scrollBy(0, e.getBoundingClientRect().top - 0.4 * innerHeight)")
    expect(beat).to_have_class("beat reached")
    query = beat.locator("a[data-set]").first.get_attribute("data-set")
    linked = read_presets("basket", dict(parse_qsl(query)), DATA)
    expect(page.locator("#basket .result")).to_have_text(drawn("basket", **linked)["result"])
    expect(page.locator("progress:visible")).to_have_count(0)


def test_in_print_each_card_has_its_still(without_python):
    page = without_python()
    page.emulate_media(media="print")
    expect(page.locator(".still:visible")).to_have_count(len(drawn("story")["scenes"]))


def test_the_machine_plays_once_unasked_and_stops_when_told_or_out_of_sight(without_python):
    page = without_python()
    machine, frame = page.locator("#machine"), drawn("machine")
    stage, step = machine.locator(".stage").first, machine.locator("[name=step]")
    machine.scroll_into_view_if_needed()
    expect(machine.get_by_role("button", name="Pause")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    expect(machine.get_by_role("button", name="Play")).to_be_attached()
    machine.scroll_into_view_if_needed()
    paused = int(step.input_value())
    page.clock.run_for(20_000)
    machine.get_by_role("button", name="Next").click()
    expect(step).to_have_value(str(paused + 1))

    machine.get_by_role("option").nth(3).click()
    page.clock.run_for(5000)
    expect(machine.get_by_role("status")).to_have_text(frame["writing"]["steps"][3]["said"])

    step.press("End")
    machine.get_by_role("button", name="Play").click()
    acts = []
    while not machine.get_by_role("button", name="Replay").count():
        acts.append(stage.get_attribute("data-act"))
        assert len(acts) < 100
        page.clock.run_for(1000)
    assert list(dict.fromkeys(acts))[:3] == ["write", "send", "check"]
    expect(stage).to_contain_text("Mark detected")
    machine.get_by_label("Another key").check()
    expect(stage).to_contain_text(frame["readings"][1]["verdict"]["headline"])

    walk = machine.locator(".scrub")
    walk.click(position={"x": 1, "y": 20})
    expect(step).to_have_value("0")


def test_the_other_schemes_come_from_python(visit):
    page = visit("embed/machine.html#start=true&step=20", reduced_motion="reduce")
    for scheme in "greenlist", "synthid", "textgrain":
        page.check(f"[name=scheme][value={scheme}]")
        said = drawn("machine", scheme=scheme)["writing"]["steps"][20]["said"]
        expect(settle(page).get_by_role("status")).to_have_text(said)

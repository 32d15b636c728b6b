"""The essays as a reader handles them: dragging, betting, playing and guessing."""

import re

import pytest
from playwright.sync_api import expect

from tests.core.test_figures import drawn
from tests.site.conftest import PHONE, settle

pytestmark = pytest.mark.slow


def drag(page, handle, across=0, down=0):
    """With a finger."""
    handle.evaluate("handle => handle.scrollIntoView({ block: 'center' })")
    box, touch = handle.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for step in range(7):
        point = {"x": x + across * step / 6, "y": y + down * step / 6}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate("new Promise(requestAnimationFrame)")
    settle(page)


def stop(figure, name):
    return int(figure.locator(f"[name={name}]").input_value())


def test_the_race_takes_a_bet_and_a_dragged_start(visit):
    page = visit("essays/2-race.html", viewport=PHONE, has_touch=True)
    race = page.locator("[data-figure=race]")
    race.get_by_role("button", name="Bet on the next key").tap()
    expect(settle(page).locator("[data-figure=race] .result")).to_contain_text("Tap a word")
    expect(race.locator("[data-hit]")).to_have_count(0)
    frame = drawn("race", key=stop(race, "key"))
    winner = frame["panels"][0]["winner"]
    race.locator(".runner .tile").nth(winner).tap()
    expect(race.locator(".result")).to_have_text(f"{frame['result']} Your bet won.")

    drag(page, race.locator(".start").last, across=250)
    expect(race.locator("[data-hit] .tile")).to_have_text(frame["panels"][0]["lanes"][-1]["word"])
    expect(race.locator(".result")).to_contain_text("With your change")

    total = page.locator("#total")
    drag(page, total.locator(".scrub"), across=-200)
    assert stop(total, "tokens") == 0
    drag(page, total.locator(".gate-grip"), down=-60)
    expect(total.locator(".gate")).to_contain_text("1 in 10,000")


def test_the_green_strip_and_the_waterline_drag_and_a_slider_plays(visit):
    page = visit("essays/3-tournaments.html", viewport=PHONE, has_touch=True)
    greens, layers = page.locator("#greens"), page.locator("#layers")
    drag(page, greens.locator(".grip"), across=-250)
    expect(greens.locator(".result")).to_have_text(drawn("greens", delta=0)["result"])
    drag(page, layers.locator(".grip"), down=-200)
    expect(layers.locator(".result")).to_have_text(drawn("layers", layers=0)["result"])

    layers.get_by_role("button", name="Play").click()
    expect(layers.locator(".water")).to_have_text(re.compile(r"layer [2-9]"))
    layers.get_by_role("button", name="Pause").click()
    paused = stop(layers, "layers")
    page.wait_for_timeout(600)
    assert stop(layers, "layers") == paused
    layers.get_by_role("button", name="Play").click()
    page.evaluate("scrollTo(0, 0)")
    expect(layers.get_by_role("button", name="Play")).to_be_attached()
    assert stop(layers, "layers") < 30


def test_a_pause_holds_on_a_busy_computer(visit):
    page = visit("embed/layers.html#start=true")
    paused = page.locator("[name=play-layers]").evaluate("""async (button) => {
        const slider = document.querySelector("[name=layers]");
        button.click();
        while (slider.value < 4) await new Promise(requestAnimationFrame);
        await new Promise((later) => setTimeout(later, 120));
        button.click();
        await null;
        for (const until = performance.now() + 400; performance.now() < until; );
        return Number(slider.value);
    }""")
    page.wait_for_timeout(600)
    assert stop(page, "layers") == paused


def test_a_pinned_figure_follows_the_prose_but_never_undoes_the_reader(visit):
    page = visit("essays/4-budget.html")
    stages, beats = page.locator("#stages"), page.locator(".scene:has(#stages) .beat")

    def reach(at):
        beats.nth(at).evaluate(
            "e => scrollBy(0, e.getBoundingClientRect().top - 0.4 * innerHeight)"
        )
        expect(beats.nth(at)).to_have_class("beat reached")

    for at in 1, 5, 2:
        reach(at)
        expect(stages.locator(".result")).to_have_text(drawn("stages", stage=at + 1)["result"])
        expect(stages.locator(".square")).to_be_in_viewport(ratio=1)
    stages.locator(".grip").drag_to(stages.locator(".world small").first)
    assert stop(stages, "beta") > 8
    stages.get_by_label("Dart", exact=True).check()
    reach(1)
    expect(stages.get_by_label("Dart", exact=True)).to_be_checked()


def test_terms_questions_and_symbols_answer(visit):
    page = visit("essays/2-race.html", live=False)
    page.wait_for_selector(".formula [data-part]", state="attached")
    for term in page.locator("span[data-term=token]").last, page.locator("a[data-term=key]").first:
        term.click()
        expect(page.locator(".term-note")).to_be_in_viewport(ratio=1)
    expect(page.locator(".term-note")).to_contain_text("The secret")
    page.keyboard.press("Escape")
    expect(page.locator(".term-note")).to_be_empty()
    assert "#" not in page.url

    question = page.locator(".question").last
    expect(question.locator(".reply p:visible")).to_have_count(0)
    for option, reply in ("Two different answers", "No."), ("Almost the same answer", "Right."):
        question.get_by_label(option).check()
        expect(question.locator(".reply p:visible")).to_contain_text(reply)

    coin = page.locator("[data-figure=race] .coin").first
    page.get_by_text("As a formula").first.click()
    page.locator(".formula [data-part=luck]").first.hover()
    expect(coin).to_have_css("filter", re.compile("drop-shadow"))
    page.locator(".formula [data-part=chance]").first.hover()
    expect(coin).to_have_css("filter", "none")


def test_every_essay_has_its_contents_guess_questions_and_sources(site):
    for essay in site.glob("essays/*.html"):
        html = essay.read_text("utf-8")
        assert html.count('class="question"') - html.count("Guess first") == 3, essay
        assert html.count('data-right="true"') == html.count('class="question"'), essay
        for part in "Guess first", 'class="contents"', 'class="csl-entry"':
            assert part in html, (essay, part)


def test_the_erasing_challenge_and_the_school(visit):
    page = visit("essays/5-proof.html", viewport=PHONE)
    erase, result = page.locator("#erase"), page.locator("#erase .result")
    original = erase.locator(".words").text_content()
    erase.get_by_role("option", name="plan", exact=True).click()
    expect(settle(page).locator(".swaps")).to_contain_text("Swap “plan” for")
    erase.locator(".swaps button").first.click()
    expect(erase.locator(".close-up [data-redealt]")).to_have_count(5)

    erase.get_by_text("Edit at random").click()
    for _ in range(25):
        erase.get_by_role("button", name="Swap words").click()
        if "No mark" in settle(page).inner_text("#erase .result"):
            break
    edits = re.match(r"\d+", result.inner_text())[0]
    expect(erase).to_contain_text(f"Your best escape: {edits} edits")
    escaped = erase.locator(".words").text_content()
    erase.get_by_role("button", name="Start again").click()
    expect(erase.locator(".words")).to_have_text(original)
    erase.get_by_role("button", name="Undo").click()
    expect(erase.locator(".words")).to_have_text(escaped)

    school, (truth,) = page.locator("#school"), drawn("school")["panels"]
    innocent = min({*truth["flagged"]} - {*truth["cheats"]})
    looks = "all => new Set(all.map((pupil) => getComputedStyle(pupil).fill)).size"
    assert school.locator(".pupil").evaluate_all(looks) == 1
    school.get_by_role("button", name=f"Accuse pupil {innocent + 1}", exact=True).click()
    school.get_by_label("Show the truth").check()
    expect(school.locator(".result")).to_contain_text("You accused someone innocent")
    page.wait_for_function(f"({looks})([...document.querySelectorAll('.pupil')]) === 2")


def test_clearing_the_key_on_a_phone_keeps_the_footer_below_the_sliders(visit):
    page = visit("index.html", viewport=PHONE)
    page.fill("#passage [name=typed-key]", "")
    sliders = settle(page).locator("#passage .slider").all()
    lowest = max(box["y"] + box["height"] for box in (each.bounding_box() for each in sliders))
    assert page.locator("#passage .foot").bounding_box()["y"] >= lowest - 1

import pytest
from playwright.sync_api import expect

from luckywords import Detector
from luckywords.distance import edit_distance
from luckywords.edits import Editor
from luckywords.text.tidy import Tidied
from luckywords.text.tokenizer import gpt2
from tests.helpers import demo_key, fixture, human_text, shown
from tests.site.conftest import PHONE, expected, result, settle, unshared

BETAS = [p for p in fixture("passages.json")["passages"].values() if p["scheme"] == "textgrain"]
OPENING = shown("textgrain")
TEXT = Tidied(OPENING["text"]).text


def cpython(text, key=None):
    return Detector("textgrain", demo_key() if key is None else key).detect(text)


def editing(page):
    page.get_by_role("button", name="Edit").click()
    return page


def test_it_opens_shaded_and_plain_with_the_numbers_and_the_reasons_a_tap_away(visit):
    page = visit("index.html", viewport=PHONE)
    assert not any(char.isdigit() for char in page.inner_text("#passage .verdict"))
    page.get_by_text("The numbers").click()
    expect(page.locator(".numbers")).to_be_visible()
    word = page.locator(".shaded .s4").first
    word.click()
    expect(page.locator(".why [data-hit] .tile")).to_have_text(word.inner_text())
    expect(page.locator(".why [aria-live]")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator(".why")).to_have_count(0)


def test_it_reads_without_javascript(visit):
    page = visit("", live=False, java_script_enabled=False)
    assert page.text_content(".words") == TEXT
    assert OPENING["prompt"] in page.locator(".prompt").inner_text()
    assert float(page.get_attribute("[data-log10-p]", "data-log10-p")) == pytest.approx(
        OPENING["log10_p"]
    )
    expect(page.locator("#passage .walk path.own")).to_be_visible()


def test_the_three_sliders_give_cpythons_numbers(visit):
    page = visit("index.html")
    assert [p["settings"]["beta"] for p in BETAS] == [0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6]
    for stop, passage in enumerate(BETAS):
        page.fill("[name=beta]", str(stop))
        assert result(page) == expected(cpython(passage["text"]))

    page.fill("[name=beta]", "4")
    page.fill("[name=edits]", "30")
    edited = Editor(TEXT).edited(0.3)
    assert result(page) == expected(cpython(edited))
    assert page.text_content(".words") == edited
    distance = edit_distance(gpt2().encode(TEXT), gpt2().encode(edited))
    expect(page.get_by_text(f"edit distance {distance} of")).to_be_visible()
    assert page.locator(".changed").count() > distance * 0.7

    page.press("[name=key]", "ArrowRight")
    assert result(page) == expected(cpython(edited, int(demo_key()) + 1))
    page.fill("[name=typed-key]", "any <b>key</b>")
    assert result(page) == expected(cpython(edited, "any <b>key</b>"))


def test_a_lucky_wrong_key_is_called_a_false_alarm(visit):
    page = visit("index.html")
    lucky = next(key for key in range(100, 5000) if cpython(TEXT, key).verdict == "detected")
    page.fill("[name=typed-key]", str(lucky))
    assert result(page)[0] == "detected"
    expect(page.locator(".verdict")).to_contain_text("this wrong key got lucky")
    page.fill("[name=typed-key]", "")
    expect(page.locator(".verdict")).to_contain_text("key is empty")
    expect(page.locator("[data-verdict]")).to_have_count(0)


def test_typing_is_scored_and_never_lost(visit):
    page, box = editing(visit("index.html")), "textarea"
    page.click(box)
    page.keyboard.press("Control+Home")
    page.keyboard.type("<i>Mine</i> 😀 ")
    typed = f"<i>Mine</i> 😀 {TEXT}"
    assert result(page) == expected(cpython(typed))
    assert page.locator(".marks").text_content() == page.input_value(box) == typed

    page.fill("[name=edits]", "20")
    assert settle(page).input_value(box) != typed
    page.fill("[name=edits]", "0")
    page.fill("[name=beta]", "6")
    expect(page.get_by_text("Your typing is kept at β = 0.2")).to_be_visible()
    page.fill("[name=beta]", "4")
    assert settle(page).input_value(box) == typed

    page.get_by_role("button", name="Restore passage").click()
    assert settle(page).input_value(box) == TEXT
    page.get_by_role("button", name="Bring back my typing").click()
    assert settle(page).input_value(box) == typed
    with page.expect_event("dialog") as warning:
        page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    with page.expect_event("close"):
        warning.value.accept()  # Chromium can crash if its profile closes under an open dialog


def test_the_readers_own_text_is_not_said_to_be_marked(visit):
    page = editing(visit("index.html"))
    page.fill("textarea", human_text()[:1500])
    assert result(page)[0] == "not-detected"
    expect(page.locator(".verdict")).to_contain_text("says nothing of who wrote it")
    page.fill("[name=edits]", "10")
    assert "written with a mark" not in settle(page).inner_text(".verdict")
    expect(page.locator("#passage")).not_to_contain_text("stops abruptly")


def test_shading_lies_under_the_right_words(visit):
    page = editing(visit("index.html", viewport=PHONE))
    darkest, clear = page.locator(".marks .s4").first, "rgba(0, 0, 0, 0)"
    expect(darkest).not_to_have_css("background-color", clear)
    page.uncheck("[name=shade]")
    expect(darkest).to_have_css("background-color", clear)
    heights = page.eval_on_selector_all(".editable > *", "all => all.map(e => e.scrollHeight)")
    assert max(heights) - min(heights) <= 2


def test_the_whole_figure_fits_a_phone(visit):
    page = visit("index.html", viewport=PHONE)
    for name, stop in ("key", "42"), ("beta", "0"), ("beta", "1"), ("edits", "60"), ("key", "0"):
        page.fill(f"[name={name}]", stop)
        sheet, chart, controls = (
            settle(page).locator(f"#passage {p}").bounding_box()
            for p in (".sheet", ".walk", ".controls")
        )
        assert 0 < sheet["y"] < controls["y"] + controls["height"] <= PHONE["height"]
        numbers = page.locator(".plainly").bounding_box()
        assert numbers["y"] + numbers["height"] <= chart["y"] + 1


def test_before_python_one_move_answers_and_a_second_waits(browser, address):
    page, held = browser.new_page(), []
    unshared(page.context).route("**/luckywords.gzip", lambda route: held.append(route))
    page.goto(address)
    page.fill("[name=beta]", "6")
    expect(page.locator(".words")).to_have_text(BETAS[6]["text"])
    expect(page.locator("#passage progress")).to_have_count(0)
    page.fill("[name=key]", "7")
    expect(page.locator("#passage progress")).to_be_visible()
    expect(page.locator("#passage .verdict")).to_have_text("Waiting for Python…")
    expect(page.locator("#passage .walk")).to_be_hidden()
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    assert result(page) == expected(cpython(BETAS[6]["text"], 7))
    expect(page.locator("#passage .walk")).to_be_visible()
    page.close()


@pytest.mark.parametrize(
    "lost",
    [
        "worker.js",
        "pyodide.js",
        "runtime.gzip",
        "stdlib.gzip",
        "luckywords.gzip",
        "passages.json",
    ],
)
def test_if_python_fails_the_figure_says_so_and_still_reads(browser, address, lost):
    page = browser.new_page()
    unshared(page.context).route(f"**/{lost}", lambda route: route.fulfill(status=404))
    page.goto(address)
    expect(page.locator("#passage[data-state=error] [role=alert]")).to_contain_text(
        "Python is not running", timeout=30_000
    )
    page.fill("[name=beta]", "6")
    assert result(page)[1] == pytest.approx(BETAS[6]["log10_p"])
    page.fill("[name=key]", "7")
    expect(page.locator("[data-verdict]")).to_have_count(0)
    page.close()

"""What answers before Python, what Python weighs, and how often it starts."""

import gzip
import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from bench.browser import SUB_PATH, Host, hosted
from luckywords.local.toolchain import files_in
from tests.core.test_figures import drawn
from tests.site.conftest import DESKTOP, PHONE, no_python, result, settle
from tests.site.test_figures import FIGURES
from tests.site.test_sharing import course_page

WAITING = "[data-pending=true], [aria-busy=true], .status progress"


class Counting(Host):
    """It lets nothing be cached, so each start of Python shows."""

    def __init__(self, site):
        super().__init__(site)
        self.asked, self.lifetime = Counter(), 0

    async def __call__(self, scope, receive, send):
        self.asked[scope["path"].removeprefix(f"{SUB_PATH}/") or "index.html"] += 1
        await super().__call__(scope, receive, send)

    def times(self, name):
        return sum(count for path, count in self.asked.items() if path.endswith(name))


def test_the_opening_sliders_answer_without_python(page, address):
    no_python(page).goto(address)
    for name, stop, value in ("beta", 6, 0.6), ("edits", 37, 37), ("key", 99, "99"):
        slider = page.locator(f"#passage [name={name}]")
        opening = slider.input_value()
        slider.fill(str(stop))
        log10_p = drawn("passage", **{name: value})["verdict"]["log10_p"]
        expect(page.locator("#passage .verdict")).to_have_attribute("data-log10-p", str(log10_p))
        expect(page.locator(WAITING)).to_have_count(0)
        slider.fill(opening)


def test_a_move_made_before_the_scripts_arrive_counts(page, address):
    held = []
    no_python(page).route("**/main.js", lambda route: held.append(route))
    page.goto(f"{address}embed/race.html", wait_until="commit")
    page.fill("[name=key]", "7")
    held[0].continue_()
    expect(page.locator(".result")).to_have_text(drawn("race", key=7)["result"])


@pytest.mark.parametrize("name", [page for page in FIGURES if page.startswith(("essays", "index"))])
def test_every_link_in_the_prose_answers_without_python(page, address, name):
    no_python(page).goto(address + name)
    page.wait_for_load_state("networkidle")
    links = page.locator("a[data-set]")
    assert links.count()
    for link in links.all():
        figure = link.evaluate("a => a.hash.slice(1)")
        link.evaluate("a => a.click()")
        page.wait_for_function("!document.querySelector('[aria-busy=true]')", timeout=5000)
        expect(page.locator(f"#{figure}")).to_have_attribute("data-pending", "false")


def test_python_is_light_and_starts_once_for_the_site_and_its_embeds(page, site):
    with hosted(host := Counting(site)) as address:
        page.goto(address)
        result(page)
        weight = sum(len(gzip.compress((site / path).read_bytes(), 6)) for path in host.asked)
        assert 4e6 < weight <= 5.8e6
        for name in "check.html", "essays/4-budget.html", "simulator.html":
            page.goto(address + name)
            expect(settle(page).locator("figure").first).to_have_attribute("data-state", "live")
        assert (host.times("runtime.gzip"), host.times("library.zip")) == (1, 0)

        public = address.replace("127.0.0.1", "school.test")
        frames = (
            f'<iframe src="{public}embed/dice.html#start=true&seed={n}"></iframe>' for n in range(3)
        )
        course_page(page, site, public, "".join(frames), "course.school.test")
        for frame in page.frames[1:]:
            frame.wait_for_selector("[data-state=live]")
        assert host.times("runtime.gzip") == 2


def test_going_back_to_a_setting_needs_no_python(visit):
    page = visit("embed/lift.html#scheme=greenlist&seed=9&start=true")
    first = page.locator(".result").inner_text()
    page.fill("[name=steps]", "0")
    assert settle(page).locator(".result").inner_text() != first
    at_once = """async (slider) => {
        slider.value = slider.max;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await null;
        return document.querySelector("[data-figure]").ariaBusy;
    }"""
    assert page.locator("[name=steps]").evaluate(at_once) == "false"
    expect(page.locator(".result")).to_have_text(first)


def test_a_buttons_next_press_is_worked_out_ahead(page, address):
    page.add_init_script("""
        window.seeds = [];
        const post = MessagePort.prototype.postMessage;
        MessagePort.prototype.postMessage = function (message, ...rest) {
            const [method, , , values] = message?.argumentList?.map(({ value }) => value) ?? [];
            if (method === "start") seeds.push(JSON.parse(values).seed);
            post.call(this, message, ...rest);
        };""")
    page.goto(f"{address}embed/fairness.html#scheme=textgrain&seed=10&start=true")
    for seed in 11, 12:
        settle(page).click("[name=seed]")
        page.wait_for_function(f"seeds.includes({seed + 1})")
        said = drawn("fairness", scheme="textgrain", seed=seed)["result"]
        expect(page.locator(".result")).to_have_text(said)
    page.fill("[name=favourite]", "0")  # while seed 13 may be under way
    said = drawn("fairness", scheme="textgrain", seed=12, favourite=0.3)["result"]
    expect(page.locator(".result")).to_have_text(said)
    assert page.evaluate("seeds.filter((seed) => seed > 10)") == [11, 12, 13, 12]


def test_an_old_result_gives_way_while_a_slow_one_is_worked_out(visit):
    page = visit("embed/fairness.html#seed=9&start=true")
    at_each_frame = """async (button) => {
        const [figure, seen] = [button.closest("figure"), new Set()];
        const style = (part) => getComputedStyle(figure.querySelector(part));
        const look = () => `${style(".result").visibility} ${style(".panels").opacity}`;
        const send = MessagePort.prototype.postMessage;
        MessagePort.prototype.postMessage = function (...message) {
            MessagePort.prototype.postMessage = send;
            setTimeout(() => send.apply(this, message), 1000); // slow on any computer
        };
        button.click();
        for (await null; figure.ariaBusy === "true"; await new Promise(requestAnimationFrame))
            seen.add(look());
        return [...seen, look()];
    }"""
    seen = page.locator("[name=seed]").evaluate(at_each_frame)
    assert seen == ["visible 1", "hidden 0.3", "visible 1"]


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("name", ["index", "essays/5-proof", "mathematics"])
def test_a_change_in_a_figure_leaves_the_rest_of_the_page_alone(browser, address, name, viewport):
    """One `:has()` in the wrong place, and Chromium restyles the whole page for every move."""
    with browser.new_page(viewport=viewport, reduced_motion="reduce") as page:
        no_python(page).goto(f"{address}{name}.html")
        figure = page.locator("[data-figure]").first
        add_and_restyle = """(figure) => {
            figure.getBoundingClientRect();
            console.timeStamp("begin");
            const added = figure.lastElementChild.appendChild(document.createElement("span"));
            getComputedStyle(added).color;
            console.timeStamp("end");
        }"""
        browser.start_tracing(page=page, categories=["devtools.timeline"])
        figure.evaluate(add_and_restyle)
        events = json.loads(browser.stop_tracing())["traceEvents"]
        begin, end = sorted(event["ts"] for event in events if event["name"] == "TimeStamp")
        during = [event["args"] for event in events if begin <= event["ts"] <= end]
        assert 0 < sum(each.get("elementCount", 0) for each in during) < figure.locator("*").count()


def test_the_site_is_small(site):
    sizes = {f.relative_to(site).as_posix(): f.stat().st_size for f in files_in(site)}
    assert sum(size for name, size in sizes.items() if not name.startswith("model/")) < 60e6
    worker = (site / "offline.js").read_text("utf-8")
    assert 15e6 < sum(size for name, size in sizes.items() if f'"{name}"' in worker) < 25e6

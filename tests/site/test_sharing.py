"""Links, embeds and the teachers' page."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from luckywords.figures import figure, figure_names
from tests.core.test_figures import DATA, drawn
from tests.helpers import shown
from tests.site.conftest import PHONE, no_python, result, settle, unshared

STATUS = "[role=status]"


def copied(root, button):
    root.get_by_role("button", name=button).click()
    expect(root.locator(".copied")).to_contain_text("from the box")
    return root.locator(".copied textarea").input_value()


def course_page(page, site, public, body, host="course.test"):
    """A teacher's page, on another origin. This browser denies storage to another site's frames."""
    (site / "course.html").write_text(
        f"<!DOCTYPE html><meta name=viewport content='width=device-width'>{body}"
    )
    page.goto(f"{public.replace('school.test', host)}course.html?{abs(hash(body))}")


def test_a_link_restores_everything_and_typing_stays_out_of_the_address(page, public):
    page.goto(public)
    figure, typed = (
        settle(page).locator("#passage"),
        "<img src=x onerror=alert(1)> & 100% “mine” #1 + 😀\nof ten",
    )
    figure.locator("[name=beta]").fill("5")
    settle(page)  # or the new passage may arrive between selecting the old one and typing
    figure.get_by_role("button", name="Edit").click()
    figure.locator("textarea").fill(typed)
    figure.locator("[name=typed-key]").fill("a key")
    figure.locator("[name=shade]").uncheck()
    before, visited = result(page), page.evaluate("history.length")
    figure.get_by_role("button", name="Share").click()
    link = copied(figure, "Copy link")
    expect(figure.locator(".copied")).to_contain_text("includes the text")
    assert (page.url, page.evaluate("history.length")) == (public, visited)
    assert link.startswith(f"{public}#figure=passage&")

    page.goto("about:blank")
    page.goto(link)
    assert result(page) == before
    assert figure.locator(".words").text_content() == typed
    expect(figure.locator("[name=shade]")).not_to_be_checked()
    expect(figure.locator("img")).to_have_count(0)


def test_a_mangled_link_says_what_it_ignored(page, public):
    page.goto(
        f"{public}essays/1-hiding.html#figure=dice&rolls=1000&seed=-1&opening=99&<b>colour=red&constructor=1&%E0%A4%A"
    )
    expect(page.locator(f"#dice {STATUS}")).to_contain_text("After 1,000 darts", timeout=30_000)
    expect(page.locator("#dice .notice")).to_contain_text(
        "seed=-1, opening=99, <b>colour=red, constructor=1"
    )
    page.goto(f"{public}index.html#figure=gone&beta=0")
    expect(page.locator("#passage .notice")).to_contain_text("not on this page: gone")
    page.goto(f'{public}check.html#settings={{"key":"1"}}')
    expect(page.locator(STATUS).first).to_contain_text("no setting 'key'", timeout=30_000)


def test_on_localhost_share_explains_publishing_and_still_gives_data(visit):
    dice = visit("essays/1-hiding.html").locator("#dice")
    dice.get_by_role("button", name="Share").click()
    expect(dice.locator(".share")).to_contain_text("would not open for anyone else")
    expect(dice.get_by_role("button", name="Copy link")).to_have_count(0)
    with dice.page.expect_download() as saved:
        dice.get_by_role("button", name="Download data").click()
    assert (
        json.loads(saved.value.path().read_bytes())["frame"]["result"]
        == dice.locator(STATUS).inner_text()
    )

    dice.page.evaluate(
        "document.querySelector('[name=site-url]').content = 'https://example.org/lw/'"
    )
    dice.get_by_role("button", name="Throw again").click()
    dice.get_by_role("button", name="Copy link").click()
    expect(dice.locator(".copied textarea")).to_have_value(
        "https://example.org/lw/essays/1-hiding.html#figure=dice&seed=1"
    )


def test_six_embeds_stay_light_until_one_is_touched(page, site, public):
    unshared(page.context)
    page.goto(f"{public}essays/1-hiding.html")
    page.locator("#dice").get_by_role("button", name="Share").click()
    snippet = copied(page.locator("#dice"), "Copy embed code")
    page.set_viewport_size(PHONE)
    course_page(page, site, public, snippet.replace(' loading="lazy"', "") * 6)
    page.frames[1].wait_for_function(
        "performance.getEntriesByType('resource').some((r) => r.name.includes('/frames/'))"
    )
    page.wait_for_timeout(500)
    assert page.workers == []
    frame = page.frames[1]
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")
    frame.get_by_role("button", name="Throw again").click()
    settle(frame)
    assert len(page.workers) == 1


def test_every_embed_is_drawn_and_fits_the_narrowest_phone(page, public):
    page.set_viewport_size({"width": 320, "height": 600})
    for name in figure_names():
        page.goto(f"{public}embed/{name}.html")
        assert page.inner_text(f"[data-figure={name}] {STATUS}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, name


def test_options_in_a_sandbox_with_storage_blocked_and_the_height_script(page, site, public):
    page.add_init_script(
        """for (const name of ['localStorage', 'sessionStorage', 'indexedDB', 'caches'])
             Object.defineProperty(window, name, { get() { throw new Error('blocked'); } });"""
    )
    options = "rolls=1000&lock=rolls&hide=opening&theme=dark&projector=true"
    sandbox = "allow-scripts allow-same-origin"
    frame_tag = (
        f'<iframe sandbox="{sandbox}" width=900 src="{public}embed/dice.html#{options}"></iframe>'
    )
    course_page(page, site, public, f'{frame_tag}<script src="{public}embed.js"></script>')
    frame = page.frames[1]
    expect(frame.locator(STATUS)).to_contain_text("After 1,000 darts", timeout=30_000)
    expect(frame.locator("[name=rolls]")).to_be_disabled()
    expect(frame.locator("[name=opening]")).to_be_hidden()
    expect(frame.locator("body")).to_have_css("background-color", "rgb(23, 22, 20)")
    assert frame.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") > 16
    frame.wait_for_function("Math.abs(document.body.offsetHeight - innerHeight) <= 1")


def test_where_scripts_cannot_load_the_drawn_figure_links_to_its_page(page, site, public):
    course_page(
        page,
        site,
        public,
        f'<iframe sandbox="allow-scripts" height=700 src="{public}embed/race.html"></iframe>',
    )
    frame = page.frames[1]
    expect(frame.locator(".still-blocked")).to_be_visible()
    expect(frame.locator(STATUS)).to_contain_text("wins")
    expect(frame.locator("[name=key]")).to_be_disabled()
    assert frame.locator(".credit a").evaluate("a => a.href") == f"{public}essays/2-race.html#race"


def test_the_builder_previews_what_it_copies(page, public):
    page.goto(f"{public}teach.html")
    assert sorted(
        settle(page).eval_on_selector_all("#gallery a", "all => all.map(a => a.dataset.name)")
    ) == sorted(figure_names())
    page.get_by_role("link", name="The race", exact=True).first.click()
    builder = page.locator("#builder")
    builder.locator("[name=key]").fill("7")
    builder.get_by_label("Lock Key").check()
    preview = builder.frame_locator("iframe")
    expect(preview.locator("[name=key]")).to_have_value("7")
    expect(preview.locator("[name=key]")).to_be_disabled()
    assert copied(builder, "Copy link") == f"{public}embed/race.html#key=7&lock=key&theme=light"


def test_what_was_copied_goes_when_a_control_moves(page, public):
    page.goto(f"{public}embed/race.html")
    page.get_by_role("button", name="Share").click()
    copied(page, "Copy link")
    page.fill("[name=key]", "7")
    expect(page.locator(".copied")).to_have_text("")
    assert copied(page, "Copy link").endswith("#key=7")

    page.goto(f"{public}teach.html")
    settle(page).get_by_role("link", name="The race", exact=True).first.click()
    builder = page.locator("#builder")
    copied(builder, "Copy embed code")
    builder.get_by_label("Lock Key").check()
    expect(builder.locator(".copied")).to_have_text("")


def test_a_link_in_an_open_tab_sets_the_whole_state_and_typing_can_be_brought_back(page, public):
    marked, typed = shown("textgrain")["text"], "Words that the reader typed, and wants to keep."
    links = {
        "check": (f"check.html#{urlencode({'text': marked})}", "key"),
        "passage": ("index.html#figure=passage&shade=false", "typed-key"),
    }
    for name, (link, key) in links.items():
        page.goto(public + link)
        root, fresh = page.locator(f"#{name}"), result(page)
        page.goto(f"{public}{link}&key=someone+else%27s&text=Somebody+wrote+other+words+here.")
        assert result(page) != fresh
        page.goto(public + link)
        assert result(page) == fresh

        if name == "passage":
            root.get_by_role("button", name="Edit").click()
        root.locator("textarea").first.fill(typed)
        root.locator(f"[name={key}]").fill("my own")
        page.goto(public + link)  # the very address that the tab is at
        assert result(page) == fresh
        root.get_by_role("button", name="Bring it back").click()
        expect(root.locator("textarea").first).to_have_value(typed)
        expect(root.locator(f"[name={key}]")).to_have_value("my own")
        page.once("dialog", lambda leaving: leaving.accept())


@pytest.mark.parametrize("name", ["check", "erase", "machine", "passage", "race"])
def test_no_button_overrides_a_lock(page, public, name):
    """These views have buttons of their own."""
    locks = ",".join(control.name for control in figure(name).controls(DATA))
    no_python(page).goto(f"{public}embed/{name}.html#lock={locks}")
    page.get_by_role("button", name="Share").click()
    before = copied(page, "Copy link")
    buttons = page.locator("figure :is(button, [role=option]):not(.foot *)")
    assert buttons.count()
    buttons.evaluate_all("all => all.forEach((button) => button.click())")
    expect(page.locator(".foot > .notice")).to_contain_text("is locked here")
    assert copied(page, "Copy link") == before


def test_an_embeds_presets_draw_with_no_click(page, public):
    page.goto(f"{public}embed/dice.html#rolls=1000&opening=1")
    both = drawn("dice", rolls=1000, opening=1)["result"]
    expect(page.locator(STATUS)).to_have_text(both, timeout=60_000)
    no_python(page).goto(f"{public}embed/race.html#key=7")
    expect(page.locator(STATUS)).to_have_text(drawn("race", key=7)["result"])
    assert page.workers == []

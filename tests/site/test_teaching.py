"""The class activity, what a teacher prints, and the deck."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.core.test_figures import drawn
from tests.helpers import ROOT
from tests.site.conftest import PHONE, no_python, settle
from tests.site.test_sharing import course_page

BLOCK_STORAGE = "Object.defineProperty(window, 'sessionStorage', { get() { throw Error(); } })"


def expect_pupil(page, code, pupil):
    expect(page.locator("[name=pupil]")).to_have_value(str(pupil))
    hand = drawn("activity", code=code, pupil=pupil)["passage"]
    expect(page.locator("textarea")).to_have_value(hand, timeout=60_000)


@pytest.mark.parametrize("storage", ["", BLOCK_STORAGE], ids=["usual", "blocked"])
def test_a_pupil_stays_the_same_pupil_on_the_teachers_link(page, public, storage):
    page.add_init_script(storage or ";")
    page.goto(f"{public}activity.html#code=Otter+Bay")
    expect(settle(page).locator(".result")).to_contain_text("for practice")
    page.select_option("[name=pupil]", "7")
    page.reload()
    expect_pupil(page, "Otter Bay", 7)
    for away in "glossary.html", "activity.html#essays":
        page.goto(public + away)
        page.go_back()
        expect_pupil(page, "Otter Bay", 7)
    page.goto(f"{public}activity.html#code=Next+week")
    expect_pupil(page, "Next week", 0)


def test_so_does_one_in_an_embed_and_so_does_the_teachers_class(page, site, public):
    embed = f'<iframe src="{public}embed/activity.html#code=x"></iframe>'
    # With no storage at all, what comes back is the practice hand, and no other pupil's.
    for host, pupil in ("course.school.test", 7), ("course.test", 0):
        course_page(page, site, public, embed, host)
        page.frames[1].wait_for_selector("[data-state=live]")
        page.frames[1].select_option("[name=pupil]", "7")
        page.reload()
        expect_pupil(page.frame_locator("iframe"), "x", pupil)

    page.goto(f"{public}teach.html")
    settle(page).fill("[name=code]", "Otter Bay")
    page.fill("[name=pupils]", "11")
    page.reload()
    expect(page.locator("#classroom tbody tr")).to_have_count(12)
    expect(page.locator(".pupils-link")).to_contain_text(f"{public}activity.html#code=Otter+Bay")


def test_nobody_elses_passage_can_be_read_or_typed_in_while_python_loads(page, public):
    no_python(page).goto(f"{public}activity.html#code=Otter+Bay&pupil=7")
    expect(page.locator(".boxed")).to_have_text("Dealing your passages…")
    expect(page.locator("textarea")).to_have_count(0)

    page.goto(f"{public}embed/passage.html#beta=0.6&key=7")
    page.get_by_role("button", name="Edit").click()
    strong = "".join(piece["text"] for piece in drawn("passage", beta=0.6)["pieces"])
    expect(page.locator("textarea")).to_have_value(strong)


def printed(page, button, paper):
    """The text of each printed page."""
    settle(page).evaluate("window.print = () => {}")
    page.get_by_role("button", name=button).click()
    pages = PdfReader(BytesIO(page.pdf(format=paper))).pages
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    return [each.extract_text() for each in pages]


def letters(text):
    return "".join(text.replace("ﬂ", "fl").replace("ﬁ", "fi").split())


def test_the_printed_answer_key_is_whole(page, public):
    page.goto(f"{public}teach.html#figure=classroom&code=Otter+Bay&pupils=40")
    rows = drawn("classroom", code="Otter Bay", pupils=40)["table"]["rows"]
    for paper in "A4", "Letter", "A5":
        text = letters("".join(printed(page, "Print the answer key", paper)))
        assert "…" not in text
        for cell in (cell for row in rows for cell in re.split(r"\^\d+", "".join(row))):
            assert letters(cell) in text, paper


def test_worksheets_print_one_to_a_page_with_an_address_that_pupils_can_open(page, address, public):
    sheets = "teach.html#figure=classroom&pupils=40&show=worksheets"
    page.goto(public + sheets)
    for paper in "A4", "Letter":
        pages = printed(page, "Print the worksheets", paper)
        assert [f"{public}activity.html" in letters(text) for text in pages] == [True] * 40

    page.goto(address + sheets)
    assert "127.0.0.1" not in "".join(printed(page, "Print the worksheets", "A4"))
    page.get_by_label("Pupils cannot open").fill("10.0.0.5:8000/activity.html")
    assert "10.0.0.5:8000/activity.html" in letters(printed(page, "Print the worksheets", "A4")[2])


def test_every_slide_of_the_deck_fits_a_projector_and_has_notes(visit):
    page = visit("demonstration.html", viewport={"width": 1024, "height": 768})
    slide = page.locator(".slides > section.present")
    for _ in range(page.evaluate("Reveal.getTotalSlides()") - 1):
        page.keyboard.press("PageDown")
        assert len(slide.locator(".notes").text_content().split()) > 10
        for part in slide.locator("h2, .mount").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        for result in slide.locator("[role=status]").all():
            size = result.evaluate(
                "e => parseFloat(getComputedStyle(e).fontSize) * e.currentCSSZoom"
            )
            assert size >= 15, slide.locator("h2").text_content()
    page.go_back()
    expect(slide.locator("#school")).to_be_visible()
    page.reload()
    expect(slide.locator("#school")).to_be_visible()


def test_the_decks_source_downloads(visit):
    page = visit("teach.html", live=False)
    with page.expect_download() as download:
        page.get_by_role("link", name="download its source").click()
    assert download.value.path().read_bytes() == (ROOT / "demonstration.qmd").read_bytes()


def test_the_answer_key_is_not_taken_for_a_watermarks_key(visit):
    before = "all => all.map((term) => term.previousSibling?.textContent ?? '')"
    leads = visit("teach.html", live=False).locator("[data-term=key]").evaluate_all(before)
    assert leads and not [lead for lead in leads if lead.rstrip().endswith(("answer", "arrow"))]


def test_the_shading_wraps_as_the_text_box_does(visit):
    page = visit("activity.html#code=Year10+Oak&pupil=5&passage=E&test=true")
    words = page.input_value("textarea").split(" ")
    words[5::10] = ["thing"] * len(words[5::10])
    page.fill("textarea", " ".join(words))
    line_ends = """(marks) => {
        const bare = marks.parentElement.querySelector(".sizer");
        bare.replaceChildren(marks.textContent);
        bare.style.position = "absolute";
        bare.style.inset = 0;
        delete bare.dataset.text;
        return [marks, bare].map((layer) => {
            const all = new Range();
            all.selectNodeContents(layer);
            const last = [...all.getClientRects()].at(-1);
            return [Math.round(last.top), Math.round(last.right)];
        });
    }"""
    shading, text = settle(page).locator(".marks").evaluate(line_ends)
    assert shading == pytest.approx(text, abs=2)


def test_the_plans_fit_a_phone(visit):
    tables = visit("teach.html", live=False, viewport=PHONE).locator(".plan .table")
    assert tables.evaluate_all("all => all.map((t) => t.scrollWidth - t.clientWidth)") == [0, 0]


def test_the_plans_add_up_and_their_links_land(site):
    plans = (ROOT / "teach.qmd").read_text("utf-8").split("| Minutes |")[1:]
    for plan, length in zip(plans, [50, 90], strict=True):
        spans = [tuple(map(int, span)) for span in re.findall(r"^\| (\d+)–(\d+)", plan, re.M)]
        starts, ends = zip(*spans, strict=True)
        assert (*starts, length) == (0, *ends)
        for first, number in re.findall(r"lides? (\d+)[^]]*]\(demonstration.html#/(\d+)", plan):
            assert int(first) == int(number) + 1
        for name, place in re.findall(r"\(([\w/-]+\.html)#([\w-]+)\)", plan):
            assert f'id="{place}"' in (site / name).read_text("utf-8"), place

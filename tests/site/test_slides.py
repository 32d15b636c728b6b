"""Pictures for slides, read back from the files that Share saves."""

from io import BytesIO
from xml.etree import ElementTree

from PIL import Image

from luckywords.figures import figure, figure_names
from tests.core.test_figures import drawn
from tests.site.conftest import PHONE, no_python, settle

SVG = "{http://www.w3.org/2000/svg}"
PLAIN_SVG = "svg title style g rect line path polygon text image clipPath stop".split()


def saved(page, kind):
    if not page.locator(".share").count():
        page.get_by_role("button", name="Share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Save as {kind}").click()
    return download.value.path().read_bytes()


def words_of(svg):
    return letters("".join(text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")))


def letters(text):
    return "".join(text.replace("^", "").replace("−", "-").split())


def test_every_figure_makes_a_plain_svg_with_its_title_and_result(page, public):
    no_python(page)
    for name in figure_names():
        page.goto(f"{public}embed/{name}.html")
        svg = saved(page, "SVG")
        tags = {each.tag.removeprefix(SVG) for each in ElementTree.fromstring(svg).iter()}
        assert tags <= {*PLAIN_SVG, "linearGradient", "radialGradient"}, name
        assert b"NaN" not in svg.split(b"</style>")[1], name
        for said in figure(name).title, drawn(name).get("result", ""):
            assert letters(said) in words_of(svg), name


def test_a_slide_names_the_settings_that_it_shows_on_any_screen(page, public):
    page.goto(f"{public}embed/simulator.html#scheme=greenlist")
    page.wait_for_selector("[name=delta]")
    words = words_of(saved(page, "SVG"))
    frame = drawn("simulator", scheme="greenlist")
    assert "Scheme:Red/greenlist" in words
    assert "textGrain" not in words
    assert "β" not in words
    for passage in frame["marked"], frame["plain"]:
        assert letters(passage["verdict"]) in words
        assert letters("".join(piece["text"] for piece in passage["pieces"])) in words

    wide = Image.open(BytesIO(saved(page, "PNG"))).convert("RGB")
    assert wide.size == (1920, 1080)
    assert (
        sum(red > 240 > 200 > blue for red, _, blue in wide.resize((192, 108)).get_flattened_data())
        > 100
    )
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    assert Image.open(BytesIO(saved(page, "PNG"))).convert("RGB").tobytes() == wide.tobytes()


def test_a_readers_text_stays_text_on_a_slide(page, public):
    text = "</text><script>alert(1)</script> & “mine” \a is long enough to be scored, I think."
    page.goto(f"{public}check.html")
    settle(page).fill("textarea", text)
    page.select_option("[name=scheme]", "synthid")
    svg = saved(settle(page), "SVG")
    assert letters(text.replace("\a", "")) in words_of(svg)
    assert "TestedforSynthID" in words_of(svg)
    assert b"<script" not in svg

import json
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode

from huggingface_hub import hf_hub_download
from playwright.sync_api import expect

from bench.browser import Host, hosted
from bench.texts import prose
from luckywords import Detector
from luckywords.detection import wording
from luckywords.detection.result import best_of
from luckywords.hub import load_tokenizer
from luckywords.text.documents import read_text
from luckywords.text.tokenizer import gpt2
from tests.core.test_documents import pdf_file, word_file
from tests.helpers import SCHEMES, demo_key, human_text, shown
from tests.site.conftest import PHONE, expected, result, settle, unshared
from tests.small_tokenizers import AWKWARD, byte_level, sentencepiece_like

ESSAY = human_text()[:1400]
MARKED = shown("textgrain")["text"]
CLIPBOARD = ["clipboard-read", "clipboard-write"]
NO_ANSWER = "[data-verdict], .lead, .walk, .reading, .part, .answer > button:has-text('Download')"


def under_the_demo_key(text, **options):
    return best_of([Detector(scheme, demo_key()).detect(text, **options) for scheme in SCHEMES])


def upload(page, field, data, name="file.txt"):
    page.set_input_files(
        f"[name={field}]", {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def press(page, button):
    page.get_by_role("button", name=button).first.click()


def download(page, button):
    with page.expect_download() as saved:
        press(settle(page), button)
    return saved.value.path().read_text("utf-8")


def drag_onto(page, selector, **data):
    """As a drag from outside the browser arrives."""
    box, session = page.locator(selector).bounding_box(), page.context.new_cdp_session(page)
    for step in "dragEnter", "dragOver", "drop":
        dragged = {"items": [], "dragOperationsMask": 1} | data
        at = {"x": box["x"] + 30, "y": box["y"] + 15}
        session.send("Input.dispatchDragEvent", {"type": step, "data": dragged} | at)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.click("textarea")
    page.keyboard.press("ControlOrMeta+v")


def type_in(page, text):
    page.focus("textarea")
    page.keyboard.type(text[:3])
    page.keyboard.insert_text(text[3:])


def compose(page, text):
    page.click("textarea")
    session = page.context.new_cdp_session(page)
    session.send("Input.imeSetComposition", {"text": "k", "selectionStart": 1, "selectionEnd": 1})
    session.send("Input.insertText", {"text": text})


def drop(page, text):
    drag_onto(page, "textarea", items=[{"mimeType": "text/plain", "data": text}])


def test_nothing_that_a_reader_enters_is_added_to_an_example_or_to_a_links_text(visit):
    page, alone = visit("check.html", permissions=CLIPBOARD), expected(under_the_demo_key(ESSAY))
    expect(page.locator(NO_ANSWER)).to_have_count(0)
    link = urlencode({"figure": "check", "scheme": "textgrain", "text": MARKED})
    for n, enter in enumerate([paste, type_in, compose, drop]):
        for arrive in (
            lambda: press(page, "SynthID"),
            lambda n=n: page.evaluate("hash => location.hash = hash", f"{link}&page={n}"),
        ):
            arrive()
            expect(page.locator("[data-verdict=detected]")).to_be_visible()
            enter(page, ESSAY)
            expect(page.locator("textarea")).to_have_value(ESSAY)
            assert result(page) == alone, enter.__name__

    press(page, "textGrain")
    press(page, "Edit this text")
    page.keyboard.type("So. ")
    expect(page.locator(".lead")).to_contain_text("words from the site’s textGrain example")
    press(page, "Bring back my text")
    expect(page.locator("textarea")).to_have_value(ESSAY)


def test_text_pasted_before_the_scripts_arrive_is_kept_and_has_no_verdict_until_its_own(visit):
    page, scripts, python = visit("teach.html", live=False, permissions=CLIPBOARD), [], []
    page.context.route("**/main.js", lambda route: scripts.append(route))
    unshared(page.context).route("**/luckywords.gzip", lambda route: python.append(route))
    page.goto(page.url.replace("teach", "check"), wait_until="commit")
    paste(page, ESSAY)
    expect(page.locator(NO_ANSWER)).to_have_count(0)
    scripts.pop().continue_()
    expect(page.locator(".verdict")).to_contain_text("Waiting for Python")
    expect(page.locator(NO_ANSWER)).to_have_count(0)
    detector = Detector("synthid", "opened while Python loads")
    upload(page, "detector-file", detector.to_json().encode())
    page.keyboard.type(" More.")
    page.context.unroute("**/luckywords.gzip")
    for route in python:
        route.continue_()
    expect(page.locator(".loaded")).to_be_visible()
    assert result(page) == expected(detector.detect(f"{ESSAY} More."))


def test_a_released_link_gives_its_result_and_keeps_its_key_for_the_next_text(visit):
    page = visit(f"check.html#{urlencode({'figure': 'check', 'key': 'ours', 'text': MARKED})}")
    expect(page.locator("textarea")).to_have_value(MARKED)
    assert result(page) == expected(Detector("gumbel", "ours").detect(MARKED))
    press(page, "Human prose")
    page.fill("textarea", ESSAY)
    assert result(page) == expected(Detector("gumbel", "ours").detect(ESSAY))


def test_on_a_phone_a_marked_paragraph_is_found_quoted_and_one_press_away(visit):
    page, words = visit("check.html", viewport=PHONE), MARKED.split()
    page.fill("textarea", f"{human_text()[:9000]}\n\n{MARKED}\n\n{human_text()[9000:20_000]}")
    assert result(page)[0] == "detected"
    expect(page.locator(".verdict")).to_contain_text("it fits textGrain")
    expect(page.locator(".part").first).to_contain_text(" ".join(words[12:18]))
    press(page, "Go to this part")
    expect(page.locator(".located").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".located").nth(30)).to_be_in_viewport()
    expect(page.locator(".located").first).to_have_attribute("aria-selected", "true")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.fill("textarea", human_text()[:9000])
    expect(page.locator(".reading")).to_contain_text("Tokens 1 to 300")


def test_a_pupils_essay_that_gets_lucky_leads_with_the_caution(visit):
    page, words = visit("check.html"), prose(100_000).split()
    essays = (" ".join(words[at : at + 100]) for at in range(0, len(words), 100))
    page.fill("textarea", next(e for e in essays if under_the_demo_key(e).verdict == "detected"))
    assert result(page)[0] == "detected"
    assert page.inner_text(".answer").startswith(wording.ONLY_THIS_KEY)
    name, first = next(iter(json.loads(download(page, "Download this result")).items()))
    assert name == "read_this_first"
    for caution in "is a false alarm", "no evidence against anyone":
        expect(page.locator(".answer")).to_contain_text(caution)
        assert caution in first

    page.fill("[name=key]", "my secret")
    assert "my secret" not in download(page, "Download this result")


def test_highlights_stay_aligned_and_explain_themselves(visit):
    page = visit("check.html#scheme=gumbel")
    text = "“Curly” 👩🏽\u200d🔬 cafe\u0301 中文 <img src=x onerror=alert(1)> hid\u200bden."
    text += " a b c d e" * 2
    page.fill("textarea", text)
    found = Detector("gumbel", demo_key()).detect(text)
    assert result(page) == expected(found)
    pieces = page.locator("[role=option]").all_text_contents()
    assert "".join(pieces) == text
    assert {" 👩🏽\u200d🔬", " cafe\u0301", "文", "img"} <= set(pieces)
    expect(page.locator(".remark")).to_contain_text(["curly quote", "1 × U+200B"])

    at = found.ids.index(gpt2().encode("img")[0])
    page.get_by_role("option", name="img").hover()
    expect(page.locator(".explained")).to_contain_text(
        f"Token {at + 1}, id {found.ids[at]}. Its keyed draw scores {found.scores[at]:.2f}"
    )
    page.press("[role=listbox]", "End")
    expect(page.locator(".explained")).to_contain_text("Not scored: its context already came")


def test_ids_settings_and_detector_files(visit):
    page, ids = visit("check.html"), gpt2().encode(ESSAY)[:300]
    page.fill("textarea", json.dumps(ids)[:-3])
    expect(page.locator(".verdict")).to_contain_text("must be a JSON array")
    page.fill("textarea", json.dumps(ids)[1:-1])
    expect(page.locator(".lead")).to_contain_text("looks like token ids")
    page.fill("textarea", json.dumps([ids]))
    page.select_option("[name=scheme]", "synthid")
    page.click("summary")
    page.select_option("[name=rule]", "deepmind")
    page.fill("[name=window]", "3")
    detector = Detector("synthid", demo_key(), rule="deepmind", window=3)
    assert result(page) == expected(detector.detect(ids))
    assert download(page, "Download detector JSON") == detector.to_json()

    page.fill("[name=window]", "99")
    expect(page.locator(".verdict")).to_contain_text("from 1 to 32")
    config = '{"watermarking_config": {"hashing_key": 15485863, "greenlist_ratio": 0.25}}'
    upload(page, "detector-file", config.encode("utf-16"))
    expect(page.locator(".loaded")).to_be_visible()
    assert result(page) == expected(Detector.from_json(config).detect(ids))

    upload(page, "detector-file", b'{"format": "luckywords-detector", "version": 9}')
    expect(page.locator(".verdict")).to_contain_text("newer")
    press(page, "Stop using it")
    page.fill("[name=window]", "")
    assert result(page) == expected(Detector("synthid", demo_key(), rule="deepmind").detect(ids))


def test_files_are_read_or_refused_and_nothing_is_lost(visit, tmp_path):
    page, fetched = visit("check.html"), []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.fill("textarea", ESSAY)
    upload(page, "text-file", "café au lait".encode("cp1252"), "old.txt")
    expect(page.locator(".verdict")).to_contain_text("old.txt: this is not")
    expect(page.locator(NO_ANSWER)).to_have_count(0)
    page.select_option("[name=scheme]", "textgrain")
    detector = Detector("textgrain", demo_key())
    assert result(page) == expected(detector.detect(ESSAY))

    files = {
        "powershell.txt": MARKED.replace("\n", "\r\n").encode("utf-16"),
        "essay.docx": word_file(MARKED.split("\n")),
        "essay.pdf": pdf_file(MARKED.encode("latin-1", "replace").decode("latin-1")),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
        drag_onto(page, "h1", files=[str(tmp_path / name)])
        expect(page.get_by_text(f"The text of {name}")).to_be_visible(timeout=60_000)
        assert result(page) == expected(detector.detect(read_text(data)))
        assert result(page)[0] == "detected"
        assert any("readers.zip" in url for url in fetched) == (name != "powershell.txt")
    assert len(page.context.pages) == 1

    upload(page, "text-file", pdf_file(""), "scan.pdf")
    expect(page.locator(".verdict")).to_contain_text("scan.pdf: this PDF has no text")
    press(page, "Clear")
    expect(page.locator(".verdict")).to_contain_text("No text yet")
    texts = []
    for _ in range(len(files) + 1):
        press(page, "Bring back my text")
        texts.append(page.input_value("textarea"))
    assert ESSAY in texts


def test_saved_for_offline_it_reads_documents(browser, site):
    page = browser.new_page()
    with hosted(Host(site)) as address:
        page.goto(f"{address}check.html")
        press(page, "Save for offline")
        expect(page.locator("#offline")).to_contain_text("Saved", timeout=60_000)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    upload(settle(page), "text-file", word_file(MARKED.split("\n")), "essay.docx")
    expect(page.locator("[data-verdict=detected]")).to_be_visible(timeout=60_000)
    page.close()


def test_a_book_is_scored_whole_and_slow_work_can_be_abandoned(visit):
    page, book = visit("check.html#scheme=gumbel"), prose(100_000)
    upload(page, "text-file", book.encode())
    expect(page.locator(".reading")).to_contain_text("Tokens 1 to 300 of", timeout=60_000)
    found = Detector("gumbel", demo_key()).detect(book, locate=True)
    assert result(page) == expected(found)
    press(page, "Next")
    expect(page.locator(".reading")).to_contain_text(f"Tokens 301 to 600 of {found.tokens:,}")

    upload(page, "detector-file", b'{"hashing_key": 1}')  # half a minute's work
    expect(page.locator("progress")).to_be_visible()
    expect(page.locator(NO_ANSWER)).to_have_count(0)
    press(page, "Stop using it")
    expect(page.locator("[aria-busy=true]")).to_have_count(0, timeout=20_000)
    assert result(page) == expected(found)


def test_a_dropped_tokenizer_reads_as_pythons_library_does(visit, tmp_path):
    page = visit("check.html")
    page.select_option("[name=scheme]", "gumbel")
    smol = hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json")
    sources = [make().to_str() for make in (sentencepiece_like, byte_level)]
    text = f"{AWKWARD} <|im_end|> {ESSAY[:300]}"
    for source in *sources, Path(smol).read_text("utf-8"):
        (file := tmp_path / "tokenizer.json").write_text(source, "utf-8")
        drag_onto(page, "textarea", items=[], files=[str(file)])
        expect(page.locator(".loaded")).to_contain_text(sha256(file.read_bytes()).hexdigest()[:8])
        page.fill("textarea", text)
        found = Detector("gumbel", demo_key(), tokenizer=load_tokenizer(str(file))).detect(text)
        assert result(page) == expected(found)
        assert text[:200] in page.locator(".reading").text_content()

    upload(page, "tokenizer-file", b'{"model": {"vocab": 1}}', "tokenizer.json")
    expect(page.locator(".verdict")).to_contain_text("cannot load the tokenizer")
    press(page, "Use the site’s")
    assert result(page) == expected(Detector("gumbel", demo_key()).detect(text))

    linked = visit(
        "check.html#" + urlencode({"figure": "check", "text": text, "tokenizer": "a (1)"})
    )
    expect(linked.locator(".verdict")).to_contain_text("does not carry its tokenizer")

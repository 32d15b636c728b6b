"""The workbench's Python: what the trials find, and where errors point."""

import json
import re
from textwrap import dedent

import pytest

from luckywords import InputError
from luckywords.browser.listing import listing
from luckywords.browser.workbench.run import MOST_PRINTED, run
from luckywords.browser.workbench.starts import starts
from luckywords.detection.evidence import evidence_for
from luckywords.figures import figure_names
from luckywords.local.sources import PACKAGE
from luckywords.publish.workbench import our_results
from luckywords.schemes.own import from_code
from tests.core.test_figures import DATA
from tests.helpers import ROOT, write

STARTS = starts()
RELEASED = json.loads((ROOT / "tests/released/v1/drafts.json").read_text("utf-8"))


def load(code):
    return from_code(code, "draft.py")


def tried(code):
    news = []
    ours = json.dumps(our_results(DATA))
    run(code, ours, "{}", str(DATA.folder), lambda each: news.append(json.loads(each)))
    assert news[-1] == {"done": True}
    return {
        **{each["card"]["name"]: each["card"] for each in news if "card" in each},
        "printed": "".join(each.get("printed", "") for each in news),
        "fault": next((each["fault"] for each in news if "fault" in each), None),
    }


def failures(found):
    assert found["fault"] is None
    return [name for name in ("honesty", "bias", "power", "edits") if found[name]["failed"]]


@pytest.mark.parametrize(
    ("name", "failed"),
    [("gumbel", []), ("greenlist", ["bias"]), ("synthid", []), ("textgrain", [])],
)
@pytest.mark.slow
def test_our_own_files_run_as_they_are_and_match_the_plotted_results(name, failed):
    found = tried(STARTS[name].code)
    assert failures(found) == failed
    for trial, ours in our_results(DATA).items():
        assert found[trial]["numbers"] == ours[STARTS[name].title]


@pytest.mark.parametrize(("name", "failed"), [("exercise-1", "honesty"), ("exercise-2", "bias")])
@pytest.mark.slow
def test_an_exercises_change_breaks_what_it_says(name, failed):
    start = STARTS[name]
    assert failures(tried(start.code)) == []
    assert failures(tried(start.code.replace(*start.change))) == [failed]


@pytest.mark.parametrize(
    ("old", "new", "failed"),
    [
        ("log(luck) / chance", "log(luck) / chance**0.5", ["bias"]),
        ("[-log1p(-u) for", "[-1.2 * log1p(-u) for", ["honesty"]),
        ("[uniform(word) for", "[1 - uniform(word) for", []),
    ],
)
@pytest.mark.slow
def test_the_university_sessions_changes_break_what_it_says(old, new, failed):
    found = tried(STARTS["gumbel"].code.replace(old, new))
    assert failures(found) == failed
    assert (max(found["power"]["numbers"]) < 0.05) == (not failed)


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_starting_point_still_writes_and_scores_as_ours_does(name):
    settings = {"table_seed": 5} if name == "synthid" else {}
    draft = load(RELEASED[name] + "\n# My notes\n")(7, settings)
    today = load(STARTS[name].code)(7, settings)
    ids = write(draft, 30)
    assert ids == write(today, 30)
    assert evidence_for(draft, ids).scores == evidence_for(today, ids).scores


def test_an_edited_released_draft_keeps_its_edits_and_its_line_numbers():
    code = RELEASED["synthid"]
    assert load(code)("1,2,3", {}).settings["depth"] == 3
    broken = code.replace("g = self.g_values(", "g = 1 / 0 * self.g_values(")
    with pytest.raises(InputError, match="ZeroDivisionError") as raised:
        write(load(broken)(7, {}), 1)
    assert "1 / 0" in broken.splitlines()[raised.value.line - 1]
    by_module = "from luckywords import keyed\nassert keyed.word is keyed.random_word\n"
    assert load(by_module + RELEASED["own"]).name == "duel"


@pytest.mark.slow
def test_a_short_window_outlasts_edits():
    start = STARTS["exercise-3"]
    long, short = (
        tried(c)["edits"]["numbers"] for c in (start.code, start.code.replace(*start.change))
    )
    assert long[3] < 0.2
    assert short[3] > 0.8


@pytest.mark.slow
def test_the_starter_is_sound_and_a_wrong_null_or_a_deaf_detector_shows():
    code = STARTS["own"].code
    assert failures(tried(code)) == []
    assert failures(tried(code.replace("(1, 0.5)", "(1, 0.45)"))) == ["honesty"]
    assert tried(code.replace("(1, 0.5)", "(1, 0.7)"))["honesty"]["brief"] == "Far too cautious"
    deaf = tried(code.replace("words_along(self.number", "words_along(1"))
    assert deaf["power"]["brief"] == "Needs over 150 tokens"


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("def scores(self, grams)\n    pass", 3, "SyntaxError: expected ':'"),
        ("def scores(self, grams):\n    x = 1\n    return x / 0", 5, "ZeroDivisionError"),
        ("def scores(self, grams):\n    return super().scores(None)", 4, "TypeError"),
        ("def scores(self, grams):\n    return [1]", 3, "gave 1 values for 100 tokens"),
        ("def scores(self, grams):\n    pass", 3, "must give a list, not None"),
        ("def scores(self, grams):\n    return [1e999] * 100", 3, "finite numbers, not inf"),
        ("x = 1\ndef scores(self):\n    pass", 4, "takes 1 positional argument"),
        ("def scores(self, grams):\n    return self.scores(grams)", 4, "RecursionError"),
        ("def reweight(self, c, ids, p):\n    return p", 3, "must return Reweighted"),
        ("def reweight(self, c, ids, p):\n    return Reweighted([1] * 6, {})", 3, "add up to 6"),
        ("def __init__(self, key, given):\n    pass", 3, "Set self.null"),
        ("declared = ()", 2, "Put WINDOW in declared"),
        ("import a_library", 3, "Only luckywords and"),
        ("raise SystemExit", 3, "SystemExit"),
    ],
)
@pytest.mark.slow
def test_an_error_points_at_the_readers_line(body, line, cause):
    head = "from luckywords.schemes.gumbel import Gumbel, Reweighted\nclass Mine(Gumbel):\n"
    fault = tried(head + "".join(f"    {each}\n" for each in body.splitlines()))["fault"]
    assert fault["line"] == line
    assert cause in fault["message"]


@pytest.mark.slow
def test_code_without_a_whole_scheme_is_told_what_is_missing():
    assert "Define a class" in tried("")["fault"]["message"]
    code = """
        from luckywords.schemes import Scheme
        class Mine(Scheme): ...
    """
    fault = tried(dedent(code))["fault"]
    assert fault["line"] == 3
    assert "reweight" in fault["message"]


@pytest.mark.slow
def test_printing_is_passed_on_up_to_a_limit():
    printed = tried("for n in range(100_000): print(n)")["printed"]
    assert printed.startswith("0\n1\n")
    assert printed.endswith("… and more\n")
    assert len(printed) < MOST_PRINTED + 20
    assert tried("print(1); print(1); print(2, end='')")["printed"] == "1\n2\n"


def test_a_figures_listing_is_its_own_file_and_then_what_it_imports():
    for name in figure_names():
        assert re.fullmatch(rf"figures/\w+/{name}.py", listing(name)[0]["path"])
    files = {file["path"]: file["text"] for file in listing("race")}
    assert {"schemes/gumbel.py", "keyed.py", "figures/kit/panels.py"} <= files.keys()
    assert "edits.py" not in files
    assert all(text == (PACKAGE / path).read_text("utf-8") for path, text in files.items())

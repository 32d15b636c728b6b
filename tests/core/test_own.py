"""A user's own scheme in the detector, and how a detector and its result show themselves."""

import json
import pickle
import re
import tomllib
from html.parser import HTMLParser

import pytest

import luckywords as package
from luckywords import Detector, InputError
from luckywords.browser.workbench.examples.duel import Duel
from luckywords.browser.workbench.starts import starts
from luckywords.schemes import SCHEMES, Gumbel
from luckywords.schemes.own import load_scheme
from tests.helpers import ROOT, demo_key, human_text, luckywords, refused, shown, write

DUEL = starts()["own"].code


def saved(folder, code):
    """As an editor on Windows might."""
    (folder / "own.py").write_bytes(b"\xef\xbb\xbf" + code.replace("\n", "\r\n").encode())
    return folder / "own.py"


@pytest.mark.parametrize("name", SCHEMES)
def test_a_saved_copy_of_ours_scores_alike_but_never_passes_for_ours(name, tmp_path):
    own = Detector(load_scheme(saved(tmp_path, starts()[name].code)), demo_key())
    text = shown(name)["text"]
    assert own.detect(text).log10_p == Detector(name, demo_key()).detect(text).log10_p
    assert json.loads(own.to_json())["scheme"] == f"own-{name}"


def test_a_class_of_ours_is_its_name_and_a_setting_that_would_do_nothing_is_refused():
    assert Detector(Gumbel, 1, dual=0.1).to_json() == Detector("gumbel", 1, dual=0.1).to_json()
    with pytest.raises(InputError, match="dual works with the built-in"):
        Detector(type("Mine", (Gumbel,), {}), 1, dual=0.1)
    with pytest.raises(InputError, match="subclass of Scheme"):
        Detector(Duel(1, {}), 1)


def test_the_command_takes_the_file_and_detector_json_never_loads_it(tmp_path):
    detector = pickle.loads(pickle.dumps(Detector(Duel, 5, window=3)))
    ids = json.dumps(write(detector.scheme, 200)).encode()
    saved(tmp_path, DUEL + "\nopen('ran', 'w')\n")
    for name in "own.py", "duel":
        fields = json.loads(detector.to_json()) | {"scheme": name}
        (tmp_path / "d.json").write_text(json.dumps(fields))
        refused(luckywords("detect", "--detector", "d.json", cwd=tmp_path), "never loads code")
    assert not (tmp_path / "ran").exists()

    for flags in ["--detector", "d.json"], ["--key", 5, "--set", "window=3"]:
        command = "detect", "--scheme", "own.py", "--ids", "--json", *flags
        found = json.loads(luckywords(*command, stdin=ids, cwd=tmp_path)[1])
        assert found["log10_p"] == detector.detect(json.loads(ids)).log10_p < -5


@pytest.mark.parametrize(
    ("old", "new", "at", "cause"),
    [
        ("class Duel(Scheme):", "class Duel(Scheme)", "class Duel", "SyntaxError"),
        ("import WINDOW", "import WINDOWS", "import WINDOWS", "ImportError"),
        ("[word % 2 for word in words_along", "[word % 0 for word in words_along", "% 0", "Zero"),
        ("[word % 2 for word in words_along", "[word % 3 for word in words_along", "def sco", "2"),
        ("def scores", "def score", "class Duel", "needs the method scores"),
        ("self.null = ", "self.nul = ", "def __init__", "Set self.null"),
        ('name = "duel"', 'name = "../duel"', "class Duel", "The name must be"),
    ],
)
def test_a_mistake_names_the_file_and_the_line(old, new, at, cause, tmp_path):
    code = DUEL.replace(old, new)
    line = next(n for n, text in enumerate(code.splitlines(), 1) if at in text)
    with pytest.raises(InputError, match=rf"own\.py, line {line}: .*{cause}"):
        Detector(load_scheme(saved(tmp_path, code)), 1).detect(human_text())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), {}, ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= dict(attrs)

    def handle_data(self, data):
        self.text += data


def test_a_notebook_shows_the_users_text_as_text_and_never_the_key():
    text = shown("gumbel")["text"] + ' <img src="x" onerror=alert(1)> &amp; $5 and $6 👩‍🔬'
    page = Page(Detector("gumbel", demo_key()).detect(text, locate=True)._repr_html_())
    assert text in page.text
    assert page.attributes["data-verdict"] == "detected"
    assert page.tags == {"div", "span", "sup", "svg", "polygon", "polyline", "path", "text"}

    for name in SCHEMES:
        detector = Detector(name, "my secret")
        results = detector.detect(human_text() * 3), detector.detect(range(5))
        said = repr(detector) + "".join(result._repr_html_() for result in results)
        assert name in repr(detector)
        assert "my secret" not in said
        assert str(detector.scheme.number) not in said
    assert "654" not in repr(Detector("synthid", "654,400,836"))


def test_the_version_is_the_projects():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert package.__version__ == project["version"]
    assert luckywords("--version")[:2] == (0, f"luckywords {project['version']}\n")


def test_no_figure_takes_the_models_tokenizer_for_gpt2s():
    """They must ask the fixtures. The check page, the live model and the class, which reads the
    assistant's passages, have reasons of their own."""
    figures = (ROOT / "py_core/luckywords/figures").rglob("*.py")
    assuming = {p.stem for p in figures if re.search(r"\b(gpt2|Detector)\(", p.read_text("utf-8"))}
    assert assuming == {"_check_answer", "_check_tokenizers", "_classwork", "_comparison", "live"}

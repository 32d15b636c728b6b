"""The author's command, for real, at the size of --quick, with their own model and scheme."""

import json
import os
import shutil
import subprocess
import sys
import time
from urllib.parse import urlencode

import pytest
from playwright.sync_api import sync_playwright
from tokenizers import Tokenizer
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

from bench.browser import SETTLED, Host, hosted, launch_chromium
from luckywords import InputError
from luckywords.browser.workbench.starts import starts
from luckywords.figures import figure
from luckywords.fixtures.files import Fixtures
from luckywords.fixtures.manifest import read_manifest, write_manifest
from luckywords.lab.staleness import find_notebooks, require_config_applied
from luckywords.lab.verify import verify
from luckywords.progress import finish
from luckywords.publish.build import build_site
from tests.helpers import ROOT, luckywords, refused

pytestmark = pytest.mark.slow
QUICK = "fixtures", "--quick", "--device", "cpu"


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="module")
def new_home(tmp_path_factory):
    """The model is DistilGPT2 with its tokens numbered backwards, so GPT-2's ids are all wrong."""
    place, name = tmp_path_factory.mktemp("backwards"), "distilbert/distilgpt2"
    model = AutoModelForCausalLM.from_pretrained(name, bos_token_id=0, eos_token_id=0)
    model.lm_head.weight.data.copy_(model.lm_head.weight.flip(0))
    model.generation_config.eos_token_id = 0
    model.save_pretrained(place)
    file = json.loads(AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str())
    file["model"]["vocab"] = {piece: 50256 - n for piece, n in file["model"]["vocab"].items()}
    file["added_tokens"][0]["id"] = 0
    PreTrainedTokenizerFast(tokenizer_object=Tokenizer.from_str(json.dumps(file))).save_pretrained(
        place
    )

    def fill(folder):
        lines = f"model = '{place}'", 'schemes = ["mine.py"]', "[display]", 'key = "a class key"'
        (folder / "luckywords.toml").write_text("\ufeff" + "\r\n".join(lines), "utf-8")
        (folder / "mine.py").write_text(starts()["exercise-2"].code, "utf-8")
        return folder

    return fill


@pytest.fixture(scope="module")
def quick(tmp_path_factory, new_home):
    home = new_home(tmp_path_factory.mktemp("quick"))
    two_at_once = os.environ | {"OMP_NUM_THREADS": "2"}
    status, _, err = luckywords(*QUICK, cwd=home, env=two_at_once)
    assert status == 0, err
    assert not (home / "fixtures").exists()
    return home / "fixtures-quick"


@pytest.fixture
def home(quick, tmp_path, new_home):
    shutil.copytree(quick, tmp_path / quick.name)
    return new_home(tmp_path)


def test_quick_runs_every_notebook_and_makes_a_site(quick, tmp_path):
    assert list(read_manifest(quick)["notebooks"]) == list(find_notebooks())
    cheap = [name for name in find_notebooks() if name != "false-alarms"]
    assert f"{len(cheap)} of {len(cheap) + 1} notebooks" in verify(
        quick, quick.with_name("luckywords.toml"), cheap
    )
    shutil.copytree(quick, tmp_path / "fixtures")
    for name in "luckywords.toml", "mine.py":
        shutil.copy(quick.with_name(name), tmp_path)
    shutil.copytree(ROOT / "site/starter", tmp_path, dirs_exist_ok=True)
    (tmp_path / "_quarto.yml").write_text("project: {render: [essays]}")
    build_site(tmp_path, tmp_path / "_site")
    assert "a class key" in (tmp_path / "_site/essays/my-essay.html").read_text("utf-8")

    data = Fixtures(quick)
    for name in "power.json", "edits.json", "price.json":
        assert "racing" in data[name]["methods"]
    assert data["power.json"]["methods"]["racing"]["rates"][-1][0] > 0.5
    simulator = figure("simulator")
    values = {control.name: control.default for control in simulator.controls(data)}
    simulated = finish(simulator.frame(values | {"scheme": "racing"}, data))["reading"]["verdict"]
    asked = {"scheme": "racing", "text": data.passage("racing")["text"]}
    with hosted(Host(tmp_path / "_site")) as address, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        for embed, log10_p in [
            ("simulator.html#scheme=racing", simulated["log10_p"]),
            (f"check.html#{urlencode(asked)}", data.passage("racing")["log10_p"]),
        ]:
            page.goto(f"{address}embed/{embed}&start=true")
            page.wait_for_function(SETTLED, timeout=60_000)
            found = page.locator("[data-log10-p]").first.get_attribute("data-log10-p")
            assert float(found) == pytest.approx(log10_p)


def test_a_changed_scheme_file_is_never_left_on_the_site(home, quick):
    require_config_applied(home / quick.name, home / "luckywords.toml")
    (home / "mine.py").write_text(starts()["exercise-2"].code.replace("1 / chance", "2 / chance"))
    with pytest.raises(InputError, match="code of schemes"):
        require_config_applied(home / quick.name, home / "luckywords.toml")


def test_a_killed_build_harms_nothing_and_resumes(home, quick):
    out, kept, flags = home / quick.name, home / ".luckywords/runs", (*QUICK, "--key", "7")
    (out / "mine.txt").write_text("not ours")
    before = contents(out)
    with subprocess.Popen(
        [sys.executable, "-m", "luckywords", *flags], cwd=home, stderr=subprocess.DEVNULL
    ) as build:
        while not (done := list(kept.glob("*.json"))):
            assert build.poll() is None
            time.sleep(0.05)
        build.kill()
    assert contents(out) == before

    written = done[0].stat().st_mtime_ns
    status, _, err = luckywords(*flags, cwd=home)
    assert (status, done[0].stat().st_mtime_ns) == (0, written)
    assert "2 of 2: learning" in err
    assert json.loads((out / "detectors/gumbel.json").read_text())["key"] == "7"
    assert (out / "power.json").read_bytes() == (quick / "power.json").read_bytes()
    assert len(contents(out)) == len(read_manifest(out)["files"]) + 2  # with it and mine.txt
    assert luckywords(*QUICK, "--check", "--only", "passages", cwd=home)[0] == 0


def test_a_change_to_a_notebooks_words_measures_nothing_again(home, quick):
    out = home / quick.name
    made = read_manifest(out)["notebooks"]
    made["room"]["recipe"] = "older words"
    room = json.loads((out / "room.json").read_bytes()) | {"tokens": 12345}
    (out / "room.json").write_text(json.dumps(room))
    write_manifest(out, made)
    assert "1 of 1: room" in luckywords(*QUICK, cwd=home)[2]
    assert "12345 tokens" in (out / "notebooks/4-room.ipynb").read_text("utf-8")


def test_a_failed_notebook_harms_nothing(home, quick):
    flags = "--only", "false-alarms", "--set", "false_alarms.passages=99999"
    status, _, err = luckywords(*QUICK, *flags, cwd=home)
    assert (status, "the human prose has only" in err.splitlines()[-1]) == (2, True)
    assert contents(home / quick.name) == contents(quick)


def test_two_processes_share_the_runs_and_write_the_same_tokens(quick, tmp_path, new_home):
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node",
        "2",
        "--master-addr",
        "127.0.0.1",
    ]
    command = [*torchrun, ROOT / "build_fixtures.py", *QUICK[1:], "--only", "power"]
    # Another number of threads adds in another order, which now and then changes a token.
    env = os.environ | {"OMP_NUM_THREADS": "1"}
    out = subprocess.check_output(command, cwd=new_home(tmp_path), env=env, text=True)
    assert "Process 1 generated 3 runs" in out
    runs = list((tmp_path / quick.name / "runs").iterdir())
    assert len(runs) == 6
    for run in runs:
        ours, theirs = (
            json.loads(p.read_bytes())["passages"] for p in (run, quick / "runs" / run.name)
        )
        assert [p["ids"] for p in ours] == [p["ids"] for p in theirs]


@pytest.mark.parametrize(
    ("config", "flags", "cause"),
    [
        ("model = ", (), "line 1"),
        ("[display]\nkye = 1", (), "display.kye"),
        ('schemes = ["missing.py"]', (), "missing.py"),
        ("betas = [0.2, 3]", (), "betas"),
        ('[measure]\nprompts = "one"', (), "measure.prompts"),
        ("", ("--prompt", " "), "display.prompts"),
        ("", ("--only", "powr"), "power"),
        ("", ("--device", "cuda:99"), "no such GPU"),
        ("", ("--model", "google/flan-t5-small"), "encoder-decoder"),
        ("", ("--out", "."), "no fixtures manifest"),
    ],
)
def test_a_bad_request_fails_at_once(tmp_path, config, flags, cause):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/luckywords.toml").write_text(config + "\n")
    refused(luckywords("fixtures", *flags, cwd=tmp_path / "home"), cause)
    assert not (tmp_path / "home/fixtures").exists()

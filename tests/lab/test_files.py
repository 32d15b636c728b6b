"""No build loses a file, or publishes one that is not its own."""

import json
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from luckywords.errors import InputError
from luckywords.fixtures.manifest import damaged, read_manifest, write_manifest
from luckywords.lab import staging
from luckywords.lab.context import Lab
from luckywords.lab.store import Store
from luckywords.local import toolchain
from luckywords.publish import output
from tests.helpers import luckywords


@pytest.fixture(autouse=True)
def ctrl_c_works():
    """A shell starts a background job with Ctrl+C ignored, and its children inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def make_fixtures(out, files, meanwhile=lambda: None):
    with staging.staged(out) as (stage, _):
        fill(stage, files)
        meanwhile()
        write_manifest(stage, {"one": {"files": list(files)}})


def test_what_an_author_saves_during_a_fixture_build_is_kept(tmp_path):
    out = tmp_path / "fixtures"
    make_fixtures(out, dict.fromkeys(["same", "renewed", "dropped", "dropped-but-edited"], "old"))
    names = "notes/new.txt", "same", "renewed", "dropped-but-edited", "added"
    mine = {name: f"my {name}" for name in names}
    make_fixtures(out, {"same": "old", "renewed": "new", "added": "new"}, lambda: fill(out, mine))
    assert set(mine.values()) <= set(contents(out).values())
    assert (out / "notes/new.txt").exists()
    assert not (out / "dropped").exists()
    assert damaged(out, read_manifest(out)) == []


def test_an_interrupted_fixture_build_changes_nothing(tmp_path):
    make_fixtures(out := tmp_path / "fixtures", {"a": "old"})
    before = contents(out)
    with pytest.raises(KeyboardInterrupt):
        make_fixtures(out, {"a": "new"}, lambda: signal.raise_signal(signal.SIGINT))
    assert contents(out) == before
    assert not (tmp_path / ".luckywords/fixtures.stage").exists()


def test_a_fixture_build_killed_while_moving_in_is_finished_by_the_next(tmp_path, monkeypatch):
    make_fixtures(out := tmp_path / "fixtures", {"a": "old", "b": "old"})
    move = shutil.move
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "move", lambda a, b: move(a, b) if b.name == "a" else 1 / 0)
        with pytest.raises(ZeroDivisionError):
            make_fixtures(out, {"a": "new", "b": "new"})
    with staging.staged(out):
        assert [contents(out)[name] for name in "ab"] == ["new", "new"]
    assert len(contents(out)) == 3


@pytest.fixture
def site(tmp_path):
    out = fill(tmp_path / "pub", {".env": "secret", ".git/config": "secret"})
    output.put_in_place(fill(tmp_path / "first", {"index.html": "1", "old/essay.html": "1"}), out)
    return fill(out, {"CNAME": "mine"})


def test_the_zip_holds_the_builds_files_alone(site):
    for _ in range(2):
        names = zipfile.ZipFile(output.pack(site)).namelist()
        assert names == ["index.html", output.RECEIPT, "old/essay.html"]


def test_the_zip_replaces_nothing_of_anyone_elses(site):
    with zipfile.ZipFile(target := output.pack(site), "a") as archive:
        archive.writestr("added.txt", "mine")
    for theirs in target.read_bytes(), b"not a zip", b"":
        target.write_bytes(theirs)
        with pytest.raises(InputError, match=r"pub\.zip"):
            output.pack(site)
        assert target.read_bytes() == theirs


def test_a_build_replaces_nothing_of_anyone_elses(site, tmp_path):
    before = contents(site)
    with pytest.raises(InputError, match="CNAME"):
        output.put_in_place(fill(tmp_path / "second", {"CNAME": "ours"}), site)
    assert contents(site) == before


@pytest.mark.parametrize("receipt", ["", "{}", "[1]", "null", '["index.html'])
def test_a_damaged_receipt_is_refused(site, receipt):
    (site / output.RECEIPT).write_text(receipt)
    with pytest.raises(InputError, match="damaged"):
        output.our_files(site)


@pytest.mark.parametrize("killed", [False, True])
def test_a_deleted_essay_goes_even_if_the_build_is_stopped(site, tmp_path, monkeypatch, killed):
    second, copy = fill(tmp_path / "second", {"index.html": "2"}), shutil.copytree

    def stopped(*args, **options):
        if killed:
            raise KeyboardInterrupt  # stands for SIGKILL, which nothing can hold back
        signal.raise_signal(signal.SIGINT)
        copy(*args, **options)

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copytree", stopped)
        with pytest.raises(KeyboardInterrupt):
            output.put_in_place(second, site)
    if killed:
        output.put_in_place(second, site)
    assert (site / "index.html").read_text() == "2"
    assert not (site / "old").exists()
    assert (site / "CNAME").exists()
    assert json.loads((site / output.RECEIPT).read_bytes()) == ["index.html"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stop", "moment"), [(signal.SIGTERM, "rendering"), (signal.SIGINT, "drawing")]
)
def test_a_stopped_build_leaves_no_folder_and_no_process(tmp_path, stop, moment):
    pages = {f"{name}.qmd": "{{< luckywords dice >}}" for name in "abc"}
    mine = {"_quarto.yml": "project: {type: website}", "notes.html": "mine", **pages}
    assert luckywords("add", cwd=fill(tmp_path, mine))[0] == 0
    toolchain.node_project()  # a first build would say that it is installing these
    toolchain.run("quarto", "--version", cwd=tmp_path)
    command = [sys.executable, "-m", "luckywords", "build", "--out", "site"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as build:
        stage, come = Path(), False
        while not come:
            assert build.poll() is None
            time.sleep(0.01)
            with suppress(psutil.NoSuchProcess, IndexError):
                tools = psutil.Process(build.pid).children(recursive=True)
                stage = Path(tools[0].cwd())
                has_drafts = any(tmp_path.glob("?.html"))
                come = has_drafts if moment == "rendering" else stage.name.startswith("workspace")
        if moment == "drawing":
            (stage / "marker").touch()  # another test's build may take the folder next
        build.send_signal(stop)
        assert (build.wait(), build.stderr.read()) == (128 + stop, b"")
    assert not (stage / "marker").exists()
    assert not tools[0].is_running()
    assert {path.name for path in tmp_path.glob("[!.]*")} == {*mine, "_extensions"}
    assert not (tmp_path / ".luckywords/site").exists()


@pytest.mark.slow
def test_serve_ignores_a_system_that_calls_scripts_plain_text(tmp_path):
    fill(tmp_path, {"main.js": ""})
    program = (
        "import mimetypes; mimetypes.add_type('text/plain', '.js');"
        "from luckywords.publish import serve; serve.serve_site('.', serve.listen(0))"
    )
    command = [sys.executable, "-u", "-c", program]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            reply = urlopen(server.stdout.readline().split()[1] + "main.js")
        finally:
            server.terminate()
    assert reply.headers.get_content_type() == "text/javascript"


def test_two_notebooks_that_need_one_run_make_it_once(tmp_path):
    made = []

    def make():
        made.append(len(made))
        time.sleep(0.1)
        return {"number": made[-1]}

    def ask(_):
        return Lab({}, Store(tmp_path), "cpu")._kept({"model": "any"}, make)["number"]

    with ThreadPoolExecutor(2) as pool:
        assert (list(pool.map(ask, range(2))), made) == ([0, 0], [0])

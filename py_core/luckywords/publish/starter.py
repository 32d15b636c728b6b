"""Put the extension in a Quarto project, or start a project that has it."""

import json
import re
import shutil
import sys
from pathlib import Path

from ..errors import InputError
from ..local.safely import write_whole
from ..local.sources import CONFIG, sources
from ..local.toolchain import files_in
from .output import refuse_occupied
from .project import EXTENSION, QUARTO_CONFIGS

TOOL_PAGES = "activity", "check", "demonstration", "simulator", "teach", "workbench"
_EXAMPLES = {"README.md", "essays", "figures"}
# The parts of our tools' pages that lead to our essays, which an author's site does not have.
_WITH_ESSAYS = re.compile(rb"<!-- with essays -->.*?<!-- end -->", re.DOTALL)
_IGNORED = "/.luckywords/", "/_site/", "/fixtures-quick/", "/notebooks/run-*.ipynb"


def start_site(folder: Path, title: str | None) -> None:
    """A config, fixtures to begin from, an essay, a figure and our tools' pages."""
    refuse_occupied(folder)
    for file in files_in(starter := sources() / "site/starter"):
        if file.relative_to(starter).parts[0] in _EXAMPLES and file.suffix != ".pyc":
            _add(folder / file.relative_to(starter), file.read_bytes())
    copy_fixtures(folder)
    _complete(folder, title)


def copy_fixtures(folder: Path) -> None:
    for name in "fixtures", CONFIG:
        if (folder / name).exists():
            raise InputError(f"{folder / name} is there already: move it, to start again from ours")
    shutil.copytree(sources() / "fixtures", folder / "fixtures")
    shutil.copyfile(sources() / CONFIG, folder / CONFIG)


def complete_site(folder: Path) -> None:
    """Make a folder of essays and fixtures a Quarto project. No file of the author's changes."""
    added = ", ".join(_complete(folder, None))
    print(f"Made {folder} a Quarto project by adding {added}", file=sys.stderr)


def add_to(folder: Path) -> None:
    if any((folder / name).is_file() for name in QUARTO_CONFIGS):
        _install(folder)
    elif (folder / CONFIG).is_file():
        complete_site(folder)
    else:  # a lone document, for which Quarto would run no extension's scripts
        _add(folder / QUARTO_CONFIGS[0], b"project:\n  type: default\n")
        _install(folder)
        _ignore(folder, "luckywords_files/")


def note_python(folder: Path) -> None:
    """For the extension, where the command is not on Quarto's PATH."""
    write_whole(folder / ".luckywords/python", sys.executable.encode())
    write_whole(folder / ".luckywords/.gitignore", b"*\n")


def _complete(folder: Path, title: str | None) -> list[str]:
    """Returns what it added."""
    starter = sources() / "site/starter"
    pages = [sources() / f"{name}.qmd" for name in TOOL_PAGES]
    files = {page.name: _WITH_ESSAYS.sub(b"", page.read_bytes()) for page in pages}
    files |= {name: (starter / name).read_bytes() for name in ("index.qmd", "methods.qmd")}
    if not any((folder / name).is_file() for name in QUARTO_CONFIGS):
        named = json.dumps(title or folder.resolve().name, ensure_ascii=False)
        config = (starter / "quarto.yml").read_text("utf-8").replace("TITLE", named)
        files[QUARTO_CONFIGS[0]] = config.encode()
    added = [name for name, content in sorted(files.items()) if _add(folder / name, content)]
    _ignore(folder, *_IGNORED)
    _install(folder)
    return [*added, f"{EXTENSION}/"]


def _install(folder: Path) -> None:
    for file in files_in(sources() / EXTENSION):
        write_whole(folder / EXTENSION / file.name, file.read_bytes())
    note_python(folder)


def _add(file: Path, content: bytes) -> bool:
    """Unless the author has one."""
    if is_new := not file.exists():
        write_whole(file, content)
    return is_new


def _ignore(folder: Path, *patterns: str) -> None:
    file = folder / ".gitignore"
    there = file.read_bytes() if file.exists() else b""
    known = {line.lstrip(b"/") for line in there.splitlines()}
    new = [f"{p}\n".encode() for p in patterns if p.lstrip("/").encode() not in known]
    gap = b"\n" if there and not there.endswith(b"\n") else b""
    file.write_bytes(there + gap + b"".join(new))

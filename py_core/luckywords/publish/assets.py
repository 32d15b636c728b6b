"""What live figures load: scripts, Python and fixtures, in a folder named after their contents.

A page therefore never meets the files of another deployment.
"""

import json
import shutil
from pathlib import Path
from typing import NamedTuple

from ..figures import figure
from ..fixtures.files import Fixtures
from ..fixtures.manifest import read_manifest
from ..local.toolchain import checksum, files_in
from . import scripts
from .absent import drawable, files_of
from .model import Model
from .own_figures import OwnFigures
from .python import write_python


class Assets(NamedTuple):
    """`style` dresses a whole page of ours, and `guest_style` only the figures in anyone else's.

    `scripts` are what main.js imports.
    """

    folder: Path
    style: str
    guest_style: str
    scripts: list[str]


def write_assets(
    root: Path, stage: Path, data: Fixtures, own: OwnFigures, model: Model | None
) -> Assets:
    draft = stage / "_assets"
    style, guest_style = scripts.bundle(stage)
    write_python(stage, draft / "python", own.files, own.standard_modules)
    _copy_fixtures(data, draft / "fixtures")
    _write_catalogue(draft / "figures.json", data, model)
    if model:
        model.copy_script(draft)
    folder = root / "assets" / checksum(files_in(draft))
    shutil.copytree(draft, folder, dirs_exist_ok=True)
    return Assets(folder, style, guest_style, scripts.imported_by_main(stage))


def remove_unused_assets(root: Path, used: set[str]) -> None:
    """Those of earlier renders. The site's own `assets/` may hold anything else."""
    for mark in root.glob("assets/*/python/luckywords.*zip"):
        if mark.parents[1].name not in used:
            shutil.rmtree(mark.parents[1])


def published(data: Fixtures, folder: str) -> list[Path]:
    """Only what the manifest lists: an author may keep a secret detector beside them."""
    listed = read_manifest(data.folder)["files"]
    return [data.folder / name for name in listed if name.startswith(f"{folder}/")]


def _copy_fixtures(data: Fixtures, target: Path) -> None:
    read = {file for name in drawable(data) for file in files_of(name, data)}
    read.update(data.tokenizer_files)
    for file in {*map(data.path, read), *published(data, "choices")}:
        copy = target / file.relative_to(data.folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _write_catalogue(file: Path, data: Fixtures, model: Model | None) -> None:
    """For the embed builder."""
    catalogue = {}
    for name in drawable(data):
        declared = figure(name)
        catalogue[name] = {
            "name": name,
            "title": declared.title,
            "controls": {control.name: control._asdict() for control in declared.controls(data)},
            "model": model.manifest if model and declared.live_model else None,
        }
    file.write_text(json.dumps(catalogue))

"""The manifest: what made the fixtures, and a checksum for each of their files."""

import json
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..figures.kit.declare import FIXTURE_VERSION, read_fixture
from .store import digest

NAME, FORMAT = "manifest.json", "luckywords-fixtures"


def read_manifest(folder: Path) -> Any:
    manifest = read_fixture(folder / NAME)
    inside = (
        (folder / n).resolve().is_relative_to(folder.resolve()) for n in manifest.get("files", ())
    )
    if manifest.get("format") != FORMAT or not all(inside):
        raise InputError(f"{folder / NAME} is not a manifest of Lucky Words fixtures")
    return manifest


def damaged(folder: Path, manifest: Any) -> list[str]:
    """The listed files that are missing, or are not as they were written."""
    return [
        name
        for name, checksum in manifest["files"].items()
        if not (folder / name).is_file() or digest((folder / name).read_bytes()) != checksum
    ]


def analysed_with() -> dict[str, str]:
    libraries = {name: version(name) for name in ("luckywords", "numpy", "scipy")}
    return {"python": platform.python_version(), **libraries}


def write_manifest(folder: Path, notebooks: dict[str, Any]) -> None:
    """Each run names its own seeds, model revision and device; `generated_with` gathers them."""
    names = sorted({name for notebook in notebooks.values() for name in notebook["files"]})
    makers: list[Any] = []
    for name in names:
        if name.startswith("runs/"):
            maker = json.loads((folder / name).read_bytes())["made_with"]
            makers += [maker] * (maker not in makers)
    manifest = {
        "format": FORMAT,
        "version": FIXTURE_VERSION,
        "generated_with": sorted(makers, key=str),
        "notebooks": notebooks,
        "files": {name: digest((folder / name).read_bytes()) for name in names},
    }
    (folder / NAME).write_bytes(f"{json.dumps(manifest, indent=1, ensure_ascii=False)}\n".encode())

"""Are the fixtures what today's code and config would make? It needs no torch, and runs nothing.

An `entry` is what the manifest says of one notebook.
"""

import json
import re
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from ..errors import InputError
from ..fixtures.manifest import digest, read_manifest
from ..local.sources import CONFIG, read_config, sources
from .code import code_fingerprint
from .config import SETTINGS, Config, load_config, own_schemes
from .runs import Run
from .store import fingerprint


def find_notebooks() -> dict[str, Path]:
    """By name, in order."""
    paths = sorted((sources() / "notebooks").glob("[0-9]*.ipynb"))
    return {notebook_name(path): path for path in paths}


def notebook_name(path: Path) -> str:
    """`2-power.ipynb` is called `power`."""
    return re.sub(r"^\d+-", "", path.stem)


def measurement(name: str) -> ModuleType:
    return import_module(f"{__package__}.measurements.{name.replace('-', '_')}")


def code_of(name: str) -> str:
    """Changes with any code that the notebook's results depend on."""
    roots = [(measurement(name).__name__, "measure"), (Run.__module__, "passages_of")]
    return code_fingerprint(roots)


def recipe_of(name: str) -> str:
    """Changes with what the notebook shows: its cells, and its measurement's source."""
    cells = json.loads(find_notebooks()[name].read_bytes())["cells"]
    shown = Path(str(measurement(name).__file__)).read_text("utf-8")
    return fingerprint([["".join(cell["source"]) for cell in cells], digest(shown.encode())])


def is_measured(name: str, entry: Any, config: Config, folder: Path) -> bool:
    """Whether its results in `folder` still stand."""
    return bool(
        entry
        and entry.get("code") == code_of(name)
        and has_settings(entry, config)
        and all((folder / file).is_file() for file in entry["files"])
        and all(is_written_alike(folder / f) for f in entry["files"] if f.startswith("runs/"))
    )


def has_settings(entry: Any, config: Config) -> bool:
    return all(config.get(name) == value for name, value in entry["settings"].items())


def is_written_alike(run_file: Path) -> bool:
    """Whether the scheme that wrote a run still writes in the same way."""
    spec = json.loads(run_file.read_bytes())["spec"]
    try:
        return "writing" not in spec or spec["writing"] == Run.from_spec(spec).method.writing
    except InputError:  # the scheme, or one of its settings, is gone
        return False


def out_of_date(made: dict[str, Any], config: Config, folder: Path) -> list[str]:
    """The notebooks to run, given the manifest's entries `made`."""
    return [
        name
        for name in find_notebooks()
        if not is_measured(name, made.get(name), config, folder)
        or made[name]["recipe"] != recipe_of(name)
    ]


def config_said(config_file: Path) -> dict[str, str]:
    """A fingerprint of what the file itself says of each setting, before flags and defaults."""
    said = read_config(config_file)
    if said.get("schemes"):
        said["schemes"] = own_schemes(said["schemes"], config_file.parent)
    return {name: fingerprint(said.get(name)) for name in SETTINGS}


def require_config_applied(folder: Path, config_file: Path) -> None:
    """Refuse fixtures that were made before a change to the config, such as a new key.

    A setting may differ where the config has not changed, since a flag may have overridden it.
    """
    config = load_config(config_file, {})
    for notebook, entry in read_manifest(folder)["notebooks"].items():
        if notebook == "passages":
            entry["settings"].setdefault("schemes", {})  # release 0.1 had no such setting
        for name, used in entry["settings"].items():
            if config.get(name, used) != used and _was_edited(entry, name, config_file):
                what = "the list or the code of schemes" if name == "schemes" else name
                raise InputError(
                    f"{what} in {config_file.name} has changed since the fixtures were made:"
                    " run `luckywords fixtures`, or change it back"
                )


def _was_edited(entry: Any, name: str, config_file: Path) -> bool:
    if "config" in entry:
        return bool(entry["config"].get(name) != config_said(config_file)[name])
    # Release 0.1 kept no such record. Take it for a flag's doing if the config still has our own
    # value, or lacks only the prompt that --prompt puts first.
    said, used = read_config(config_file).get(name), entry["settings"][name]
    ours = read_config(sources() / CONFIG)[name]
    return said not in (None, ours) and not (name == "display.prompts" and said == used[1:])

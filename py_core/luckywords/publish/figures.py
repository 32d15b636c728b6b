"""Draw every figure at build time, so that a page reads before Python loads, or without it."""

import json
from pathlib import Path
from typing import Any

from ..browser.bridge import replies
from ..errors import InputError
from ..figures import figure
from ..figures.kit.declare import Frame, Values
from ..fixtures.files import Fixtures
from ..fixtures.manifest import digest
from ..local.toolchain import run
from .absent import files_of


def declaration(
    name: str, data: Fixtures, model: Frame | None, presets: Values | None = None
) -> dict[str, Any]:
    """`Declaration` in `site/src/runtime/types.ts`, less its recordings."""
    declared = figure(name)
    controls = declared.controls(data)
    opening: dict[Any, Any] = {control.name: control.default for control in controls}
    opening.update(presets or {})
    return {
        "name": name,
        "id": name,
        "title": declared.title,
        "source": declared.source.format(model=data.model, steps=_who_wrote_the_steps(data)),
        "view": declared.view,
        "heavy": declared.heavy,
        "files": files_of(name, data),
        "controls": {control.name: control._asdict() for control in controls},
        "constants": declared.constants(data),
        "model": model if declared.live_model else None,
        "opening": {"values": opening, "frame": frame_of(name, opening, data)},
    }


def _who_wrote_the_steps(data: Fixtures) -> str:
    if "choices" in data.passage("gumbel"):
        return f"Recorded: {data.model}’s own chances at every step, with the real keyed function."
    return "A toy, the pocket model, writes here. Rebuild the fixtures to record the real model."


def frame_of(name: str, values: dict[Any, Any], data: Fixtures) -> Any:
    *_, last = replies(name, values, data)
    if "problem" in last:
        raise InputError(f"the figure {name} cannot be drawn: {last['problem']}")
    return last["frame"]


def draw(declarations: list[dict[str, Any]], stage: Path, assets: Path) -> list[str]:
    """The HTML of each. A heavy figure's declaration goes to a file of its own in `assets`."""
    (assets / "declarations").mkdir(exist_ok=True)
    drawings = []
    for declared in declarations:
        try:
            apart = json.dumps(declared, separators=(",", ":"), allow_nan=False).encode()
        except (TypeError, ValueError) as error:
            raise InputError(f"the figure {declared['name']} cannot be drawn: {error}") from None
        in_page = declared
        if declared["heavy"]:
            file = f"declarations/{declared['name']}-{digest(apart)[:12]}.json"
            (assets / file).write_bytes(apart)
            in_page = {"view": declared["view"], "file": file}
        drawings.append({"declaration": declared, "inPage": in_page})
    (stage / "drawings.json").write_text(json.dumps(drawings))
    return list(json.loads(run("node", "_tools/predraw.js", "drawings.json", cwd=stage)))

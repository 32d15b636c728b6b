"""Draw every figure at build time, so that a page reads before Python loads, or without it."""

import json
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..figures import figure, figure_names
from ..figures.kit.bridge import replies
from ..figures.kit.declare import Fixtures, Frame
from .toolchain import run


def declaration(name: str, data: Fixtures) -> dict[str, Any]:
    """All that the page needs of a figure: `Declaration` in `site/src/runtime/types.ts`."""
    declared = figure(name)
    controls = declared.controls(data)
    defaults: dict[Any, Any] = {control.name: control.default for control in controls}
    stops = [stop for c in controls if c.name == declared.recorded for stop, _ in c.stops]
    others = [
        values for stop in stops if (values := defaults | {declared.recorded: stop}) != defaults
    ]
    return {
        "name": name,
        "title": declared.title,
        "source": declared.source.format(model=data.model),
        "view": declared.view,
        "files": declared.files,
        "controls": {control.name: control._asdict() for control in controls},
        "constants": declared.constants(data),
        "recorded": [{"values": v, "frame": frame_of(name, v, data)} for v in [defaults, *others]],
    }


def frame_of(name: str, values: dict[Any, Any], data: Fixtures) -> Frame:
    *_, last = replies(name, values, data)
    if "problem" in last:
        raise InputError(
            f"the figure {name} cannot be drawn from these fixtures: {last['problem']}"
        )
    frame: Frame = last["frame"]
    return frame


def write_includes(stage: Path, data: Fixtures) -> set[str]:
    """Write `_figures/<name>.qmd` for each figure, and return the fixture files that they need."""
    declarations = [declaration(name, data) for name in figure_names()]
    (stage / "_figures").mkdir()
    (stage / "_figures/all.json").write_text(json.dumps(declarations, allow_nan=False))
    drawn = json.loads(run("node", "_tools/predraw.js", "_figures/all.json", cwd=stage))
    for name, html in drawn.items():
        # On one line, so that nothing in a passage can close the fence.
        block = f"```{{=html}}\n{html.replace(chr(10), '&#10;')}\n```\n"
        (stage / f"_figures/{name}.qmd").write_text(block, "utf-8")
    return {file for declared in declarations for file in declared["files"]}

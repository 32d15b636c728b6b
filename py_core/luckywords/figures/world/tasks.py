"""How long a chat model's answers are, beside the length that their mark needs."""

from math import log
from typing import Any

from ...fixtures.files import Fixtures
from ...simulate.trials import flagged
from ..kit import panels
from ..kit.declare import Control, Figure, Values
from ..pictures.world import SwarmPanel, swarm_row
from ._assistant import TASKS, scheme_control

SHORTEST, LONGEST = 3, 1600  # tokens


def controls(data: Fixtures) -> list[Control]:
    return [scheme_control(data)]


def needs(task: Any) -> str:
    """The tokens for 95% to be detected, in words."""
    return f"{task['tokens_for_95']:,}" if task["tokens_for_95"] else f"over {_tried(task):,}"


def _tried(task: Any) -> int:
    return int(task["tokens_for_95"] or task["longest_tried"])


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    assistant, power = data["assistant.json"], data["power.json"]
    tasks = assistant["methods"][values["scheme"]]["tasks"]
    base = power["methods"][data["passages.json"]["defaults"][values["scheme"]]]
    base = base | {"longest_tried": power["lengths"][-1]}

    rows = [swarm_row(f"{data.model} prose", [], needs(base), _place(_tried(base)), apart=True)]
    for name, task in tasks.items():
        dots = [(_place(tokens), bool(flagged([p]))) for tokens, p in task["points"]]
        rows.append(swarm_row(TASKS[name], dots, needs(task), _place(_tried(task))))
    drawn = SwarmPanel(
        kind="swarm",
        heading="A dot is an answer, placed by length. Right of its row’s line, 95% are found",
        column="tokens needed",
        rows=rows,
        ticks=[(_place(10), "10 tokens"), (_place(100), "100"), (_place(1000), "1,000")],
        legend=("mark found", "mark missed"),
        gate=None,
        grip=None,
    )
    numbers = panels.table(
        ["Task", "Nats a token", "Length", "Found"],
        [
            [TASKS[name], f"{t['entropy']:.2f}", f"{t['length']:.0f}", f"{t['rate'][0]:.0%}"]
            for name, t in tasks.items()
        ],
    )
    found = {name: f"{task['rate'][0]:.0%}" for name, task in tasks.items()}
    said = (
        f"Every answer by {assistant['model']} was marked. The mark was found in {found['story']}"
        f" of the stories, {found['code']} of the code and {found['proofreading']} of the"
        " proofreading."
    )
    return panels.standard(said, drawn, numbers=numbers)


def _place(tokens: int) -> float:
    return round(log(max(tokens, SHORTEST) / SHORTEST, LONGEST / SHORTEST), 3)


FIGURE = Figure(
    "Long enough to carry a mark?",
    "Measured. A post stands where 95% are detected, with a gate that chance passes 1 time in 100.",
    ("assistant.json", "power.json", "passages.json"),
    controls,
    frame,
)

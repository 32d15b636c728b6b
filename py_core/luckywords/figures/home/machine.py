"""Watch a recorded passage being written, sent and checked, under any of the schemes."""

from functools import cache
from typing import TypedDict

from ...fixtures.files import Fixtures
from ...schemes import SCHEMES
from ...simulate.transcript import display_transcript
from ..kit.declare import Control, Figure, Values, choice
from ..kit.walk import trail
from ..pictures.machine import Reading, Writing, machine_controls, reading, writing
from ..pictures.results import result_walk, wrong_keys

TOKENS, WRONG_KEYS = 100, 100


class MachineFrame(TypedDict):
    """`readings` has the writer's key, and then a wrong one."""

    writing: Writing
    readings: tuple[Reading, Reading]


def controls(data: Fixtures) -> list[Control]:
    schemes = {name: SCHEMES[name].title for name in data["passages.json"]["defaults"]}
    first = machine(data, next(iter(schemes)))
    keys = {"right": "The same key", "wrong": "Another key"}
    return [
        choice("scheme", "Scheme", schemes, "plain"),
        *machine_controls(first["writing"]["pinned"]),
        choice("checker", "The checker holds", keys, "key")._replace(local=True),
    ]


def frame(values: Values, data: Fixtures) -> MachineFrame:
    return machine(data, values["scheme"])


@cache
def machine(data: Fixtures, scheme: str, tokens: int = TOKENS) -> MachineFrame:
    transcript = display_transcript(data, scheme, tokens)
    written, text = writing(transcript), data.tokenizer.decode(transcript.ids)

    # The checker gets the text and a key, and nothing else.
    key, settings = transcript.scheme.key, data.passage(scheme)["settings"]
    other = str((transcript.scheme.number + 1) % 100)
    right, wrong = (data.detector(scheme, each, **settings).detect(text) for each in (key, other))

    label = f"key {written['key']['name']}"
    climb = result_walk(right, label=label, wrong=wrong_keys(right, WRONG_KEYS), coins=True)
    beside = trail(transcript.scheme.null, right.evidence, label)
    wander = result_walk(wrong, label=f"key {other}", beside=beside, top=climb["high"], coins=True)
    return MachineFrame(
        writing=written,
        readings=(
            reading(transcript, written, right, climb),
            reading(transcript, written, wrong, wander),
        ),
    )


FIGURE = Figure(
    "Write, send, check",
    "{steps}",
    ("passages.json",),
    controls,
    frame,
    view="machine",
    heavy=True,
)

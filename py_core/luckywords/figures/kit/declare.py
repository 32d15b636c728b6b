"""A figure is its controls, its fixture files and a pure function from values to a frame."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from ...errors import InputError
from ...evidence import Work

T = TypeVar("T")
Frame: TypeAlias = dict[str, Any]  # JSON: finished sentences, pieces of text and points to draw
Values: TypeAlias = Mapping[str, Any]
Tone = Literal["model", "key", "evidence", "edit", "plain"]

FIXTURE_VERSION = 1


class Fixtures:
    """The files of one fixtures folder, each read once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._read: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._read:
            self._read[name] = read_fixture(self.folder / name)
        return self._read[name]


def read_fixture(path: Path) -> Any:
    try:
        found = json.loads(path.read_bytes())
        version = found["version"]
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"the fixture {path} is missing or damaged: rebuild the fixtures"
        ) from None
    if version != FIXTURE_VERSION:
        raise InputError(f"the fixture {path} has version {version}: upgrade Lucky Words")
    return found


class Control(NamedTuple):
    """`stops` pairs each value of a slider or a choice with the way it is shown."""

    name: str
    kind: Literal["slider", "choice", "switch", "text"]
    label: str
    default: Any
    stops: tuple[tuple[Any, str], ...] = ()
    tone: Tone = "plain"
    local: bool = False  # changes only how a frame is drawn, so it needs no Python


def slider(
    name: str, label: str, default: T, values: Iterable[T], show: Callable[[T], str], tone: Tone
) -> Control:
    return Control(name, "slider", label, default, tuple((v, show(v)) for v in values), tone)


class Figure(NamedTuple):
    """Long work makes `frame` a generator of progress. `recorded` names a control whose every
    stop is drawn at build time, so that it answers before Python has loaded."""

    title: str
    files: tuple[str, ...]
    controls: Callable[[Fixtures], list[Control]]
    frame: Callable[[Values, Fixtures], Frame | Work[Frame]]
    recorded: str | None = None
    constants: Callable[[Fixtures], Frame] = lambda data: {}  # what no control changes

"""A figure is its controls, its fixture files and a pure function from values to a frame."""

import json
from collections.abc import Callable, Generator, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from ...errors import InputError
from ...evidence import Work

T = TypeVar("T")
Frame: TypeAlias = dict[str, Any]  # JSON: finished sentences, pieces of text and points to draw
Values: TypeAlias = Mapping[str, Any]
Talk: TypeAlias = Generator[Frame, Any, None]  # yields JSON to the page, and is sent its answers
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

    @property
    def key(self) -> str:
        """The display key."""
        return str(self["passages.json"]["key"])

    @property
    def model(self) -> str:
        return str(self["passages.json"]["model_title"])

    def passage(self, scheme: str) -> Any:
        """The display passage of a scheme at its defaults."""
        shown = self["passages.json"]
        return shown["passages"][shown["defaults"][scheme]]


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
    """`stops` pairs each value of a slider or a choice with the way it is shown.

    A button's value is the number of times it has been pressed.
    """

    name: str
    kind: Literal["slider", "choice", "switch", "text", "button"]
    label: str
    default: Any
    stops: tuple[tuple[Any, str], ...] = ()
    tone: Tone = "plain"
    free: bool = False  # any text will do, besides the stops
    local: bool = False  # changes only how a frame is drawn, so it needs no Python
    private: bool = False  # never goes into a link, or comes from one


def slider(
    name: str, label: str, default: T, values: Iterable[T], tone: Tone, show: str = "{}"
) -> Control:
    """`show` is a format for a value, such as "{:.0%}"."""
    return Control(name, "slider", label, default, tuple((v, show.format(v)) for v in values), tone)


def choice(name: str, label: str, options: Mapping[Any, str], tone: Tone = "plain") -> Control:
    """The first option is the default."""
    return Control(name, "choice", label, next(iter(options)), tuple(options.items()), tone)


def switch(name: str, label: str, tone: Tone, default: bool = False) -> Control:
    return Control(name, "switch", label, default, tone=tone)


def button(name: str, label: str) -> Control:
    return Control(name, "button", label, 0)


def key_slider(default: int = 1) -> Control:
    return slider("key", "Key", default, range(100), "key")


class Figure(NamedTuple):
    """`frame` may be a generator of progress, if its work is long.

    `source` says where the numbers come from; "{model}" in it stands for the model's name.
    `view` names the file in `site/src/figures/` that draws it. `recorded` names a control whose
    every stop is drawn at build time, so that it answers before Python has loaded. `talk` is
    for a figure that writes with the live model.
    """

    title: str
    source: str
    files: tuple[str, ...]
    controls: Callable[[Fixtures], list[Control]]
    frame: Callable[[Values, Fixtures], Frame | Work[Frame]]
    view: str = "standard"
    recorded: str | None = None
    constants: Callable[[Fixtures], Frame] = lambda data: {}  # what no control changes
    talk: Callable[[Values], Talk] | None = None

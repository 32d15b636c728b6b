"""A figure is its controls, its fixture files and a pure function from values to a frame."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from ...fixtures.files import Fixtures as Fixtures
from ...progress import Work

T = TypeVar("T")
# Finished sentences, pieces of text and points to draw. Each view's frame is a TypedDict, from
# which `scripts/frame_types.py` writes the TypeScript.
Frame: TypeAlias = Mapping[str, object]
Values: TypeAlias = Mapping[str, Any]
Tone = Literal["model", "key", "evidence", "edit", "plain"]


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
    remembered: bool = False  # it says who the reader is, so the tab keeps it through a reload
    pace: int = 0  # if it can be played, the milliseconds that it rests on each stop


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


def clock(label: str, stops: Mapping[int, str], pace: int) -> Control:
    """How far a picture has played. It rests at its end, and any button plays it again."""
    return Control(
        "clock", "slider", label, max(stops), tuple(stops.items()), local=True, pace=pace
    )


def key_slider(default: int = 1) -> Control:
    return slider("key", "Key", default, range(100), "key")


class Figure(NamedTuple):
    """`frame` may be a generator of progress, if its work is long.

    `source` says where the numbers come from. "{model}" in it stands for the model's name, and
    "{steps}" for who wrote the display passages' steps.
    `files` are the fixtures that it always reads; any other is fetched when it is first read.
    `view` names the file in `site/src/figures/` that draws it.
    `optional_files` are read where the fixtures have them, which `data.has` tells.
    `sketch` is a quick first part of a slow frame, if there is one, to show meanwhile.
    `stream` is work beside the frame, such as trials. The view takes its answers one by one.
    `live_model` is for a figure that writes with GPT-2 in the browser.
    A `heavy` figure's data is fetched apart from its page, so that the page paints sooner.
    """

    title: str
    source: str
    files: tuple[str, ...]
    controls: Callable[[Fixtures], list[Control]]
    frame: Callable[[Values, Fixtures], Frame | Work[Frame]]
    view: str = "standard"
    optional_files: tuple[str, ...] = ()
    constants: Callable[[Fixtures], Frame] = lambda data: {}  # what no control changes
    sketch: Callable[[Values, Fixtures], Frame | None] = lambda values, data: None
    stream: Callable[[Values, Fixtures], Iterator[Frame]] = lambda values, data: iter(())
    live_model: bool = False
    heavy: bool = False

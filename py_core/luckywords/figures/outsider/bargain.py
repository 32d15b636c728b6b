"""A short window is easy to steal, and a long one is easy to erase."""

from itertools import compress, count

from ...fixtures.files import Fixtures
from ..kit import panels, vocabulary
from ..kit.chart import PERCENT, ChartPanel, axis, chart, label, mark
from ..kit.declare import Control, Figure, Values
from ..pictures.outside import ReachPanel
from . import _theft
from .steal import PHRASE

SWAPS, TOKENS = 0.3, 100


def controls(data: Fixtures) -> list[Control]:
    return [_theft.window_control(data)._replace(pace=1200)]


def rates(data: Fixtures) -> tuple[dict[int, float], dict[int, float]]:
    """By window: the share of forgeries that are flagged, and of marks lost to blind swaps."""
    found = data["outsider.json"]
    most, at = str(found["passages"]), found["swaps"].index(SWAPS)
    forged = {int(w): read[most]["forged"][0] for w, read in found["windows"].items()}
    erased = {int(w): 1 - read["0"]["scrubbed"][at][0] for w, read in found["windows"].items()}
    return forged, erased


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    window, (forged, erased) = values["window"], rates(data)
    result = (
        f"Window of {window}: {forged[window]:.0%} of our forgeries fooled the checker, and blind"
        f" swaps erased {erased[window]:.0%} of the marks."
    )
    phrase = data.tokenizer.encode(PHRASE)
    words = [data.tokenizer.decode([token]) for token in phrase[len(phrase) - window :]]
    return panels.standard(
        result,
        vocabulary.window(words, data["stolen.json"]["key"]),
        _reach(data, window),
        _curves(forged, erased, window, result),
    )


def _reach(data: Fixtures, window: int) -> ReachPanel:
    ids = _theft.new_page(data, window, 0)[:TOKENS]
    thief = _theft.thief_of(data, window, len(data["stolen.json"]["plain"]))
    knows = list(compress(count(), thief.scores(ids)))
    swapped = _theft.thief_of(data, window, 0).scrub(_theft.toy(data), ids, SWAPS, seed=0)
    edited = [at for at in range(len(ids)) if swapped[at] != ids[at]]
    redealt = list(compress(count(), _theft.redealt(ids, swapped, window)))
    captions = (
        f"Tokens of a new page that are on the thief’s list: {len(knows)}",
        f"{len(edited)} swaps (solid) spoil {len(redealt) - len(edited)} more coins (hollow)",
    )
    return ReachPanel(
        kind="reach",
        tokens=len(ids),
        knows=knows,
        edited=edited,
        redealt=redealt,
        captions=captions,
    )


def _curves(
    forged: dict[int, float], erased: dict[int, float], window: int, description: str
) -> ChartPanel:
    longest = max(forged)
    marks = [
        mark("line", "plain", [(window, 0), (window, 1)], dashed=True),
        mark("line", "key", forged.items()),
        mark("line", "edit", erased.items()),
        mark("dots", "key", [(window, forged[window])]),
        mark("dots", "edit", [(window, erased[window])]),
        label("forgeries\nthat work", "key", 0.2, 0.88, "se"),
        label("marks erased", "edit", longest - 0.2, erased[longest] - 0.05, "sw"),
    ]
    across = axis(-0.3, longest, [(each, str(each)) for each in forged], "tokens in the window")
    return chart(across, axis(0, 1, PERCENT[::2], "Share of our trials"), marks, description)


FIGURE = Figure(
    "Easy to steal, or easy to erase",
    "A toy, the pocket model, under the red/green list. Live squares, and measured rates.",
    (*_theft.FILES, "outsider.json"),
    controls,
    frame,
)

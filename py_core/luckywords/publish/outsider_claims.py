"""What “What can an outsider do?” asserts of its figures and measurements."""

from collections.abc import Callable

from ..figures.outsider import _theft, bargain
from ..fixtures.files import Fixtures
from ..schemes import SCHEMES
from .scene_claims import panel_of, passes_gate


def _probe_rate(data: Fixtures, model: str) -> float:
    return float(data["outsider.json"]["probes"]["rates"][model][-1][0])


def _flagged(data: Fixtures, name: str, **values: float) -> bool:
    return passes_gate(panel_of(data, name, "walk", **values))


def _picks_beat_chance(data: Fixtures) -> bool:
    thief = _theft.thief_of(data, 1, data["outsider.json"]["passages"])
    listed = sum(map(len, thief.favourites.values()))
    return thief.count_right(_theft.scheme_of(data, 1)) > listed / 2


def _the_window_is_a_bargain(data: Fixtures) -> bool:
    forged, erased = bargain.rates(data)
    return forged[0] > 0.9 and erased[0] < 0.1 and forged[8] < 0.1 and erased[8] > 0.9


def _the_toy_is_easier(data: Fixtures) -> bool:
    toy, real = (data["outsider.json"]["victims"]["1"][victim] for victim in ("toy", "real"))
    ahead = toy["listed"] > real["listed"] and toy["known"] > real["known"]
    return bool(ahead and toy["forged"][0] > real["forged"][0] > 0.5)


def _two_keys_trade(data: Fixtures) -> bool:
    dual = data["outsider.json"]["two_keys"]
    (one, *_, many), (before, *_, after) = dual["different"], dual["detected"]
    return bool(one == 1 and many > 5 and after[0] < before[0])


OUTSIDER_CLAIMS: dict[str, Callable[[Fixtures], bool]] = {
    "model-b-is-marked": lambda d: (
        [grid["flagged"] for grid in panel_of(d, "mystery", "stripes", test=True)["grids"]]
        == [False, True]
    ),
    "unbiased-marks-show-too": lambda d: all(_probe_rate(d, name) > 0.9 for name in SCHEMES),
    "real-fillers-mislead": lambda d: _probe_rate(d, "real") > 0.05,
    "the-thief-beats-chance": _picks_beat_chance,
    "long-windows-hide-the-heaps": lambda d: (
        not any(heap["picked"] for heap in panel_of(d, "steal", "heaps", window=4)["heaps"])
    ),
    "reading-makes-the-forgery": lambda d: (
        _flagged(d, "counterfeit") and not _flagged(d, "counterfeit", pages=0)
    ),
    "aiming-scrubs-the-mark": lambda d: _flagged(d, "scrub", pages=0) and not _flagged(d, "scrub"),
    "the-window-is-a-bargain": _the_window_is_a_bargain,
    "the-toy-is-easier": _the_toy_is_easier,
    "window-four-holds": lambda d: all(
        haul["forged"][0] < 0.1 for haul in d["outsider.json"]["victims"]["4"].values()
    ),
    "the-pupil-inherits": lambda d: _flagged(d, "pupil") and not _flagged(d, "pupil", marked=0),
    "two-keys-trade": _two_keys_trade,
}

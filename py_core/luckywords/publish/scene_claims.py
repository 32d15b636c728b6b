"""What prose asserts of a figure, checked at every setting that the sentence speaks of."""

from collections.abc import Callable, Iterator
from itertools import product
from statistics import fmean, median
from typing import Any

from ..browser.bridge import replies
from ..figures import figure
from ..figures.pictures import steps
from ..fixtures.files import Fixtures

SURE = 3  # the opening after which the model is almost sure


def _frames(data: Fixtures, name: str, *every: str, **fixed: Any) -> Iterator[Any]:
    """The figure's frames at all stops of the controls `every`, with the `fixed` ones set."""
    controls = {control.name: control for control in figure(name).controls(data)}
    values = {name: control.default for name, control in controls.items()} | fixed
    stops = [[stop for stop, _ in controls[name].stops] or [False, True] for name in every]
    for mix in product(*stops):
        *_, last = replies(name, values | dict(zip(every, mix, strict=True)), data)
        yield last["frame"]


def panels_of(data: Fixtures, name: str, kind: str, *every: str, **fixed: Any) -> list[Any]:
    frames = _frames(data, name, *every, **fixed)
    return [panel for frame in frames for panel in frame["panels"] if panel["kind"] == kind]


def panel_of(data: Fixtures, name: str, kind: str, **fixed: Any) -> Any:
    (panel,) = panels_of(data, name, kind, **fixed)
    return panel


def passes_gate(walk: Any) -> bool:
    return bool(walk["own"]["heights"][-1] >= walk["gate"]["height"])


def _screenshot_keeps_the_mark(data: Fixtures) -> bool:
    unmarked, *marked = panels_of(data, "picture", "walk", "strength", screenshot=True)
    return all(map(passes_gate, marked)) and not passes_gate(unmarked)


def _an_edit_reaches_one_window(data: Fixtures) -> bool:
    rows = panels_of(data, "seeds", "tiles", "window", edit=True)
    return all(sum("redealt" in t for t in row["tiles"]) == row["window"] + 1 for row in rows)


def _replay_fails(data: Fixtures) -> bool:
    strips = panels_of(data, "replay", "strip", "roll")
    words = [strip["candidates"][strip["dart"]["hit"]]["word"] for strip in strips]
    return fmean(a == b for a, b in zip(words[::2], words[1::2], strict=True)) < 0.3


def _upsets_need_luck(data: Fixtures) -> bool:
    races = panels_of(data, "race", "race", "key", "opening")
    winners = [race["lanes"][race["winner"]] for race in races]
    upsets = [lane["coin"]["fill"] for lane in winners if lane["chance"] < 0.2]
    return bool(median(upsets) > 0.9 and panel_of(data, "race", "race", key=2)["winner"] > 0)


def _speed_can_win(data: Fixtures) -> bool:
    race = panel_of(data, "race", "race", key=3)
    return bool(race["winner"] == 0 and race["lanes"][0]["coin"]["fill"] < 0.5)


def _the_sure_word_can_lose(data: Fixtures) -> bool:
    winners = [race["winner"] for race in panels_of(data, "race", "race", "key", opening=SURE)]
    return winners.count(0) >= 95 and winners[69] > 0


def _settles(flow: Any) -> bool:
    """Its last strip is within 5 points of the model's."""
    return steps.moved([each["chance"] for each in flow["candidates"]], flow["strips"][-1][1]) < 5


def _winners_are_lucky(data: Fixtures) -> bool:
    baskets = panels_of(data, "basket", "coins", "text", tokens=data["passages.json"]["tokens"])
    marked, plain = ([coin["fill"] for coin in basket["coins"]] for basket in baskets)
    return median(marked) > 0.8 and abs(fmean(plain) - 0.5) < 0.06


def _a_sure_red_word_survives(data: Fixtures) -> bool:
    pictures = panels_of(data, "greens", "stretch", "key", "gamma", opening=SURE)
    return all(each["strips"][-1][1][0]["share"] >= 0.9 for each in pictures)


def _the_boost_hurts_the_favourite(data: Fixtures) -> bool:
    def loss(stack: Any) -> float:
        return float(stack["above"]["parts"][0]["share"] - stack["below"]["parts"][0]["share"])

    stacks = panels_of(data, "bias", "stack", "delta", "gamma", opening=steps.TWO_WORDS)
    unboosted = len(panels_of(data, "bias", "stack", "gamma", opening=steps.TWO_WORDS))
    real = panel_of(data, "bias", "stack", opening=4)
    return all(loss(stack) > 0 for stack in [*stacks[unboosted:], real])


def _champions_are_lucky(data: Fixtures) -> bool:
    bits = [
        next(each["bit"] for each in entrants if each["token"] == bracket["champion"])
        for bracket in panels_of(data, "bracket", "bracket", "key", "opening")
        for entrants in bracket["rounds"]
    ]
    return fmean(bits) > 0.55


def _widest_streams(data: Fixtures) -> list[float]:
    return [max(river["layers"][-1]) for river in panels_of(data, "layers", "river", "key")]


def _small_surpluses_add_up(data: Fixtures) -> bool:
    (frame,) = _frames(data, "surplus", tokens=12)
    ordinary = fmean(abs(z) <= 2 for z in frame["panels"][0]["surplus"])
    return ordinary > 0.75 and frame["numbers"]["rows"][0][-1] == "flagged"


def _blocks_keep_their_area(data: Fixtures) -> bool:
    return all(
        abs(fmean(shares) - block["chance"]) < 2e-4
        for square in panels_of(data, "columns", "square", "opening", "beta")
        for block, *shares in zip(square["blocks"], *square["worlds"], strict=True)
    )


def _a_large_budget_is_not_reached(data: Fixtures) -> bool:
    small, large = (
        panel_of(data, "sinkhorn", "square", beta=beta, passes=passes)["meter"]
        for beta, passes in [(0.1, 3), (1.0, 16)]
    )
    return bool(small["spent"][0] > 0.095 and large["spent"][0] < 0.9 * large["ceiling"][0])


def _a_larger_square_spends_more(data: Fixtures) -> bool:
    small, most, large = (
        panel_of(data, "budget", "square", size=size, beta=beta)["meter"]
        for size, beta in [(2, 0.8), (2, 1.0), (16, 0.8)]
    )
    return bool(small["spent"] == most["spent"] and large["spent"][0] > small["ceiling"][0])


def _the_search_finds_the_needle(data: Fixtures) -> bool:
    searched = panels_of(data, "needle", "walk", "place", tokens=20, locate=True)
    found = all(walk["spans"] for walk in searched)
    return found and not any(
        map(passes_gate, panels_of(data, "needle", "walk", "place", tokens=20))
    )


def _repeats_mislead_unless_skipped(data: Fixtures) -> bool:
    counted, skipped = panels_of(data, "repeats", "walk", "skip", copies=50)
    return bool(counted["gate"]["passed"] > 15 and skipped["gate"]["passed"] <= 4)


def _schools(data: Fixtures, **fixed: Any) -> Iterator[tuple[set[int], set[int]]]:
    """The flagged and the cheats of twenty schools."""
    for seed in range(20):
        school = panel_of(data, "school", "school", seed=seed, **fixed)
        yield set(school["flagged"]), set(school["cheats"])


SCENE_CLAIMS: dict[str, Callable[[Fixtures], bool]] = {
    "screenshot-keeps-the-mark": _screenshot_keeps_the_mark,
    "wrong-pattern-finds-nothing": lambda d: (
        not any(map(passes_gate, panels_of(d, "picture", "walk", "strength", "screenshot", key=2)))
    ),
    "an-edit-reaches-one-window": _an_edit_reaches_one_window,
    "replay-fails": _replay_fails,
    "upsets-need-luck": _upsets_need_luck,
    "speed-can-win": _speed_can_win,
    "the-sure-word-can-lose": _the_sure_word_can_lose,
    "winners-settle": lambda d: _settles(panel_of(d, "winners", "flow", keys=1000)),
    "the-tournament-is-fair": lambda d: all(
        map(_settles, panels_of(d, "bracket", "flow", "opening", brackets="keys"))
    ),
    "winners-are-lucky": _winners_are_lucky,
    "a-sure-red-word-survives": _a_sure_red_word_survives,
    "the-boost-hurts-the-favourite": _the_boost_hurts_the_favourite,
    "champions-are-lucky": _champions_are_lucky,
    "the-river-merges": lambda d: median(w := _widest_streams(d)) > 0.9 and w[3] > 0.9,
    "the-river-can-stay-split": lambda d: _widest_streams(d)[6] < 0.7,
    "small-surpluses-add-up": _small_surpluses_add_up,
    "blocks-keep-their-area": _blocks_keep_their_area,
    "a-large-budget-is-not-reached": _a_large_budget_is_not_reached,
    "a-larger-square-spends-more": _a_larger_square_spends_more,
    "the-twin-is-not-flagged": lambda d: (
        not passes_gate(panel_of(d, "gamma", "walk", text="plain", tokens=60))
    ),
    "the-search-finds-the-needle": _the_search_finds_the_needle,
    "repeats-mislead-unless-skipped": _repeats_mislead_unless_skipped,
    "half-are-innocent": lambda d: (
        0.4 < median(len(flagged - cheats) / len(flagged) for flagged, cheats in _schools(d)) < 0.6
    ),
    "a-strict-gate-misses": lambda d: (
        fmean(len(cheats - flagged) / len(cheats) for flagged, cheats in _schools(d, alpha=1e-4))
        > 0.3
    ),
}

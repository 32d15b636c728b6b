"""An edit's damage, close up: a few tiles, their coins before and after, and the two walks."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from ...detection.evidence import grams_of
from ...detection.result import Result
from ...distance import align, origins
from ..kit.vocabulary import Coin, Tile, coin
from ..kit.walk import running_luck

MOST = 10  # tiles


class DamagePanel(TypedDict):
    """Both walks start from 0, and have a height after each tile. `first` is the tile in question.

    `before` has the coins that stood there before the edit, or is empty if nothing here changed.
    """

    kind: Literal["damage"]
    heading: str
    tiles: list[Tile]
    before: list[Coin | None]
    first: int
    window: int
    heights: list[float]
    old_heights: list[float]


def tiles_of(result: Result, old: Sequence[int] | None = None) -> list[Tile]:
    """A tile for each token. Against an `old` text's ids, the edited and the redealt are marked."""
    assert result.source
    scheme, tiles = result.evidence.scheme, []
    for token, score, counted in zip(result.ids, result.scores, result.counted, strict=True):
        luck = coin(scheme.null, score) if counted else None
        tiles.append(Tile(text=result.source.tokenizer.decode([token]), coin=luck))
    if old is not None:
        for kind, _, at in align(old, result.ids):
            if kind != "delete":
                tiles[at]["edited"] = True
        for tile, changed in zip(tiles, redealt(old, result), strict=True):
            if changed:
                tile["redealt"] = True
    return tiles


def redealt(old: Sequence[int], new: Result) -> list[bool]:
    """For each token, whether it and its window are nowhere in the old text."""
    window = new.evidence.scheme.window
    intact = set(zip(*grams_of(old, window), strict=True))
    return [gram not in intact for gram in zip(*grams_of(new.ids, window), strict=True)]


def first_change(old: Result, new: Result) -> int:
    return next((min(edit.new, new.tokens - 1) for edit in align(old.ids, new.ids)), 0)


def damage(old: Result, new: Result, at: int) -> DamagePanel:
    """From the token before `at`, to two past the last one that its edit reaches."""
    tiles, window = tiles_of(new, old.ids), new.evidence.scheme.window
    start, reach = max(at - 1, 0), at + window + 1
    while reach < len(tiles) and tiles[reach].get("redealt"):
        reach += 1
    shown = range(start, min(reach + 2, start + MOST, len(tiles)))
    changed = sum(tiles[n].get("redealt", False) for n in shown)

    # An inserted token had no place in the old text, so it had no coin there.
    places, old_tiles = origins(old.ids, new.ids), tiles_of(old)
    inserted = {edit.new for edit in align(old.ids, new.ids) if edit.kind == "insert"}
    old_walk, walk = (running_luck(r.evidence.scheme.null, r.evidence) for r in (old, new))
    old_ends = [places[n] + (n not in inserted) for n in shown]
    return DamagePanel(
        kind="damage",
        heading=f"Close up: {changed} coins dealt again, with the old ones above"
        if changed
        else f"Close up: changing one token would deal {window + 1} coins again",
        tiles=[tiles[n] for n in shown],
        before=[None if n in inserted else old_tiles[places[n]]["coin"] for n in shown if changed],
        first=at - start,
        window=window,
        heights=[round(walk[n + 1] - walk[start], 2) for n in shown],
        old_heights=[round(old_walk[end] - old_walk[places[start]], 2) for end in old_ends],
    )

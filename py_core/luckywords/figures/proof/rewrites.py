"""Marked passages, rewritten by another model."""

from typing import Any

from ...detection import wording
from ...fixtures.files import Fixtures
from ..kit import panels, vocabulary
from ..kit.declare import Control, Figure, Values, choice
from ..pictures.damage import tiles_of
from ._edited import both_walks

MANNERS = {"original": "Original", "free": "Paraphrased", "forced": "Fully reworded"}


def controls(data: Fixtures) -> list[Control]:
    names = {at: f"{at + 1}: {rewrite['title']}" for at, rewrite in enumerate(fit_rewrites(data))}
    return [
        choice("manner", "Version", MANNERS, "edit"),
        choice("passage", "Passage", names or {0: "None"}, "model"),
    ]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    if not (fit := fit_rewrites(data)):
        return panels.standard("No rewrite in these fixtures passed the classroom screen.")
    rewrite = fit[values["passage"]]
    version = rewrite[values["manner"]]
    detector = data.detector(rewrite["scheme"], rewrite["key"], **settings_of(data, rewrite))
    old, new = detector.detect(rewrite["original"]["text"]), detector.detect(version["text"])
    return panels.standard(
        f"Edit distance: {version['changed']:.0%} of the tokens. {wording.headline(new)}."
        f" {wording.chance(new.log10_p)}",
        vocabulary.tiles(tiles_of(new, old.ids)),
        both_walks(old, new),
    )


def settings_of(data: Fixtures, rewrite: Any) -> Any:
    """Those that these fixtures were written with, which a later default may have left."""
    return rewrite.get("settings") or data.passage(rewrite["scheme"])["settings"]


def fit_rewrites(data: Fixtures) -> list[Any]:
    return [
        r for r in data["edits.json"]["rewrites"] if all(r[manner]["text"] for manner in MANNERS)
    ]


FIGURE = Figure(
    "Rewritten by another model",
    "Recorded: passages by {model}, and the rewrites as they came out.",
    ("edits.json", "passages.json"),
    controls,
    frame,
)

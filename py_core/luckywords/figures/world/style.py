"""A detector that guesses from style and a watermark's test, on several kinds of human writing."""

from collections.abc import Mapping, Sequence
from math import log10
from typing import NamedTuple

from ...fixtures.files import Fixtures
from ..kit import panels
from ..kit.declare import Control, Figure, Values, choice, slider
from ..kit.vocabulary import Grip
from ..pictures.world import SwarmPanel, swarm_row

ALPHAS = [0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3]
MACHINE, EVERY_KIND = "AI assistant", "all"
MOST_LUCK = 4  # the axis ends at 1 in 10^4


class Test(NamedTuple):
    """Scores by kind of text, and a gate for each α. Those above the gate are flagged."""

    scores: Mapping[str, Sequence[float]]
    gates: Mapping[float, float]

    def rate(self, kind: str, alpha: float) -> float:
        scores = self.scores[kind]
        return sum(score > self.gates[alpha] for score in scores) / max(len(scores), 1)

    def false_alarms(self, alpha: float) -> dict[str, float]:
        return {kind: self.rate(kind, alpha) for kind in self.scores if kind != MACHINE}


def by_style(data: Fixtures, tuned: str) -> Test:
    """Its gates are set by trial, to flag α of the kind that it is `tuned` on."""
    measured = data["style.json"]
    kinds = measured["kinds"] | {MACHINE: measured["machine"]}
    scores = {name: [-score for score in kind["style"]] for name, kind in kinds.items()}
    known = measured["kinds"] if tuned == EVERY_KIND else [tuned]
    ranked = sorted((score for name in known for score in scores[name]), reverse=True)
    return Test(scores, {alpha: ranked[round(alpha * len(ranked))] for alpha in ALPHAS})


def by_mark(data: Fixtures, key: int) -> Test:
    """Its gates are calculated, with no human writing at all."""
    measured = data["style.json"]
    log10_ps = {name: kind["marks"][key - 1] for name, kind in measured["kinds"].items()}
    log10_ps[MACHINE] = measured["machine"]["mark"]
    scores = {name: [-log10_p for log10_p in some] for name, some in log10_ps.items()}
    return Test(scores, {alpha: -log10(alpha) for alpha in ALPHAS})


def keys(data: Fixtures) -> range:
    kind, *_ = data["style.json"]["kinds"].values()
    return range(1, len(kind["marks"]) + 1)


def controls(data: Fixtures) -> list[Control]:
    kinds = {name: name for name in data["style.json"]["kinds"]} | {EVERY_KIND: "all these kinds"}
    return [
        slider("alpha", "False alarms allowed", 0.05, ALPHAS[::-1], "plain", "{:.0%}"),
        choice("tuned", "Set the style gate by trying it on", kinds),
        slider("key", "The watermark’s key", 1, keys(data), "key"),
    ]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    alpha = values["alpha"]
    style, mark = by_style(data, values["tuned"]), by_mark(data, values["key"])
    every = sorted(score for scores in style.scores.values() for score in scores)
    spare = len(every) // 200  # so that a few strays do not squeeze the rest
    said = (
        f"Both gates promise {alpha:.0%} false alarms. From one kind of writing to another, style"
        f" gives {spread(style, alpha)}, and the watermark {spread(mark, alpha)}."
    )
    marked_heading = f"Watermark: luckier under key {values['key']} →"
    return panels.standard(
        said,
        _swarm(
            "People’s writing, then the AI’s. Style: more like a machine →",
            style,
            alpha,
            every[spare],
            every[-1 - spare],
        ),
        _swarm(marked_heading, mark, alpha, 0, MOST_LUCK),
    )


def spread(test: Test, alpha: float) -> str:
    rates = test.false_alarms(alpha).values()
    return f"{min(rates):.0%} to {max(rates):.0%}"


def _swarm(heading: str, test: Test, alpha: float, low: float, high: float) -> SwarmPanel:
    def place(score: float) -> float:
        return round(min(max((score - low) / (high - low), 0), 1), 3)

    gate = test.gates[alpha]
    rows = [
        swarm_row(
            kind,
            [(place(score), score > gate) for score in scores],
            f"{test.rate(kind, alpha):.0%}",
            apart=kind == MACHINE,
        )
        for kind, scores in test.scores.items()
    ]
    return SwarmPanel(
        kind="swarm",
        heading=heading,
        column="flagged",
        rows=rows,
        ticks=[],
        legend=None,
        gate=place(gate),
        grip=Grip(control="alpha", places=[place(test.gates[each]) for each in ALPHAS[::-1]]),
    )


FIGURE = Figure(
    "Two detectors, on human writing",
    "Measured: each dot is a short passage. Only the assistant’s are not by people.",
    ("style.json",),
    controls,
    frame,
)

"""textGrain's coupling and many random ones, against the best that the theorem allows."""

from collections.abc import Sequence
from math import log
from random import Random
from statistics import fmean

from ...fixtures.files import Fixtures
from ...schemes import make_scheme
from ...schemes.base import entropy
from ...schemes.coupling import Table, couple, divergence
from ...schemes.textgrain import gain
from ..kit import panels
from ..kit.chart import axis, chart, label, mark
from ..kit.declare import Control, Figure, Values, slider
from . import _trials as trials
from ._frontier import TEMPERATURES, best_couplings, mean_gain

COLUMNS, RIVALS = 4, 60
BETAS = [0.05, *(n / 10 for n in range(1, 9))]


def controls(data: Fixtures) -> list[Control]:
    beta = slider("beta", "β asked for", 0.2, BETAS, "model", "{:g}")
    return [beta, trials.favourite_slider(0.3), trials.seed_button()]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    p, dice = trials.chances(values["favourite"]), Random(values["seed"])
    settings = {"beta": values["beta"], "columns": COLUMNS}
    scheme = make_scheme("textgrain", values["seed"], settings)
    trace = scheme.reweight([0] * scheme.window, trials.IDS, p).trace
    rho = [trace["rho"][block] for block in trace["used"]]
    gains = [[gain(u) for u in row] for row in trace["u"]]
    free = sum(mass * fmean(row) for mass, row in zip(rho, gains, strict=True))

    def point(coupling: Table) -> tuple[float, float]:
        return divergence(rho, coupling), mean_gain(coupling, gains) - free

    best = [(0.0, 0.0), *map(point, best_couplings(rho, gains))]
    rivals = [point(_rival(rho, gains, dice)) for _ in range(RIVALS)]
    spent, gained = point(trace["coupling"])
    width, top = max(best[-1][0], spent, 0.01), max(1.3 * best[-1][1], 0.01)
    result = (
        f"The budget is {values['beta'] * entropy(p):.3f} nats, and the words lose"
        f" {_entropy_lost(p, trace['blocks'], trace['used'], trace['coupling']):.3f}. For that, the"
        f" solver gains {gained:.3f}. No coupling gains more than"
        f" {_most_gain(best[1:], spent):.3f}."
    )
    marks = [
        mark("specks", "plain", [(x, y) for x, y in rivals if x <= width and y >= 0]),
        mark("line", "plain", [*best, (width, _most_gain(best[1:], width))]),
        mark("dots", "evidence", [(spent, gained)]),
        label("● our solver", "evidence", 0, top, "se"),
        label("━ the best possible", "plain", width, top, "sw"),
        label("random couplings", "plain", width, 0, "nw"),
    ]
    return panels.standard(
        result,
        chart(
            axis(0, 1.03 * width, _ticks(width), "entropy spent, D, in nats"),
            axis(0, top, _ticks(top), "Mean gain (the cells’ luck), above that of independence"),
            marks,
            result,
        ),
    )


def _rival(rho: Sequence[float], gains: Table, dice: Random) -> Table:
    """A valid coupling, solved for gains with noise added and for a random budget."""
    noise = dice.uniform(0.2, 2)
    noisy = [[x + dice.gauss(0, noise) for x in row] for row in gains]
    return couple(rho, noisy, dice.random() * min(entropy(rho), log(COLUMNS)))[0]


def _entropy_lost(
    p: Sequence[float], blocks: Sequence[int], used: Sequence[int], coupling: Table
) -> float:
    """Measured on the words, column by column, and not from the coupling's divergence."""
    rows = [coupling[used.index(block)] for block in blocks]
    qs = (
        [COLUMNS * row[j] * x / sum(row) for x, row in zip(p, rows, strict=True)]
        for j in range(COLUMNS)
    )
    return entropy(p) - fmean(map(entropy, qs))


def _most_gain(best: Sequence[tuple[float, float]], spent: float) -> float:
    """The curve lies below each of its tangents, whose slopes are the temperatures."""
    return min(y + slope * (spent - x) for (x, y), slope in zip(best, TEMPERATURES, strict=True))


def _ticks(high: float) -> list[tuple[float, str]]:
    step = next(step for step in (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 5) if high / step < 5)
    return [(round(n * step, 2), f"{n * step:.2g}") for n in range(5)]


FIGURE = Figure(
    "The most gain for the entropy spent",
    "Simulated live: one invented step of the real textGrain, with four columns.",
    (),
    controls,
    frame,
)

"""textGrain's solver: tie blocks to columns as tightly as an entropy budget allows.

The coupling has the blocks' probabilities as its row sums and 1/m as each column sum. It favours
cells with a high gain, up to a limit on its KL divergence from independence.
"""

from collections.abc import Sequence
from math import exp, log, sqrt
from typing import NamedTuple, TypeAlias

Table: TypeAlias = list[list[float]]

MAX_PASSES = 16
TOLERANCE = 0.03
LEAST_TARGET = 1e-9
COLDEST, HOTTEST = 0.01, 100.0


class Pass(NamedTuple):
    """One Sinkhorn sweep at temperature λ, rounded to exact marginals."""

    temperature: float
    coupling: Table
    kl: float


def couple(rho: Sequence[float], gains: Table, target: float) -> tuple[Table, list[Pass]]:
    """The coupling, within `target` nats, and the passes that led to it. Every `rho` is above 0."""
    m = len(gains[0])
    independent = [[mass / m] * m for mass in rho]
    if target < LEAST_TARGET:
        return independent, []

    passes: list[Pass] = []
    temperature, logits = 1.0, gains  # logits: gain / λ plus the potentials found so far
    for _ in range(MAX_PASSES):
        rows = [_scale_to(mass, row) for mass, row in zip(rho, logits, strict=True)]
        columns = [_scale_to(1 / m, column) for column in zip(*rows, strict=True)]
        swept = list(zip(*columns, strict=True))
        coupling = _round(rho, [list(map(exp, row)) for row in swept])
        kl = divergence(rho, coupling)
        passes.append(Pass(temperature, coupling, kl))
        if abs(kl - target) <= TOLERANCE * target:
            break
        previous = temperature
        temperature = min(max(temperature * sqrt(kl / target), COLDEST), HOTTEST)
        logits = [[x * (previous / temperature) for x in row] for row in swept]

    if kl > target:  # KL is convex, so this mix is within the budget
        t = target / kl
        coupling = [
            [t * x + (1 - t) * mass / m for x in row]
            for mass, row in zip(rho, coupling, strict=True)
        ]
    return coupling, passes


def divergence(rho: Sequence[float], coupling: Table) -> float:
    """KL from independence: also the entropy that knowing the column removes, on average."""
    m = len(coupling[0])
    cells = zip(rho, coupling, strict=True)
    return max(0.0, sum(x * log(x / mass * m) for mass, row in cells for x in row if x > 0))


def _scale_to(mass: float, logits: Sequence[float]) -> list[float]:
    """Shift `logits` so that their exponentials add up to `mass`."""
    top = max(logits)
    shift = log(mass) - top - log(sum([exp(x - top) for x in logits]))
    return [x + shift for x in logits]


def _round(rho: Sequence[float], table: Table) -> Table:
    """Make the marginals exact, so that stopping early stays unbiased.

    The sweep ended on the columns, so only rows can be over-full.
    """
    shrink = [mass / max(mass, sum(row)) for mass, row in zip(rho, table, strict=True)]
    table = [[x * factor for x in row] for factor, row in zip(shrink, table, strict=True)]
    row_gaps = [max(0.0, mass - sum(row)) for mass, row in zip(rho, table, strict=True)]
    column_gaps = [max(0.0, 1 / len(table[0]) - sum(c)) for c in zip(*table, strict=True)]
    if not (total := sum(column_gaps)):
        return table
    shares = [gap / total for gap in column_gaps]
    return [
        [x + gap * share for x, share in zip(row, shares, strict=True)]
        for gap, row in zip(row_gaps, table, strict=True)
    ]

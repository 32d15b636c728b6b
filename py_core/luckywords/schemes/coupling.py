"""textGrain's solver: tie blocks to columns as tightly as an entropy budget allows.

The coupling has the blocks' probabilities as its row sums and 1/m as each column sum. It favours
cells with a high gain, up to a limit on its KL divergence from independence.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from math import exp, log, sqrt
from operator import add, mul
from typing import NamedTuple, TypeAlias

from .base import entropy

Table: TypeAlias = list[list[float]]

MAX_PASSES = 16
TOLERANCE = 0.03
LEAST_TARGET = 1e-9
COLDEST, HOTTEST = 0.01, 100.0

# From Python 3.12, and so in the browser, this is one fast call.
_dot: Callable[[Iterable[float], Iterable[float]], float] = getattr(
    math, "sumprod", lambda a, b: sum(map(mul, a, b))
)


class Pass(NamedTuple):
    """One Sinkhorn sweep at temperature λ, rounded to exact marginals."""

    temperature: float
    coupling: Table
    kl: float


def couple(rho: Sequence[float], gains: Table, target: float) -> tuple[Table, list[Pass]]:
    """The coupling, within `target` nats, and the passes that led to it. Every `rho` is above 0."""
    m = len(gains[0])
    if target < LEAST_TARGET:
        return [[mass / m] * m for mass in rho], []

    passes: list[Pass] = []
    temperature, potentials = 1.0, [0.0] * m  # in units of gain, so they rescale with λ
    for _ in range(MAX_PASSES):
        coupling, scales = _sweep(rho, [_weights(row, potentials, temperature) for row in gains])
        potentials = [v + temperature * log(b) for v, b in zip(potentials, scales, strict=True)]
        kl = divergence(rho, coupling)
        passes.append(Pass(temperature, coupling, kl))
        if abs(kl - target) <= TOLERANCE * target:
            break
        temperature = min(max(temperature * sqrt(kl / target), COLDEST), HOTTEST)

    if kl > target:  # KL is convex, so this mix is within the budget
        t = target / kl
        coupling = [
            [t * x + (1 - t) * mass / m for x in row]
            for mass, row in zip(rho, coupling, strict=True)
        ]
    return coupling, passes


def divergence(rho: Sequence[float], coupling: Table) -> float:
    """KL from independence: also the entropy that knowing the column removes, on average."""
    cells = list(filter(None, chain.from_iterable(coupling)))
    return max(0.0, entropy(rho) + log(len(coupling[0])) + _dot(cells, map(log, cells)))


def _weights(
    gains: Sequence[float], potentials: Sequence[float], temperature: float
) -> list[float]:
    """One row of the kernel, scaled in the log domain so that its largest cell is 1."""
    logits = list(map(add, gains, potentials))
    top = max(logits)
    return [exp((x - top) / temperature) for x in logits]


def _sweep(rho: Sequence[float], kernel: Table) -> tuple[Table, list[float]]:
    """Scale the rows by `a` to add up to `rho`, then the columns by `b` to add up to 1/m.

    That leaves some rows over-full. Those are shrunk, and what is then missing is spread over the
    gaps, so that stopping after any sweep is unbiased. Gives the coupling, and `b`.
    """
    columns, full = list(zip(*kernel, strict=True)), 1 / len(kernel[0])
    a = [mass / sum(row) for mass, row in zip(rho, kernel, strict=True)]
    b = [full / (_dot(a, column) + 1e-300) for column in columns]

    held = [_dot(row, b) for row in kernel]
    a = [min(x, mass / h) for x, mass, h in zip(a, rho, held, strict=True)]
    gaps = [abs(full - y * _dot(a, column)) for y, column in zip(b, columns, strict=True)]
    missing, coupling = sum(gaps) or 1.0, []
    for x, mass, h, row in zip(a, rho, held, kernel, strict=True):
        share = abs(mass - x * h) / missing
        coupling.append([x * k * y + share * gap for k, y, gap in zip(row, b, gaps, strict=True)])
    return coupling, b

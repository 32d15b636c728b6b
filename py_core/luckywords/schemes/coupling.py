"""textGrain's solver: tie blocks to columns as tightly as an entropy budget allows.

The coupling has the blocks' probabilities as its row sums and 1/m as each column sum. It favours
cells with a high gain, up to a limit on its KL divergence from independence.
"""
# ruff: noqa: B905 (in these short, hot loops a strict zip costs more than the arithmetic)

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from math import exp, log, sqrt
from operator import add, mul, truediv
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
    independent = entropy(rho) + log(m)
    temperature, potentials = 1.0, [0.0] * m  # in units of gain, so they rescale with λ
    for _ in range(MAX_PASSES):
        coupling, scales = _sweep(rho, _kernel(gains, potentials, temperature))
        potentials = [v + temperature * log(b) for v, b in zip(potentials, scales)]
        kl = max(0.0, independent - _joint_entropy(coupling))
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
    return max(0.0, entropy(rho) + log(len(coupling[0])) - _joint_entropy(coupling))


def _joint_entropy(coupling: Table) -> float:
    cells = list(filter(None, chain.from_iterable(coupling)))
    return -_dot(cells, map(log, cells))


def _kernel(gains: Table, potentials: Sequence[float], temperature: float) -> Table:
    """exp((gain + potential) / λ), each row scaled in the log domain so that its top cell is 1."""
    kernel, base = [], exp(1 / temperature)  # a power of this is quicker than a call to exp
    for row in gains:
        logits = list(map(add, row, potentials))
        top = max(logits)
        kernel.append([base ** (x - top) for x in logits])
    return kernel


def _sweep(rho: Sequence[float], kernel: Table) -> tuple[Table, list[float]]:
    """Scale the rows by `a` to add up to `rho`, then the columns by `b` to add up to 1/m.

    That leaves some rows over-full. Those are shrunk, and what is then missing is spread over the
    gaps, so that stopping after any sweep is unbiased. Gives the coupling, and `b`.
    """
    columns, full = list(zip(*kernel)), 1 / len(kernel[0])
    a = list(map(truediv, rho, map(sum, kernel)))
    b = [full / (held + 1e-300) for held in map(_dot, repeat(a), columns)]

    weights = list(map(_dot, kernel, repeat(b)))
    a = list(map(min, a, map(truediv, rho, weights)))
    gaps = [abs(full - held) for held in map(mul, b, map(_dot, repeat(a), columns))]
    missing, coupling = sum(gaps) or 1.0, []
    for x, mass, weight, row in zip(a, rho, weights, kernel):
        share = abs(mass - x * weight) / missing
        coupling.append([x * k * y + share * gap for k, y, gap in zip(row, b, gaps)])
    return coupling, b

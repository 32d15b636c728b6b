"""A line of the table, and a fair way to time rivals."""

from collections.abc import Callable, Iterable, Mapping
from statistics import median, quantiles
from time import perf_counter
from typing import Any, NamedTuple


class Row(NamedTuple):
    """`harder` is at ten times the size unless it says otherwise, and `memory` is of that run."""

    what: str
    usual: str
    harder: str = ""
    memory: str = ""
    baseline: str = ""
    target: str = ""
    met: bool = True


def race(rivals: Mapping[str, Callable[[Any], object]], inputs: Iterable[Any]) -> dict[str, float]:
    """Median seconds for each. They take turns at each input, so a slow spell hits them all."""
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for given in inputs:
        for name, work in rivals.items():
            start = perf_counter()
            work(given)
            times[name].append(perf_counter() - start)
    return {name: median(seconds) for name, seconds in times.items()}


def against(what: str, times: list[dict[str, float]], ours: str, peer: str, memory: str) -> Row:
    """A row for two sizes, under the standing goal of twice the best alternative."""
    ratios = [each[peer] / each[ours] for each in times]
    usual, harder = (
        f"{ms(t[ours])} ({r:.{2 if r < 1 else 1 if r < 10 else 0}f} ×)"
        for t, r in zip(times, ratios, strict=True)
    )
    baseline = f"{peer}: {'; '.join(ms(each[peer]) for each in times)}"
    return Row(what, usual, harder, memory, baseline, "≥ 2 ×", min(ratios) >= 2)


def p95(milliseconds: list[float]) -> float:
    """In seconds."""
    return quantiles(milliseconds, n=20, method="inclusive")[-1] / 1000


def ms(seconds: float) -> str:
    if seconds >= 2:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:,.{0 if seconds >= 0.02 else 1 if seconds >= 0.002 else 2}f} ms"

"""A line of the table, a fair way to time rivals, and text to time them on."""

from collections.abc import Callable, Mapping
from statistics import median
from time import perf_counter
from typing import NamedTuple

from luckywords.lab import human
from luckywords.tokenizer import gpt2


class Row(NamedTuple):
    what: str
    ours: str
    baseline: str = ""
    target: str = ""
    met: bool = True


def race(rivals: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Median seconds for each. They take turns, so that a slow spell hits them all."""
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, work in rivals.items():
            start = perf_counter()
            work()
            times[name].append(perf_counter() - start)
    return {name: median(seconds) for name, seconds in times.items()}


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{0 if seconds >= 0.02 else 1 if seconds >= 0.002 else 2}f} ms"


def prose(tokens: int, part: int = 0) -> str:
    """Human text. Each `part` starts 100,000 tokens further on."""
    ids = [token for address in human.addresses() for token in address]
    return gpt2().decode(ids[part * 100_000 :][:tokens])

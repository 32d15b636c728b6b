"""Charts as data. `site/src/kit/Chart.tsx` draws them."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from .declare import Frame, Tone

PERCENT = [(n / 4, f"{n / 4:.0%}") for n in range(5)]


def axis(
    low: float,
    high: float,
    ticks: Iterable[tuple[float, str]],
    title: str = "",
    scale: Literal["linear", "sqrt", "log"] = "linear",
) -> Frame:
    shown = [tick for tick in ticks if low <= tick[0] <= high]
    return {"domain": [low, high], "ticks": shown, "title": title, "scale": scale}


def round_ticks(high: float, most: int = 5) -> list[tuple[float, str]]:
    """From 0, in steps of 1, 2 or 5 times a power of ten."""
    steps = (unit * 10**power for power in range(12) for unit in (1, 2, 5))
    step = next(step for step in steps if high // step < most)
    return [(at, f"{at:,}") for at in range(0, int(high) + 1, step)]


def mark(kind: str, tone: Tone, points: Iterable[Sequence[float]], **more: Any) -> Frame:
    """A line, dots and specks take (x, y); a band (x, low, high); bars (left, height, right)."""
    rounded = [[round(number, 4) for number in point] for point in points]
    return {"kind": kind, "tone": tone, "points": rounded, **more}


def label(text: str, tone: Tone, x: float, y: float, place: str) -> Frame:
    """`place` is the compass direction in which the text extends from its point, such as "nw"."""
    return mark("label", tone, [(x, y)], text=text, place=place)


def chart(x: Frame, y: Frame, marks: Iterable[Frame], description: str) -> Frame:
    """`description` is the text alternative, and carries the result."""
    return {"kind": "chart", "x": x, "y": y, "marks": list(marks), "description": description}

"""Evidence as a walk: the running total of each score less chance's mean.

Chance wanders about 0, and a marked text climbs. Only the end decides, so the gate stands there.
`site/src/vocabulary/Walk.tsx` draws it.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, compress
from math import ceil, exp, floor, fsum, inf, log10, sqrt
from typing import Literal, NamedTuple, NotRequired, Protocol, TypedDict

from ...detection import wording
from ...tails import BinomialNull, Null
from .chart import round_ticks
from .declare import Control

MOST_POINTS, MOST_GREY_POINTS = 120, 40
GATES = 0.2, 0.1, 0.05, 0.01, 0.001, 0.0001
PILE_FROM = 50  # wrong keys enough for their ends to show chance's curve
COUNTED = "Extra full coins, added up"
SCORED = "Extra luck, added up: a very full coin is a big step"


class Scored(Protocol):
    """A text under one key, as `Evidence` has it."""

    @property
    def scores(self) -> Sequence[float]: ...
    @property
    def counted(self) -> Sequence[bool]: ...


class Scores(NamedTuple):
    scores: Sequence[float]
    counted: Sequence[bool]


class Trail(TypedDict):
    """The height after each of `places` tokens."""

    places: list[int]
    heights: list[float]
    label: str


class Gate(TypedDict):
    """A walk that ends at `height` or above is flagged, as `passed` of the wrong keys' are."""

    alpha: float
    height: float
    label: str
    passed: int


class Bin(TypedDict):
    """How many wrong keys end near a `height`, and how many chance predicts."""

    height: float
    count: int
    expected: float


class WalkPanel(TypedDict):
    """`beside` is a dotted walk to compare with. Chance mostly stays within `spread` of 0.

    With many wrong keys, their ends make a `pile`, and there are other `gates` to drag to.
    """

    kind: Literal["walk"]
    tokens: int
    width: int
    low: float
    high: float
    ticks: list[tuple[float, str]]
    own: Trail | None
    beside: Trail | None
    grey_places: list[int]
    wrong: list[list[float]]
    spread: list[float]
    pile: list[Bin]
    gate: Gate
    gates: list[Gate]
    spans: list[tuple[int, int]]
    title: str
    length: str
    greys: str
    description: str
    scrubs: NotRequired[str]  # the control, counted in tokens, that a drag along the walk sets
    truth: NotRequired[tuple[int, int]]  # where a marked part really lies


def walk(
    null: Null,
    text: Scored,
    alpha: float,
    description: str,
    *,
    label: str | None = "",
    wrong: Sequence[Scored] = (),
    beside: Trail | None = None,
    width: int = 0,
    top: float = 0,
) -> WalkPanel:
    """The walk of `text`, over those of `wrong` keys. A `label` of None hides its own.

    The axes reach at least `width` tokens and the height `top`, so that they can hold still.
    """
    tokens, scored = len(text.scores), sum(text.counted)
    own = None if label is None else trail(null, text, label)
    places = _places(tokens, MOST_GREY_POINTS)
    greys = [_heights(null, each, places) for each in wrong]
    counts = list(accumulate(text.counted, initial=0))
    ends = [fsum(compress(each.scores, each.counted)) - scored * null.mean for each in wrong]
    the_gate = gate(null, scored, alpha, ends)

    width = max(width, tokens)
    drawn = [*greys, *(each["heights"] for each in (own, beside) if each)]
    deviation = sqrt(width * null.variance)
    low = min([-2.4 * deviation, *map(min, drawn)])
    high = max([top, 4 * deviation, 1.3 * the_gate["height"], *(1.05 * max(h) for h in drawn)])
    return WalkPanel(
        kind="walk",
        tokens=tokens,
        width=width,
        low=round(low, 1),
        high=round(high, 1),
        ticks=[(at, f"+{name}" if at else name) for at, name in round_ticks(high, 3)],
        own=own,
        beside=beside,
        grey_places=places,
        wrong=greys,
        spread=[round(2 * sqrt(counts[at] * null.variance), 1) for at in places],
        pile=_pile(null, scored, ends) if len(wrong) >= PILE_FROM else [],
        gate=the_gate,
        gates=[gate(null, scored, a, ends) for a in GATES] if len(wrong) >= PILE_FROM else [],
        spans=[],
        title=COUNTED if isinstance(null, BinomialNull) else SCORED,
        length=("ends at " if tokens < 0.9 * width else "") + wording.count(tokens, "token"),
        greys=f"{len(wrong)} wrong keys" if wrong else "chance",
        description=description,
    )


def trail(null: Null, text: Scored, label: str = "") -> Trail:
    places = _places(len(text.scores), MOST_POINTS)
    return Trail(places=places, heights=_heights(null, text, places), label=label)


def gate(null: Null, scored: int, alpha: float, ends: Sequence[float]) -> Gate:
    height = threshold(null, scored, alpha) - scored * null.mean
    passed = sum(end >= height for end in ends)
    return Gate(alpha=alpha, height=round(height, 1), label=_odds(alpha), passed=passed)


def gate_control() -> Control:
    """Its value numbers a walk's `gates`, which are drawn already."""
    stops = tuple(enumerate(map(_odds, GATES)))
    return Control("gate", "slider", "Gate: chance passes", GATES.index(0.01), stops, local=True)


def _odds(alpha: float) -> str:
    return f"1 in {wording.one_in(log10(alpha))}"


def threshold(null: Null, scored: int, alpha: float) -> float:
    """The total that chance reaches with probability `alpha` at most, found by bisection."""
    low = scored * null.mean
    high = low + 10 * sqrt(scored * null.variance) + 30
    for _ in range(20):
        middle = (low + high) / 2
        if _tail(null, scored, middle) > alpha:
            low = middle
        else:
            high = middle
    return high


def _tail(null: Null, scored: int, total: float) -> float:
    most = scored * null.trials if isinstance(null, BinomialNull) else inf
    return 0.0 if round(total) > most else exp(null.log_tail(scored, total))


def _places(tokens: int, most: int) -> list[int]:
    return [*range(0, tokens, ceil(tokens / most) or 1), tokens]


def running_luck(null: Null, text: Scored) -> list[float]:
    """Luck above chance: 0, and then the total after each token."""
    mean = null.mean
    pairs = zip(text.scores, text.counted, strict=True)
    return [0.0, *accumulate([score - mean if counted else 0 for score, counted in pairs])]


def _heights(null: Null, text: Scored, places: Sequence[int]) -> list[float]:
    totals = running_luck(null, text)
    return [round(10 * totals[at]) / 10 for at in places]  # far quicker than round(x, 1)


def _pile(null: Null, scored: int, ends: Sequence[float]) -> list[Bin]:
    """The ends in bins. These are whole numbers wide, since some schemes' totals are counts."""
    mean, deviation = scored * null.mean, sqrt(scored * null.variance)
    size = max(1, round(deviation / 2.5))
    counts = Counter(round(mean + end) // size for end in ends)
    first, last = (floor((mean + z * deviation) / size) for z in (-2.4, 3.5))
    pile = []
    for at in sorted({*range(first, last + 1), *counts}):
        start, end = at * size - 0.499, (at + 1) * size - 0.499
        chance = _tail(null, scored, start) - _tail(null, scored, end)
        height = round((start + end) / 2 - mean, 1)
        pile.append(Bin(height=height, count=counts[at], expected=round(chance * len(ends), 2)))
    return pile

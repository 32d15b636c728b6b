"""Find the marked parts of a longer text.

Windows of 16, 32, 64... tokens are tested at half strides, each with its p-value multiplied by
the number of windows tried (Bonferroni). Likelihood ratios then move the edges of those that
pass.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from math import log10, sqrt
from operator import attrgetter
from typing import NamedTuple

from .evidence import Evidence

SHORTEST = 16
GAP_NATS = 12.0  # the evidence against a mark that it takes to cut a span in two
LONG_REPEAT = 16  # so many repeats in a row are taken for unmarked text when edges are moved


class Span(NamedTuple):
    """From `start` up to `end`. `log10_p` is its window's, corrected for all the windows tried."""

    start: int
    end: int
    log10_p: float


def windows(tokens: int) -> Iterator[tuple[int, int]]:
    length = SHORTEST
    while length <= tokens:
        for start in range(0, tokens - length, length // 2):
            yield start, start + length
        yield tokens - length, tokens
        length *= 2


def locate(evidence: Evidence, alpha: float) -> list[Span]:
    """The marked spans, in tokens. Unmarked text gets any with a chance of `alpha` at most."""
    text = _Stretches(evidence)
    passed = _Passed(_scan(text, alpha))
    found: list[Span] = []  # in order, and never overlapping
    for best in passed.best_first:
        if _overlapping(found, best.start, best.end):
            continue
        at = bisect_left(found, best)
        low = found[at - 1].end if at else 0
        high = found[at].start if at < len(found) else text.length
        spans = _refined(text, best, low, high)
        if len(spans) > 1:
            near = passed.overlapping(spans[0].start, spans[-1].end)
            spans = _standing_alone(spans, (w for w in near if low <= w.start and w.end <= high))
        for span in spans:
            insort(found, span)
    return _join_neighbours(found)


class _Passed:
    """The windows that passed the test."""

    def __init__(self, passed: Iterable[Span]) -> None:
        in_order = list(passed)  # by length, and then by start
        self.best_first = sorted(in_order, key=attrgetter("log10_p"))
        self._by_length = [list(same) for _, same in groupby(in_order, lambda w: w.end - w.start)]

    def overlapping(self, start: int, end: int) -> Iterator[Span]:
        for same in self._by_length:
            yield from (same[at] for at in _overlapping(same, start, end))


class _Stretches:
    """Sums over any stretch, de-duplicated within it: words met earlier must not mask a span."""

    def __init__(self, evidence: Evidence) -> None:
        self.null, self.scores = evidence.scheme.null, evidence.scores
        self.length, self._unscored = len(self.scores), evidence.scheme.unscored
        self._totals = list(accumulate(self.scores, initial=0.0))
        self._previous = [-1] * self.length  # the nearest earlier position with the same context
        latest: dict[int, int] = {}
        self._repeats = [at for at, first in enumerate(evidence.first) if first != at]
        for at in self._repeats:
            first = evidence.first[at]
            self._previous[at], latest[first] = latest.get(first, first), at

    def sum(self, start: int, end: int) -> tuple[int, float]:
        """How many tokens count, and their total."""
        start = min(max(start, self._unscored), end)
        repeats = self._repeats[bisect_left(self._repeats, start) : bisect_left(self._repeats, end)]
        again = [self.scores[at] for at in repeats if self._previous[at] >= start]
        return end - start - len(again), self._totals[end] - self._totals[start] - sum(again)

    def log_ratios(self, low: int, high: int, parts: Sequence[tuple[int, int]]) -> list[float]:
        """Each token's evidence, from `low` to `high`, of being as strongly marked as `parts`."""
        counts, totals = zip(*(self.sum(*part) for part in parts), strict=True)
        slope, cost = self.null.log_ratio(max(sum(totals) / sum(counts), self.null.mean * 1.001))
        start = parts[0][0]
        counted = [
            at >= self._unscored and self._previous[at] < (start if at >= start else low)
            for at in range(low, high)
        ]
        # A repeat is no evidence either way. But if a long run of them cost nothing, one lucky
        # token beyond it would draw the whole run into a span.
        unmarked = slope * self.null.mean - cost
        ratios: list[float] = []
        for is_counted, run in groupby(counted):
            at, length = low + len(ratios), len(list(run))
            if is_counted:
                ratios += [slope * score - cost for score in self.scores[at : at + length]]
            else:
                ratios += [unmarked if length >= LONG_REPEAT else 0.0] * length
        return ratios


def _scan(text: _Stretches, alpha: float) -> Iterator[Span]:
    null, tried = text.null, list(windows(text.length))
    too_low: dict[int, float] = {}  # for n scores, the highest total that is known to fail
    for start, end in tried:
        n, total = text.sum(start, end)
        if n not in too_low:
            too_low[n] = n * null.mean + sqrt(n * null.variance)
        if total > too_low[n]:  # so most windows need no exact tail
            corrected = null.log10_p(n, total) + log10(len(tried))
            if corrected <= log10(alpha):
                yield Span(start, end, corrected)
            else:
                too_low[n] = total


def _refined(text: _Stretches, best: Span, low: int, high: int) -> list[Span]:
    """Move a window's edges, between `low` and `high`. It may turn out to hold several spans."""
    reach = best.end - best.start
    low, high = max(low, best.start - reach), min(high, best.end + reach)
    parts = [(best.start, best.end)]
    for _ in range(3):  # better edges give a better idea of the mark's strength, and so on
        ratios = text.log_ratios(low, high, parts)
        refined = [(low + a, low + b) for a, b in _marked_runs(ratios)]
        parts = [(a, b) for a, b in refined if a < best.end and best.start < b] or parts
    return [Span(start, end, best.log10_p) for start, end in parts]


def _standing_alone(spans: Sequence[Span], passed: Iterable[Span]) -> list[Span]:
    """Those `spans` that have a window to themselves. If none has, they only count together."""
    own: dict[int, float] = {}
    for window in passed:
        touched = _overlapping(spans, window.start, window.end)
        if len(touched) == 1:
            own[touched[0]] = min(own.get(touched[0], 0.0), window.log10_p)
    alone = [spans[at]._replace(log10_p=log10_p) for at, log10_p in own.items()]
    return alone or [spans[0]._replace(end=spans[-1].end)]


def _marked_runs(ratios: Sequence[float]) -> list[tuple[int, int]]:
    """The runs with the greatest total, when each run after the first costs GAP_NATS."""
    runs: list[tuple[int, int]] = []
    level = bottom = top = 0.0
    start = end = 0
    for at, ratio in enumerate(ratios, 1):
        level += ratio
        strong = top - bottom >= GAP_NATS
        if level > top:
            top, end = level, at
        elif level <= (top - GAP_NATS if strong else bottom):
            if strong:
                runs.append((start, end))
            bottom = top = level
            start = end = at
    if top - bottom >= GAP_NATS:
        runs.append((start, end))
    return runs or [_best_run(ratios)]


def _best_run(ratios: Sequence[float]) -> tuple[int, int]:
    levels = list(accumulate(ratios, initial=0.0))
    rises = [level - low for level, low in zip(levels, accumulate(levels, min), strict=True)]
    end = rises.index(max(rises))
    return min(range(end, -1, -1), key=levels.__getitem__), end


def _overlapping(spans: Sequence[Span], start: int, end: int) -> range:
    """The indices of those `spans`, whose starts and ends are in order, that meet a stretch."""
    first = bisect_right(spans, start, key=attrgetter("end"))
    return range(first, bisect_left(spans, end, key=attrgetter("start")))


def _join_neighbours(spans: Sequence[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        if joined and span.start - joined[-1].end < SHORTEST // 2:
            last = joined.pop()
            span = Span(last.start, span.end, min(last.log10_p, span.log10_p))
        joined.append(span)
    return joined

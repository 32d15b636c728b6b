"""The log likelihood ratio as a walk: marked text climbs by the information in each token."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile
from math import inf, log, sqrt
from random import Random
from statistics import fmean, stdev

from ...fixtures.files import Fixtures
from ..kit import panels
from ..kit.chart import axis, chart, label, mark, round_ticks
from ..kit.declare import Control, Figure, Values, choice
from . import _trials as trials

MARKED, TWINS, TOKENS, ALPHA = 10, 20, 24, 0.1  # each marked text has so many unmarked twins
GATE = log(1 / ALPHA)


def controls(data: Fixtures) -> list[Control]:
    scheme = choice("scheme", "Scheme", {"textgrain": "textGrain"} | trials.ONE_LAYER, "key")
    return [scheme, trials.favourite_slider(0.3), trials.seed_button()]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    scheme = trials.keyed(values["scheme"], values["seed"], one_layer=True)
    p, dice = trials.chances(values["favourite"]), Random(values["seed"])
    marked, plain = [], []
    for _ in range(MARKED):
        steps = trials.run(scheme, p, TOKENS, dice)
        marked.append(_walk(steps, p, [step.token for step in steps]))
        plain += [_walk(steps, p, dice.choices(trials.IDS, p, k=TOKENS)) for _ in range(TWINS)]

    nats, slopes = trials.information(scheme, p), [walk[-1] / TOKENS for walk in marked]
    gains = [after - before for walk in marked for before, after in pairwise(walk)]
    crossed = fmean(max(walk) >= GATE for walk in plain)
    result = (
        f"Marked texts gain {fmean(slopes):.2f} nats a token (standard error"
        f" {stdev(gains) / sqrt(len(gains)):.2f}). The formula gives"
        f" {'at most ' if scheme.name == 'textgrain' else ''}{nats:.2f}. Of {len(plain)} unmarked"
        f" texts, {crossed:.1%} ever touched the gate. The theorem allows {ALPHA:.0%} on average."
    )
    top = max(1.6 * nats * TOKENS, 2.5 * GATE, *map(max, marked))
    low = -top / 2
    marks = [
        *(mark("line", "plain", _down_to(low, walk), faint=True) for walk in plain[::TWINS]),
        *(mark("line", "evidence", _down_to(low, walk), faint=True) for walk in marked),
        mark("line", "plain", [(0, GATE), (TOKENS, GATE)], dashed=True),
        mark("line", "plain", [(0, 0), (TOKENS, nats * TOKENS)]),
        mark("dots", "evidence", [(TOKENS, fmean(slopes) * TOKENS)]),
        label("● mean of the marked texts", "evidence", 0, top, "se"),
        label("━ formula", "plain", 0, top - (top - low) / 8, "se"),
        label(f"gate: 1 in {1 / ALPHA:.0f}", "plain", TOKENS, GATE, "sw"),
        label("unmarked", "plain", TOKENS, low, "nw"),
    ]
    return panels.standard(
        result,
        chart(
            axis(0, TOKENS, round_ticks(TOKENS), "tokens"),
            axis(low, top, round_ticks(top, 4), "Log likelihood ratio, in nats"),
            marks,
            result,
        ),
    )


def _walk(steps: Sequence[trials.Trial], p: Sequence[float], tokens: Sequence[int]) -> list[float]:
    ratios = [step.q[token] / p[token] for step, token in zip(steps, tokens, strict=True)]
    return list(accumulate((log(ratio) if ratio else -inf for ratio in ratios), initial=0.0))


def _down_to(low: float, walk: Sequence[float]) -> list[tuple[int, float]]:
    """A walk's points, until it leaves the bottom of the chart."""
    points = list(enumerate(takewhile(lambda height: height > low, walk)))
    return points if len(points) == len(walk) else [*points, (len(points), low)]


FIGURE = Figure("A checker who has the model", trials.SOURCE, (), controls, frame)

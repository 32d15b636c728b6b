"""The share of marked texts that are detected, by length, against the normal approximation."""

from math import fsum, sqrt
from random import Random

from ...fixtures.files import Fixtures
from ...simulate.trials import flagged
from ..kit import panels
from ..kit.chart import PERCENT, axis, chart, label, mark, round_ticks
from ..kit.declare import Control, Figure, Values, choice
from ..kit.walk import threshold
from . import _trials as trials
from ._formulas import Moments, length_needed, most_power, normal_power

TEXTS, LONGEST, ALPHA, POWER = 100, 32, 0.01, 0.95
LENGTHS = range(4, LONGEST + 1)  # below 4, the green list cannot pass the gate at all


def controls(data: Fixtures) -> list[Control]:
    scheme = choice("scheme", "Scheme", trials.ONE_LAYER, "key")
    return [scheme, trials.favourite_slider(0.5), trials.seed_button()]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    scheme = trials.keyed(values["scheme"], values["seed"], one_layer=True)
    p, dice, null = trials.chances(values["favourite"]), Random(values["seed"]), scheme.null
    scores = trials.scores(scheme, trials.run(scheme, p, TEXTS * LONGEST, dice))
    texts = [scores[at : at + LONGEST] for at in range(0, len(scores), LONGEST)]
    found = [
        (n, flagged((null.log10_p(n, fsum(text[:n])) for text in texts), ALPHA) / TEXTS)
        for n in LENGTHS[::4]
    ]
    marked, nats = trials.moments(scheme, p), trials.information(scheme, p)
    formula = [(n, normal_power(marked, n, threshold(null, n, ALPHA))) for n in LENGTHS]
    needed = length_needed(Moments(null.mean, null.variance), marked, ALPHA, POWER)
    half = LONGEST // 2
    result = (
        f"At {half} tokens the formula detects {dict(formula)[half]:.0%}, and the simulation"
        f" {dict(found)[half]:.0%} of {TEXTS} texts. For {POWER:.0%}, the rough normal"
        f" rule asks for about {needed:,} tokens."
    )
    errors = [(n, y, 2 * sqrt(y * (1 - y) / TEXTS)) for n, y in formula]
    marks = [
        mark("band", "plain", [(n, y - error, y + error) for n, y, error in errors]),
        mark("line", "plain", formula),
        mark("line", "model", [(n, most_power(n * nats, ALPHA)) for n in LENGTHS], dashed=True),
        mark("dots", "evidence", found),
        label("● simulation", "evidence", 0, 1.2, "se"),
        label("━ formula", "plain", 0.45 * LONGEST, 1.2, "s"),
        label("╌ any test’s best", "model", LONGEST, 1.2, "sw"),
    ]
    return panels.standard(
        result,
        chart(
            axis(0, LONGEST, round_ticks(LONGEST), "tokens scored, n"),
            axis(0, 1.2, PERCENT, f"Marked texts detected, at α = {ALPHA:.0%}"),
            marks,
            result,
        ),
    )


FIGURE = Figure("How long a text must be", trials.SOURCE, (), controls, frame)

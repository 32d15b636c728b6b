"""Q averaged over many windows, against the average that the theorems give."""

from math import sqrt
from random import Random
from statistics import fmean

from ...fixtures.files import Fixtures
from ...progress import Work
from ..kit import panels
from ..kit.declare import Control, Figure, Values, slider
from ..kit.vocabulary import flow
from . import _trials as trials
from ._formulas import mean_q

BATCH = 100  # steps between two reports of progress


def controls(data: Fixtures) -> list[Control]:
    return [
        trials.scheme_control(),
        trials.favourite_slider(0.8),
        slider("steps", "Steps simulated", 500, [20, 100, 500, 2000], "key", "{:,}"),
        trials.seed_button(),
    ]


def frame(values: Values, data: Fixtures) -> Work[panels.StandardFrame]:
    p, steps = trials.chances(values["favourite"]), values["steps"]
    scheme = trials.keyed(values["scheme"], values["seed"])
    dice, qs = Random(values["seed"]), []
    for done in range(0, steps, BATCH):
        yield done / steps
        qs += [trial.q for trial in trials.run(scheme, p, min(BATCH, steps - done), dice)]
    found = [fmean(column) for column in zip(*qs, strict=True)]
    formula = mean_q(trials.outcomes(scheme, p)) if scheme.name == "greenlist" else p
    error = sqrt(fmean((q[0] - formula[0]) ** 2 for q in qs) / steps)
    strips = [("the formula’s average", formula), (f"the average of {steps:,} steps", found)]
    rows = zip(trials.WORDS, p, formula, found, strict=True)
    return panels.standard(
        f"The model gives “{trials.WORDS[0]}” {p[0]:.1%}. The formula’s average is"
        f" {formula[0]:.1%}. The simulation gives {found[0]:.1%}, with a standard error of"
        f" {100 * error:.1f} points. Noise alone can miss by two of those.",
        flow("", trials.WORDS, p, strips),
        numbers=panels.table(
            ["Word", "Model", "Formula", "Simulation"],
            ([word, *(f"{x:.1%}" for x in shares)] for word, *shares in rows),
        ),
    )


FIGURE = Figure("Does it average back to the model?", trials.SOURCE, (), controls, frame)

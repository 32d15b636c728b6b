"""Over many keys, the race's winners match the model's probabilities."""

from functools import cache

from ...detection import wording
from ...fixtures.files import Fixtures
from ...schemes import make_scheme
from ..kit import panels
from ..kit.declare import Control, Figure, Values, slider
from ..kit.vocabulary import flow
from ..pictures import steps
from ..pictures.race import race

COUNTS = [1, 2, 3, 5, 10, 15, 20, 30, 50, 100, 150, 200, 300, 500, 700, 1000]


def controls(data: Fixtures) -> list[Control]:
    return [slider("keys", "Keys tried", 5, COUNTS, "key", "{:,}")._replace(pace=500)]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    step, keys = steps.step(data, 0), values["keys"]
    shares, races = step.shares(_winners(data)[:keys]), wording.count(keys, "race")
    u = step.under(make_scheme("gumbel", keys)).trace["u"]
    result = (
        f"After {races}, each under its own key, every word’s share of the wins is within"
        f" {steps.moved(step.p, shares):.1f} points of its chance."
    )
    if keys == 1:
        winner = step.words[shares.index(1)]
        result = f"Under one key, “{winner}” wins. Other keys may choose other words."
    return panels.standard(
        result,
        race(keys, step.words, step.p, u),
        flow("", step.words, step.p, [(f"the winners of {races}", shares)]),
        numbers=step.against("Races won", shares, "model"),
    )


@cache
def _winners(data: Fixtures) -> list[int]:
    step = steps.step(data, 0)
    return [
        step.under(make_scheme("gumbel", key)).trace["winner"] for key in range(1, COUNTS[-1] + 1)
    ]


FIGURE = Figure("Who wins, over many keys", steps.SOURCE, steps.FILES, controls, frame)

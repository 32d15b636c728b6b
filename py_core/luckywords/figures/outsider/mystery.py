"""Two models are asked the same questions. The marked one has favourites after each filler."""

import random
from functools import lru_cache

from ...detection import wording
from ...fixtures.files import Fixtures
from ...schemes import SCHEMES, make_scheme
from ...simulate import probing
from ..kit import panels
from ..kit.declare import Control, Figure, Values, button, choice, slider, switch
from ..pictures.outside import AnswerGrid, StripesPanel


def controls(data: Fixtures) -> list[Control]:
    schemes = choice("scheme", "The mark", {n: s.title for n, s in SCHEMES.items()}, "key")
    return [
        slider("times", "Times each row is asked", 40, probing.ASKED, "model")._replace(pace=450),
        switch("test", "Test both models", "evidence"),
        schemes._replace(default="synthid"),
        button("pair", "Another pair"),
    ]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    pair, times = values["pair"], values["times"]
    marked = random.Random(pair).choice("AB")
    grids, findings = [], []
    for side, name in enumerate("AB"):
        chances = _chances(data, values["scheme"] if name == marked else None, key=pair + 1)
        counts = probing.ask(chances, times, seed=2 * pair + side)
        log10_p = probing.log10_p_alike(counts)
        flagged = values["test"] and log10_p <= -2
        verdict = "Rows differ: marked" if flagged else "No sign of a mark"
        shown = verdict if values["test"] else ""
        grids.append(
            AnswerGrid(name=f"Model {name}", counts=counts, verdict=shown, flagged=flagged)
        )
        findings.append(f"Rows as unlike as {name}’s come by chance {_how_often(log10_p)}.")
    question = (
        f"Each model has answered {times * len(probing.FILLERS)} questions. The number inside the"
        " question should not change the answer."
    )
    answer = f"The mark was in model {marked}. {' '.join(findings)}"
    stripes = StripesPanel(
        kind="stripes",
        question=probing.QUESTION.strip(),
        fillers=[str(filler) for filler in probing.FILLERS],
        answers=list(probing.ANSWERS),
        times=times,
        heading=f"Next words in {times} tries. The mark: {SCHEMES[values['scheme']].title}",
        grids=grids,
    )
    return panels.standard(answer if values["test"] else question, stripes)


def _how_often(log10_p: float) -> str:
    """The χ² tail is an approximation, so very long odds are not quoted."""
    if log10_p < -4:
        return "almost never"
    return "most of the time" if 10**log10_p > 0.5 else f"1 time in {wording.one_in(log10_p)}"


@lru_cache(maxsize=16)
def _chances(data: Fixtures, scheme: str | None, key: int) -> list[list[float]]:
    return probing.chances(make_scheme(scheme, key) if scheme else None, data.tokenizer)


FIGURE = Figure(
    "Which model is marked?",
    "An example model with four answers, marked live.",
    ("passages.json",),
    controls,
    frame,
)

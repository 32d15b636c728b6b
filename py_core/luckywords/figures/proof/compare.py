"""The four schemes side by side, one measure at a time."""

from ...detection.wording import percent
from ...fixtures.files import Fixtures
from ..kit import panels
from ..kit.declare import Control, Figure, Values, choice
from ..pictures.tallies import Hundred, HundredsPanel

MEASURES = {
    "detection": "Detection",
    "robustness": "Robustness",
    "variety": "Variety",
    "bias": "Bias",
}
NOISE = 0.01  # a bias below this comes from averaging over a finite number of keys


def controls(data: Fixtures) -> list[Control]:
    return [choice("measure", "Explain", MEASURES)]


def measured(data: Fixtures, method: str) -> dict[str, float]:
    """Both rates are at the detector's own gate, as in the notebooks on power and on edits."""
    price, power, edits = data["price.json"], data["power.json"], data["edits.json"]
    rates = power["methods"][method]["rates"]
    swapped = edits["methods"][method]["half"]["substitute"]
    return {
        "detection": rates[power["lengths"].index(price["short_tokens"])][0],
        "robustness": swapped[edits["shares"].index(0.25)][0],
        "variety": 1 - price["methods"][method]["likeness"],
        "bias": price["methods"][method]["bias"],
    }


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    price, half = data["price.json"], data["edits.json"]["tokens"]["half"]
    rows = []
    for method in data["passages.json"]["defaults"].values():
        shares = measured(data, method).values()
        cells = [
            Hundred(
                filled=round(100 * x) if x >= NOISE else 0, text=percent(x) if x < 1 else "100%"
            )
            for x in shares
        ]
        rows.append((price["methods"][method]["title"].replace(" = ", "\u00a0=\u00a0"), cells))
    notes = [f"in {price['short_tokens']} tokens", "¼ swapped", "asked twice", "less is better"]
    drawn = HundredsPanel(
        kind="hundreds",
        measures=list(zip(MEASURES.values(), notes, strict=True)),
        chosen=list(MEASURES).index(values["measure"]),
        rows=rows,
    )
    result = {
        "detection": f"Of 100 marked passages, how many pass the 1 in 100 gate after just"
        f" {price['short_tokens']} tokens?",
        "robustness": f"Of 100 passages of {half} tokens, how many still pass that gate with a"
        " quarter of their tokens swapped?",
        "variety": "Of 100 tokens, how many differ between two answers to one prompt, under one"
        " key?",
        "bias": "In a choice of 90% against 10%, how much chance ends on the wrong word, over"
        f" {price['keys']:,} keys? Under 1% is noise.",
    }[values["measure"]]
    return panels.standard(result, drawn)


FIGURE = Figure(
    "Four schemes compared",
    "Measured on {model}, at each scheme’s default settings.",
    ("price.json", "power.json", "edits.json", "passages.json"),
    controls,
    frame,
)

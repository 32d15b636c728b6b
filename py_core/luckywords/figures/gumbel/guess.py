"""A blind guess: which of two passages is marked?"""

from ...detection import wording
from ...fixtures.files import Fixtures
from ...text.tidy import Tidied
from ..kit import panels
from ..kit.declare import Control, Figure, Values, choice
from ..kit.walk import trail
from ..pictures.results import result_walk, shaded


def controls(data: Fixtures) -> list[Control]:
    return [choice("guess", "Which is marked?", {"": "Not sure yet", "A": "A", "B": "B"}, "key")]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    passage, guess = data.passage("gumbel"), values["guess"]
    # Alphabetical order, which has nothing to do with the mark.
    texts = dict(
        zip("AB", sorted(Tidied(p["text"]).text for p in (passage, passage["plain"])), strict=True)
    )
    results = {name: data.detector("gumbel", data.key).detect(text) for name, text in texts.items()}
    marked = "A" if texts["A"] == Tidied(passage["text"]).text else "B"
    result = f"Both continue “{passage['prompt']}”"
    if guess:
        odds = ", and ".join(
            f"as high as {name} 1 time in {wording.one_in(r.log10_p)}"
            for name, r in results.items()
        )
        result = f"{'Yes' if guess == marked else 'No'}, it was {marked}. Chance scores {odds}."
    shown = [
        panels.text(name, shaded(results[name]) if guess else text, lines=4 if guess else 7)
        for name, text in texts.items()
    ]
    if not guess:
        return panels.standard(result, *shown)
    other = "B" if marked == "A" else "A"
    twin = trail(results[other].evidence.scheme.null, results[other].evidence, other)
    return panels.standard(result, *shown, result_walk(results[marked], label=marked, beside=twin))


FIGURE = Figure(
    "Which one is marked?",
    "Recorded: two passages by {model}, one marked with Gumbel-max.",
    ("passages.json",),
    controls,
    frame,
)

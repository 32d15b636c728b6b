"""A number from 0 to 255, carried by the mark and read back with the key."""

from functools import lru_cache

from ...detection import wording
from ...fixtures.files import Fixtures
from ...keyed import key_number, uniform, words_after
from ...simulate.message import MESSAGES, Carrying, read
from ...simulate.toy import Draft
from ...simulate.trials import flagged
from ...tails import GammaNull
from ..kit import panels, vocabulary
from ..kit.declare import Control, Figure, Values, slider, switch
from ..kit.walk import threshold
from ..pictures.world import MessagesPanel

LENGTHS = [4, 8, 12, 16, 20, 25, 30, 35, 40, 50, 60, 70, 80]
TOP = 120  # luck above chance, at the top of the picture


def controls(data: Fixtures) -> list[Control]:
    return [
        slider("number", "Number to hide", 137, range(MESSAGES), "key"),
        slider("tokens", "Tokens", LENGTHS[-1], LENGTHS, "model")._replace(pace=350),
        switch("stranger", "Read it with the wrong key", "key"),
    ]


@lru_cache(maxsize=8)
def _draft(data: Fixtures, number: int) -> Draft:
    return Draft(data, Carrying(data.key, number), seed=0)


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    draft, tokens = _draft(data, values["number"]), values["tokens"]
    key = str((key_number(data.key) + 1) % 100) if values["stranger"] else data.key
    reading = read(key, draft.ids(tokens))
    found = reading.best if flagged([reading.log10_p]) else None
    gate = threshold(GammaNull(), reading.scored, 0.01 / MESSAGES)

    def height(total: float) -> float:
        return round(min((total - reading.scored) / TOP, 1), 3)

    bars = MessagesPanel(
        kind="messages",
        heading="Extra luck, under each number",
        key=vocabulary.key(key),
        heights=[height(total) for total in reading.totals],
        gate=height(gate),
        found=found,
        grip=vocabulary.Grip(
            control="number", places=[round((n + 0.5) / MESSAGES, 4) for n in range(MESSAGES)]
        ),
    )
    said = (
        "No bar passes the gate, so the checker reads no number."
        if found is None
        else f"The checker reads {found}. {wording.chance(reading.log10_p)}"
    )
    written = panels.text("What the writer wrote", draft.text(tokens), lines=2)
    return panels.standard(said, written, _borrowing(draft, tokens, values["number"]), bars)


def _borrowing(draft: Draft, tokens: int, number: int) -> panels.TablePanel:
    """The last word's coin under three numbers. It was chosen with the writer's."""
    step = draft.steps[tokens - 1]
    tried = sorted({(number + apart) % MESSAGES for apart in (-1, 0, 1)})
    assert draft.scheme
    draws = words_after(draft.scheme.number, step.context, [step.token + n for n in tried])
    rows = [
        [f"{n}, the writer’s" if n == number else str(n), panels.bar(u, "evidence", f"{u:.2f}")]
        for n, u in zip(tried, map(uniform, draws), strict=True)
    ]
    word = draft.tokenizer.decode([step.token]).strip()
    heads = ["Number", f"Luck of “{word}”, writer’s key"]
    return panels.table(heads, rows, [tried.index(number)])


FIGURE = Figure(
    "A number hidden in the words",
    "A toy: the pocket model, which learnt from {model}’s output. Written and read live.",
    ("pocket.json", "passages.json"),
    controls,
    frame,
)

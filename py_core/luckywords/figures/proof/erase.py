"""Erase the mark: swap a word, type, or click for light edits, and escape in as few as you can."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypedDict

from ...detection import wording
from ...detection.result import Result
from ...distance import align
from ...edits import Editor, Kind, substitutes
from ...fixtures.files import Fixtures
from ...text.tidy import Tidied
from ..kit.chart import PERCENT, ChartPanel, axis, chart, label, mark
from ..kit.declare import Control, Figure, Values
from ..kit.panels import Piece
from ..kit.walk import WalkPanel
from ..pictures.damage import DamagePanel, damage, first_change, redealt
from ..pictures.results import edited_pieces, leftovers, pieces, refuse_long
from ._edited import both_walks

CLICKS: dict[Kind, str] = {
    "substitute": "Swap words",
    "insert": "Add words",
    "delete": "Drop words",
}
CLICK = 0.02  # the share of tokens that one click changes
SYNONYMS = 2


class Click(TypedDict):
    """A button, and the text that it leads to."""

    label: str
    text: str


class EraseFrame(TypedDict):
    """The piece numbered `chosen` can give way to any of `swaps`. `clicks` edit at random."""

    result: str
    escaped: int | None
    pieces: list[Piece]
    chosen: int
    swaps: list[Click]
    damage: DamagePanel
    walk: WalkPanel
    chart: ChartPanel
    clicks: list[Click]


def controls(data: Fixtures) -> list[Control]:
    return [
        Control("text", "text", "The passage, which you can edit", _original(data)),
        Control("word", "text", "The word to change, if not -1", -1),
    ]


def frame(values: Values, data: Fixtures) -> EraseFrame:
    text = refuse_long(values["text"])
    old, new = _tested(data, _original(data)), _tested(data, text)
    changes, broken = align(old.ids, new.ids), redealt(old.ids, new)
    done = frozenset(new.offsets(at, at + 1)[1] for kind, _, at in changes if kind != "delete")
    distance, share = len(changes), len(changes) / old.tokens

    words, tokens = zip(*pieces(new, 0, new.tokens), strict=True)
    chosen = min(values["word"], len(words) - 1)
    if chosen < 0:
        at = first_change(old, new) if changes else _worth_swapping(new)
        chosen = next(n for n, held in enumerate(tokens) if at in held)

    coins = wording.count(sum(broken), "coin")
    tally = f"{wording.count(distance, 'edit')} ({share:.0%}) dealt {coins} again."
    if not changes:
        tally = "No edits yet."
    outcome = f"{wording.headline(new)}: 1 in {wording.one_in(new.log10_p)}."
    return EraseFrame(
        result=f"{tally} {outcome} {leftovers(old.ids, new.ids)}".strip(),
        escaped=distance if new.verdict == "not-detected" else None,
        pieces=edited_pieces(new, old.ids, broken),
        chosen=chosen,
        swaps=_swaps(words, chosen),
        damage=damage(old, new, tokens[chosen].start),
        walk=both_walks(old, new),
        chart=_blind_editor(data, share),
        clicks=_clicks(data, text, distance, done),
    )


# These two are kept, since choosing another word leaves the text as it is.
@lru_cache(maxsize=2)
def _tested(data: Fixtures, text: str) -> Result:
    return data.detector("textgrain", data.key).detect(text)


@lru_cache(maxsize=1)
def _clicks(data: Fixtures, text: str, seed: int, done: frozenset[int]) -> list[Click]:
    return [
        Click(label=name, text=Editor(text, seed, kind, done, data.tokenizer).edited(CLICK))
        for kind, name in CLICKS.items()
    ]


def _worth_swapping(result: Result) -> int:
    """Early in the text, the word with a synonym whose edit would redeal the most luck."""
    reach = result.evidence.scheme.window + 1

    def worth(at: int) -> tuple[bool, float]:
        start, end = result.offsets(at, at + 1)
        assert result.source
        word = result.source.tidied.original[start:end].strip()
        return len(word) > 3 and bool(substitutes(word)[1]), sum(result.scores[at : at + reach])

    return max(range(min(result.tokens, 30)), key=worth)


def _swaps(words: Sequence[str], at: int) -> list[Click]:
    before, word, after = "".join(words[:at]), words[at].strip(), "".join(words[at + 1 :])
    space = words[at][: words[at].index(word)]
    others = substitutes(word)[1][:SYNONYMS] or [f"very {word}" if word.isalpha() else "and"]
    swaps = [Click(label=new, text=before + space + new + after) for new in others]
    return [*swaps, Click(label="nothing", text=before + after)] if len(words) > 1 else swaps


def _blind_editor(data: Fixtures, share: float) -> ChartPanel:
    """How many passages survived our editor, which cannot see the coins."""
    edits, method = data["edits.json"], data["passages.json"]["defaults"]["textgrain"]
    shares, measured = edits["shares"], edits["methods"][method]["half"]["substitute"]
    rates, share = [rate for rate, _, _ in measured], min(share, shares[-1])
    band = [(x, low, high) for x, (_, low, high) in zip(shares, measured, strict=True)]
    marks = [
        mark("band", "plain", band),
        mark("line", "plain", zip(shares, rates, strict=True)),
        mark("line", "edit", [(share, 0), (share, 1)], dashed=True),
        label(" you ", "edit", share, 0.5, "e" if share < shares[-1] / 2 else "w"),
    ]
    x = axis(0, shares[-1], [(n / 5, f"{n / 5:.0%}") for n in range(4)], "tokens edited at random")
    y = axis(0, 1, PERCENT[::2], f"Passages of {edits['tokens']['half']} tokens still detected")
    said = f"The measured share detected falls to {rates[-1]:.0%} with {shares[-1]:.0%} edited."
    return chart(x, y, marks, said)


def _original(data: Fixtures) -> str:
    return Tidied(data.passage("textgrain")["text"]).text


FIGURE = Figure(
    "Erase the mark",
    "Recorded: a passage by {model}. What you type stays in your browser.",
    ("passages.json", "edits.json"),
    controls,
    frame,
    view="erase",
)

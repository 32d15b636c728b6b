"""The opening figure: one real passage, in the hands of its writer, an editor and a checker."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, TypedDict

from ...detection import wording
from ...detection.result import Result
from ...distance import align, edit_distance, origins
from ...edits import Editor
from ...fixtures.files import Fixtures
from ...keyed import key_number
from ...simulate.transcript import replay
from ...text.tidy import Tidied
from ..kit import vocabulary
from ..kit.declare import Control, Figure, Values, slider
from ..kit.panels import Piece
from ..kit.walk import WalkPanel, trail
from ..pictures.choice import StepPicture, step_picture
from ..pictures.results import (
    VerdictData,
    edited_pieces,
    explain,
    leftovers,
    pieces,
    refuse_long,
    result_walk,
    verdict,
    wrong_keys,
)

KEYS, WRONG_KEYS = 100, 12


class Readouts(TypedDict):
    beta: str
    edits: str
    key: str


class PassageFrame(TypedDict):
    """`plain` is the verdict as one sentence with no numbers."""

    prompt: str
    pieces: list[Piece]
    walk: WalkPanel
    verdict: VerdictData
    plain: str
    readouts: Readouts


class PassageConstants(TypedDict):
    """`passages` has each β's text, by the slider's stop."""

    ending: str
    passages: list[str]


class Why(TypedDict):
    """Why a word was picked. There is no `step` for one that the model did not write."""

    window: vocabulary.WindowPanel | None
    step: StepPicture | None
    said: str


def _by_beta(data: Fixtures) -> dict[float, Any]:
    shown = data["passages.json"]["passages"].values()
    return {p["settings"]["beta"]: p for p in shown if p["scheme"] == "textgrain"}


def controls(data: Fixtures) -> list[Control]:
    key, keys = data.key, [str(number) for number in range(KEYS)]
    keys[min(key_number(key), KEYS) % KEYS] = key
    return [
        slider("beta", "strength β", 0.2, _by_beta(data), "model", "{:g}"),
        slider("edits", "tokens to change", 0, range(61), "edit", "{}%"),
        slider("key", "key", key, keys, "key")._replace(free=True),
        Control("shade", "switch", "Shade lucky words", True, tone="evidence", local=True),
        Control("text", "text", "The passage, which you can edit", None),
        Control("word", "text", "The word to explain, if not -1", -1, local=True),
    ]


def constants(data: Fixtures) -> PassageConstants:
    tokens = data["passages.json"]["tokens"]
    return PassageConstants(
        ending=f"It stops abruptly because {data.model} was asked for exactly {tokens} tokens.",
        passages=[Tidied(passage["text"]).text for passage in _by_beta(data).values()],
    )


def frame(values: Values, data: Fixtures) -> PassageFrame:
    passage = _by_beta(data)[values["beta"]]
    before, result = data.tokenizer.encode(Tidied(passage["text"]).text), _checked(values, data)
    typed = before if values["text"] is None else data.tokenizer.encode(Tidied(values["text"]).text)
    own = _mostly_new(before, typed)
    right_key = result.evidence.scheme.number == key_number(data.key)

    plain = _own_verdict(result) if own else _verdict(result, right_key, values["beta"])
    spent = f"spent {passage['spent']:.0%} of its randomness" if values["beta"] else "no mark"
    distance = f"edit distance {edit_distance(before, result.ids)} of {len(before)} tokens"
    return PassageFrame(
        prompt=passage["prompt"],
        pieces=edited_pieces(result, before),
        walk=result_walk(result, wrong=wrong_keys(result, WRONG_KEYS), top=_highest(data)),
        verdict=verdict(result),
        plain=leftovers(before, typed) or plain,
        readouts=Readouts(
            beta="" if own else spent,
            edits="mostly your own text" if own else distance,
            key="the writer’s key" if right_key else "a wrong key",
        ),
    )


def why(values: Values, data: Fixtures) -> Iterator[Why]:
    """The step that wrote the piece numbered `word`."""
    passage, result = _by_beta(data)[values["beta"]], _checked(values, data)
    cut = [tokens for _, tokens in pieces(result, 0, result.tokens)]
    at = cut[min(values["word"], len(cut) - 1)].start
    step = origins(passage["ids"], result.ids)[at]
    if (
        data.tokenizer.decode([passage["ids"][step]]).strip()
        != data.tokenizer.decode([result.ids[at]]).strip()
    ):
        yield Why(window=None, step=None, said=f"{data.model} did not write this. An edit did.")
    elif "choices" not in passage:
        yield Why(window=None, step=None, said=explain(result, at))
    else:
        transcript = replay(data, passage, step + 1, skip=step)
        context = [*transcript.prompt, *transcript.ids[:step]][-transcript.scheme.window :]
        window = vocabulary.window((data.tokenizer.decode([token]) for token in context), data.key)
        picture = step_picture(transcript, step)
        yield Why(window=window, step=picture, said=picture["said"])


def _checked(values: Values, data: Fixtures) -> Result:
    """The passage, or the reader's typing, as the editor leaves it and the checker scores it."""
    passage = _by_beta(data)[values["beta"]]
    text = Tidied(passage["text"]).text if values["text"] is None else refuse_long(values["text"])
    if values["edits"]:
        text = _editor(data, text).edited(values["edits"] / 100)
    return data.detector("textgrain", values["key"], **passage["settings"]).detect(text)


@lru_cache(maxsize=8)
def _editor(data: Fixtures, text: str) -> Editor:
    return Editor(text, tokenizer=data.tokenizer)


@cache
def _highest(data: Fixtures) -> float:
    """Room for the strongest passage's walk, so that the axis holds still."""
    untouched = {"text": None, "edits": 0, "key": data.key}
    results = (_checked(untouched | {"beta": beta}, data) for beta in _by_beta(data))
    return 1.1 * max(max(trail(r.evidence.scheme.null, r.evidence)["heights"]) for r in results)


def _mostly_new(before: list[int], after: list[int]) -> bool:
    return sum(edit.kind != "delete" for edit in align(before, after)) > len(after) / 2


def _own_verdict(result: Result) -> str:
    """For text that is mostly the reader's, of whose writer we know nothing."""
    if result.verdict == "detected":
        return "Unless your text came from this site, that is only luck."
    return "That says nothing of who wrote it."


def _verdict(result: Result, right_key: bool, beta: float) -> str:
    detected = result.verdict == "detected"
    odds = f"about 1 in {wording.one_in(result.log10_alpha)}"
    if not right_key:
        lucky = f"A false alarm: this wrong key got lucky, as {odds} does."
        return lucky if detected else "A wrong key sees only chance."
    if not beta:
        lucky = "A false alarm: there is no mark, and this text got lucky."
        return lucky if detected else "At β = 0 the writer left no mark."
    if detected:
        return "Too many of these words are lucky for it to be chance."
    return "It was written with a mark, but too little of it shows."


FIGURE = Figure(
    "A watermarked passage",
    "Recorded from {model}. Nothing you type leaves your browser.",
    ("passages.json",),
    controls,
    frame,
    view="passage",
    constants=constants,
    stream=why,
)

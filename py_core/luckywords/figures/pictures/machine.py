"""The machine: a passage is written step by step, sent as bare text, and checked token by token.

`site/src/machine/` moves between these pictures. It works nothing out.
"""

from collections.abc import Sequence
from typing import TypedDict

from ...detection.evidence import grams_of
from ...detection.result import Result
from ...distance import origins
from ...keyed import NO_TOKEN
from ...simulate.transcript import Transcript
from ..kit import vocabulary
from ..kit.declare import Control, choice
from ..kit.vocabulary import Key, Tile
from ..kit.walk import WalkPanel
from .choice import StepPicture, step_picture
from .damage import tiles_of
from .results import VerdictData, verdict

ACTS = {"write": "Write", "send": "Send", "check": "Check"}
NEAR_THE_START = 24  # tokens that fit on a phone without scrolling


class Writing(TypedDict):
    """`lead` is the end of the prompt, which fills the first windows.

    The coin of the step `pinned` stays in view while the text is sent.
    """

    key: Key
    window: int
    lead: list[str]
    tiles: list[Tile]
    steps: list[StepPicture]
    pinned: int


class Check(TypedDict):
    """One token as the checker meets it. `step` wrote it, and `same` says if its coin returns."""

    step: int
    same: bool
    said: str


class Reading(TypedDict):
    """A text as it arrived, under one key."""

    key: Key
    tiles: list[Tile]
    checks: list[Check]
    walk: WalkPanel
    verdict: VerdictData


def machine_controls(step: int = 0) -> list[Control]:
    """Where the machine stands. They move between pictures already drawn, so need no Python."""
    return [
        choice("act", "Stage", ACTS)._replace(local=True),
        Control("step", "text", "The token to open", step, local=True),
    ]


def writing(transcript: Transcript, drawn: Sequence[StepPicture] = ()) -> Writing:
    """`drawn` is the pictures of its first steps, where an earlier call has made them."""
    scheme, count = transcript.scheme, len(transcript.choices)
    steps = [*drawn[:count], *(step_picture(transcript, at) for at in range(len(drawn), count))]
    tiles = []
    for token, step in zip(transcript.ids, steps, strict=True):
        luck = step["candidates"][step["hit"]].get("coin")
        tiles.append(Tile(text=transcript.tokenizer.decode([token]), coin=luck))
    return Writing(
        key=vocabulary.key(scheme.key),
        window=scheme.window,
        lead=[
            transcript.tokenizer.decode([token]) for token in transcript.prompt[-scheme.window :]
        ],
        tiles=tiles,
        steps=steps,
        pinned=_clearest(steps, scheme.window),
    )


def reading(transcript: Transcript, written: Writing, result: Result, walk: WalkPanel) -> Reading:
    """The coins here are the detector's own scores. It is never shown the writer's."""
    scheme, ids = result.evidence.scheme, list(result.ids)
    same_key = scheme.number == transcript.scheme.number
    step_of = origins(transcript.ids, ids)
    sent = transcript.tokenizer.encode(transcript.tokenizer.decode(transcript.ids).strip())
    tiles = tiles_of(result, sent)

    checks = []
    for at, gram in enumerate(zip(*grams_of(ids, scheme.window), strict=True)):
        luck, theirs = tiles[at]["coin"], written["tiles"][step_of[at]]["coin"]
        step, lacks_prompt = transcript.choices[step_of[at]], gram[0] == NO_TOKEN
        same_tokens = gram == (*step.context, step.token)
        same = bool(luck and theirs and same_key and same_tokens)
        said = _sentence(luck, same, same_key, lacks_prompt)
        checks.append(Check(step=step_of[at], same=same, said=said))
    key = vocabulary.key(scheme.key)
    return Reading(key=key, tiles=tiles, checks=checks, walk=walk, verdict=verdict(result))


def _clearest(steps: Sequence[StepPicture], window: int) -> int:
    """An early step to dwell on: a whole word that luck lifted past the model's favourite."""

    def clarity(at: int) -> tuple[bool, bool, float]:
        winner = steps[at]["candidates"][steps[at]["hit"]]
        whole_word = winner["word"].isalpha() and len(winner["word"]) > 2
        lift = steps[at]["flow"][-1][steps[at]["hit"]] - winner["chance"]
        visible = winner["chance"] >= 0.03 and steps[at]["hit"] > 0 and lift > 0
        return whole_word, visible, winner["coin"]["fill"] if "coin" in winner else 0

    # Up to `window`, a window holds the prompt or the first token, which loses its space when sent.
    return max(range(window + 1, min(len(steps), NEAR_THE_START)), key=clarity, default=0)


def _sentence(luck: vocabulary.Coin | None, same: bool, same_key: bool, lacks_prompt: bool) -> str:
    if luck is None:
        why = "It lacks a whole window" if lacks_prompt else "This window came before"
        return f"{why}, so this token is skipped."
    if same:
        return f"The same words and the same key give the very same coin: {luck['text']}."
    if not same_key:
        return f"Another key deals another coin, {luck['text']}. It is only chance."
    if lacks_prompt:
        return "The writer’s window held the prompt. The checker lacks it, so this coin is chance."
    return "These are not quite the tokens that the writer saw, so this coin is only chance."

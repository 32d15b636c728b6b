"""A pupil's view of the class activity: find the marked passages, then erase a mark."""

from typing import TypedDict

from ...detection import wording
from ...distance import edit_distance
from ...fixtures.files import Fixtures
from ..kit.declare import Control, Figure, Values, choice, switch
from ..kit.panels import Piece
from ..pictures.results import edited_pieces, leftovers, refuse_long
from . import _classwork as classwork


class ActivityFrame(TypedDict):
    result: str
    model: str
    passage: str
    pieces: list[Piece]


def controls(data: Fixtures) -> list[Control]:
    numbers = {classwork.PRACTICE: "Choose…"} | {n + 1: str(n + 1) for n in range(classwork.PUPILS)}
    return [
        classwork.code_control(),
        choice("pupil", "Your number", numbers, "key")._replace(remembered=True),
        choice("passage", "Passage", {letter: letter for letter in classwork.LETTERS}, "model"),
        switch("test", "Test with my key", "evidence"),
        Control("text", "text", "The passage, which you can edit", None),
    ]


def frame(values: Values, data: Fixtures) -> ActivityFrame:
    hand, letter = classwork.deal(data, values["code"], values["pupil"]), values["passage"]
    original = hand.texts.get(letter, hand.texts["A"])
    text = original if values["text"] is None else refuse_long(values["text"])
    result = classwork.detector(data, hand.key).detect(text)
    before = classwork.ids_of(data, original)
    said = f"Read passage {letter}. Was it written with your key, {hand.key}? Guess, then test it."
    if values["test"]:
        edits = wording.count(edit_distance(before, result.ids), "edit")
        said = (
            f"Passage {letter}, after {edits}: {wording.headline(result).lower()}."
            f" {wording.chance(result.log10_p)} {leftovers(before, result.ids)}"
        ).strip()
    if values["pupil"] == classwork.PRACTICE:
        invitation = "These passages are for practice. Choose your number to be dealt your own."
        said = f"{said} {invitation}" if values["test"] else invitation
    model = classwork.pool_of(data).model
    pieces = edited_pieces(result, before)
    return ActivityFrame(result=said, model=model, passage=original, pieces=pieces)


FIGURE = Figure(
    "Find the marked passages",
    classwork.SOURCE,
    classwork.FILES,
    controls,
    frame,
    view="activity",
    optional_files=classwork.ASSISTANT_FILES,
)

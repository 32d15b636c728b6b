"""The teacher's view of the class activity: the answer key, and a worksheet for each pupil."""

from typing import TypedDict

from ...detection import wording
from ...fixtures.files import Fixtures
from ..kit import panels
from ..kit.declare import Control, Figure, Values, choice, slider
from . import _classwork as classwork


class Sheet(TypedDict):
    heading: str
    texts: dict[str, str]


class ClassroomFrame(TypedDict):
    result: str
    table: panels.TablePanel
    sheets: list[Sheet]


def controls(data: Fixtures) -> list[Control]:
    pupils = slider("pupils", "Pupils", 30, range(1, classwork.PUPILS + 1), "model")
    return [
        classwork.code_control(),
        pupils._replace(remembered=True),
        choice("show", "Show", {"key": "Answer key", "worksheets": "Worksheets"}, "model"),
    ]


def frame(values: Values, data: Fixtures) -> ClassroomFrame:
    hands = {n: classwork.deal(data, values["code"], n) for n in range(1, values["pupils"] + 1)}
    rows, alarmed, innocent = [], [], 0
    for pupil, hand in hands.items():
        results = {x: classwork.tested(data, hand.key, text) for x, text in hand.texts.items()}
        flagged = [x for x, result in results.items() if result.verdict == "detected"]
        odds = "; ".join(f"{x}: 1 in {wording.one_in(results[x].log10_p)}" for x in flagged)
        notes = [f"false alarm: {x}" for x in flagged if x not in hand.marked]
        alarmed += [pupil] * len(notes)
        innocent += len(hand.texts) - len(hand.marked)
        notes += [f"missed: {x}" for x in hand.marked if x not in flagged]
        rows.append([str(pupil), ", ".join(hand.marked), odds or "none", "; ".join(notes)])

    result = (
        f"The class will test {innocent} unmarked passages, and meet"
        f" {wording.count(len(alarmed), 'false alarm')}"
    )
    who = ", ".join(map(str, dict.fromkeys(alarmed)))
    result += f" (pupil {who})." if alarmed else ". Try another code, to have one to discuss."
    return {
        "result": result,
        "table": panels.table(
            ["Pupil", "Truly marked", "Flagged", "Note"], rows, [n - 1 for n in alarmed]
        ),
        "sheets": [
            {
                "heading": f"Class code “{values['code'].strip()}”, pupil {n}, key {hand.key}",
                "texts": hand.texts,
            }
            for n, hand in hands.items()
            if values["show"] == "worksheets"
        ],
    }


FIGURE = Figure(
    "Answer key and worksheets",
    classwork.SOURCE,
    classwork.FILES,
    controls,
    frame,
    view="classroom",
    optional_files=classwork.ASSISTANT_FILES,
)

"""One step of textGrain, from dealing the blocks to checking the word."""

from ...detection import wording
from ...fixtures.files import Fixtures
from ...simulate.writer import dice
from ..kit import panels
from ..kit.declare import Control, Figure, Values, button, choice, key_slider, slider
from ..pictures import square, steps
from . import _squares as squares

STAGES = {1: "Blocks", 2: "Coins", 3: "Lean", 4: "World", 5: "Dart", 6: "Check"}


def controls(data: Fixtures) -> list[Control]:
    return [
        choice("stage", "Stage", STAGES)._replace(pace=2200),
        squares.beta_slider(),
        key_slider(squares.KEY),
        slider("blocks", "Blocks", 3, range(2, 7), "key"),
        slider("columns", "Worlds (the report’s columns)", 4, range(2, 7), "key"),
        steps.opening_control(data, steps.EXAMPLE),
        button("seed", "Throw the dart again"),
    ]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    step = steps.step(data, values["opening"])
    drawn = squares.draggable(step, values, values["stage"], next(dice(values["seed"] + 2)))
    outcome, blocks = drawn["outcome"], wording.count(len(drawn["blocks"]), "block")
    word, world = f"“{step.words[outcome['token']]}”", outcome["world"] + 1
    luck = drawn["coins"][outcome["world"]][outcome["block"]]["text"]
    leaning = "In each world the lucky cells widen. Yet each block keeps its total area."
    if not squares.solved(step, values)["passes"]:
        leaning = "There is nothing to spend, so every world keeps the model’s chances."
    result = {
        square.BLOCKS: f"The key deals the words into {blocks}. Each word keeps its width.",
        square.SCORES: f"The strip is copied into {values['columns']} equal worlds, and the key"
        " puts a coin in each cell.",
        square.COUPLING: leaning,
        square.WORLD: f"Only now does the key pick a world: number {world}.",
        square.TOKEN: f"A dart lands in world {world}, on {word}.",
        square.CHECK: f"The checker needs no widths. {word} gives the block, the key gives the"
        f" world, and the coin where they meet is {luck}.",
    }[values["stage"]]
    return panels.standard(result, drawn)


FIGURE = Figure("One step of textGrain", steps.EXAMPLES_SOURCE, steps.FILES, controls, frame)

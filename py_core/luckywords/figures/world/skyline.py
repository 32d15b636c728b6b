"""A chat model's answer, with its entropy standing over its words."""

from math import sqrt

from ...detection import wording
from ...detection.evidence import evidence_for
from ...fixtures.files import Fixtures
from ...schemes import make_scheme
from ...simulate.trials import flagged
from ..kit import panels
from ..kit.declare import Control, Figure, Values, button, choice
from ..kit.vocabulary import coin
from ..kit.walk import walk
from ..pictures.world import SkylinePanel, Tower
from ._assistant import TASKS, scheme_control

TALLEST = 3.0  # nats
NARROWEST = 160  # tokens


def controls(data: Fixtures) -> list[Control]:
    return [
        choice("task", "Ask for", TASKS, "model"),
        scheme_control(data),
        button("answer", "Another answer"),
    ]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    assistant, name = data["assistant.json"], values["scheme"]
    if not (examples := data["assistant_examples.json"]["methods"][name][values["task"]]):
        return panels.standard("No such answer in these fixtures passed the classroom screen.")
    answer = examples[values["answer"] % len(examples)]
    scheme = make_scheme(name, answer["key"], assistant["methods"][name]["settings"])
    evidence, tokens = evidence_for(scheme, answer["ids"]), len(answer["ids"])

    steps = zip(answer["pieces"], answer["entropy"], evidence.scores, evidence.counted, strict=True)
    towers = [
        Tower(
            text=text,
            height=round(min(nats / TALLEST, 1), 2),
            coin=coin(scheme.null, score) if counted else None,
        )
        for text, nats, score, counted in steps
    ]
    ending = "cut off here" if tokens == assistant["tokens"] else ""
    verdict = "Mark detected." if flagged([evidence.log10_p]) else "No mark found."
    said = (
        f"{assistant['model']} wrote {wording.count(tokens, 'token')}, with"
        f" {sum(answer['entropy']):.0f} nats of choice (entropy) in all. {verdict}"
        f" {wording.chance(evidence.log10_p)}"
    )
    width = max(tokens, NARROWEST)  # so that short answers share their axes
    top = 8 * sqrt(width * scheme.null.variance)
    return panels.standard(
        said,
        SkylinePanel(kind="skyline", question=answer["question"], towers=towers, ending=ending),
        walk(scheme.null, evidence, 0.01, verdict, width=width, top=top),
    )


FIGURE = Figure(
    "Where a mark can live",
    "Recorded: typical answers by a small chat model, with its mistakes. Scored live.",
    ("assistant.json", "assistant_examples.json"),
    controls,
    frame,
    heavy=True,
)

"""One text with hidden characters, a signature and a watermark, and what is left of each."""

from functools import lru_cache

from ...detection.result import Result
from ...fixtures.files import Fixtures
from ...simulate import signature
from ..hiding.tags import TAGS, from_tags, to_tags
from ..kit import panels
from ..kit.declare import Control, Figure, Values, choice, switch
from ..pictures.results import edited_pieces, result_walk
from ..pictures.world import Carrier, CarriersPanel
from ..proof.flip import VERB
from ..proof.rewrites import fit_rewrites, settings_of

LABEL = "made by AI"
JOURNEYS = {"copy": "Copy", "retype": "Retype", "edit": "Edit", "reword": "Reword"}
DONE = {
    "copy": "Copied",
    "retype": "Retyped, with no mistakes",
    "edit": "One word added",
    "reword": "Reworded by another model",
}
# Each one's name, and what it shows when it is found.
MEANINGS = {
    "Hidden characters": "They prove nothing: anyone can add them.",
    "Signature": "A number, sent beside the text, that fits exactly these words and no others.",
    "Watermark": "Many of these words were chosen with the key.",
}


def controls(data: Fixtures) -> list[Control]:
    return [
        choice("journey", "What happens to the text", JOURNEYS, "edit")._replace(default="edit"),
        switch("alone", "Leave the signature behind", "edit"),
    ]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    if not (fit := fit_rewrites(data)):
        return panels.standard("No rewrite in these fixtures passed the classroom screen.")
    rewrite, journey = fit[0], values["journey"]
    original = rewrite["original"]["text"]
    sent = to_tags(LABEL) + original
    received = {
        "copy": sent,
        "retype": original,
        "edit": _denied(sent),
        "reword": rewrite["forced"]["text"],
    }[journey]

    # Three checks, each of which is given only what was received.
    hidden = from_tags("".join(letter for letter in received if ord(letter) >= TAGS))
    visible = "".join(letter for letter in received if ord(letter) < TAGS)
    public, signed = _signed(original)
    checks = [] if values["alone"] else signature.checks(public, visible, signed)
    detector = data.detector(rewrite["scheme"], rewrite["key"], **settings_of(data, rewrite))
    before, result = detector.detect(original), detector.detect(visible)

    drawn = _carriers(hidden, checks, before, result)
    left = [carrier["name"].lower() for carrier in drawn["carriers"] if carrier["found"]]
    pieces = [panels.piece(hidden, mark="smuggled"), panels.piece(" " if hidden else "")]
    for piece in edited_pieces(result, before.ids):
        mark = "changed" if piece["mark"] == "changed" else ""
        pieces.append(panels.piece(piece["text"], mark=mark))
    return panels.standard(
        f"What is left: {', '.join(left) or 'nothing'}.",
        panels.text(
            DONE[journey] + (". The boxed part is hidden" if hidden else ""), pieces, lines=4
        ),
        drawn,
    )


def _denied(text: str) -> str:
    return VERB.sub(r"\1 not", text, count=1) if VERB.search(text) else f"{text} No."


@lru_cache(maxsize=1)
def _signed(text: str) -> tuple[signature.Pairs, list[bytes]]:
    """The public key, and the signature."""
    private, public = signature.key_pair("an example")
    return public, signature.sign(private, text)


def _carriers(hidden: str, checks: list[bool], before: Result, result: Result) -> CarriersPanel:
    failed = checks.count(False)
    found = bool(hidden), bool(checks) and not failed, result.verdict == "detected"
    losses = (
        "They did not travel with the words.",
        f"It is a number made from the exact text. Now {failed} of its {len(checks)} checks fail."
        if checks
        else "It is a number that must be sent beside the text, and was not.",
        "The walk ends under the gate.",
    )
    carriers = [
        Carrier(
            name=name, found=ok, verdict="found" if ok else "lost", meaning=shows if ok else why
        )
        for (name, shows), ok, why in zip(MEANINGS.items(), found, losses, strict=True)
    ]
    walk, scale = result_walk(result), result_walk(before)
    assert walk["own"]

    def place(height: float) -> float:
        return round((height - scale["low"]) / (scale["high"] - scale["low"]), 3)

    return CarriersPanel(
        kind="carriers",
        carriers=carriers,
        hidden=hidden,
        checks=checks,
        walk=[place(height) for height in walk["own"]["heights"]],
        floor=place(0),
        gate=place(walk["gate"]["height"]),
    )


FIGURE = Figure(
    "Three ways to say where a text came from",
    "Recorded: a passage by {model}, and a rewrite of it. All three checks really run.",
    ("edits.json", "passages.json"),
    controls,
    frame,
)

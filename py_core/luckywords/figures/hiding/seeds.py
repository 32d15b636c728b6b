"""The key and the last few tokens decide each token's coin, and the window has a trade-off."""

from functools import cache

from ...detection import wording
from ...detection.evidence import evidence_for
from ...fixtures.files import Fixtures
from ...schemes import make_scheme
from ..kit import panels, vocabulary
from ..kit.declare import Control, Figure, Values, key_slider, slider, switch
from ..pictures.damage import tiles_of

SENTENCE = "The {} ferry stops at the island twice a day."


def controls(data: Fixtures) -> list[Control]:
    tokens = len(data.tokenizer.encode(SENTENCE.format("old")))
    return [
        key_slider(),
        switch("edit", "Change “old” to “new”", "edit"),
        slider("window", "Window", 4, range(1, 9), "key"),
        slider("token", "Tokens to pass over", 6, range(tokens), "plain"),
    ]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    window, at = values["window"], values["token"]
    detector = data.detector("gumbel", values["key"], window=window)
    old = detector.detect(SENTENCE.format("old"))
    new = detector.detect(SENTENCE.format("new")) if values["edit"] else old
    tiles = tiles_of(new, old.ids)

    gripped = [tile["text"] for tile in tiles[max(at - window, 0) : at]]
    dealer = vocabulary.window(gripped, str(values["key"])) | {"deals": tiles[at]}
    result = (
        f"The coin of “{tiles[at]['text'].strip()}” comes from that token, the key and the"
        f" {wording.count(len(gripped), 'token')} before it. Tap another word."
    )
    if values["edit"]:
        changed = sum(tile.get("redealt", False) for tile in tiles)
        result = f"One changed word has changed {changed} coins, and no others."
    repeats = f"In a long human text, {_repeats(data, window):.0%} of such windows are repeats."
    row = vocabulary.tiles(tiles, at, window) | {"taps": "token"}
    return panels.standard(f"{result} {repeats}", row, dealer)


@cache
def _repeats(data: Fixtures, window: int) -> float:
    ids = data.tokenizer.encode(" ".join(data["human.json"]["paragraphs"]))
    return 1 - evidence_for(make_scheme("gumbel", 0, {"window": window}), ids).scored / len(ids)


FIGURE = Figure(
    "A coin for every token",
    "An example sentence, with the real keyed function.",
    ("human.json", "passages.json"),
    controls,
    frame,
)

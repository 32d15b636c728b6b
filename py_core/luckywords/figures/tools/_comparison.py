"""What the simulator and the live model share: any scheme's dials, and marked beside plain."""

import json
from collections.abc import Sequence
from typing import Any, TypedDict
from urllib.parse import urlencode

from ...detection import wording
from ...detection.result import Result
from ...fixtures.files import Fixtures
from ...schemes import SCHEMES, Scheme
from ...settings import Setting
from ...simulate.transcript import Transcript
from ...text.tokenizer import Tokenizer, gpt2
from ..kit.declare import Control, Values, choice, slider
from ..kit.panels import Piece
from ..kit.walk import trail
from ..pictures.machine import Reading, Writing, reading
from ..pictures.results import result_walk, shaded

LONGEST = 300


class Dials(TypedDict):
    """The controls that each scheme has a use for. The last sets its strength, if it has one."""

    dials: dict[str, list[str]]


class Passage(TypedDict):
    """`check` is the fragment of a link that opens it in “Test a key”."""

    pieces: list[Piece]
    verdict: str
    check: str


class Comparison(TypedDict):
    """There is no `reading` until the text fills a window."""

    writing: Writing
    reading: Reading | None
    marked: Passage
    plain: Passage


def scheme_controls(data: Fixtures) -> list[Control]:
    schemes = choice("scheme", "Scheme", {name: s.title for name, s in data.schemes.items()})
    dials = {name: s for scheme in data.schemes.values() for name, s in _dials_of(scheme).items()}
    return [
        schemes._replace(default="textgrain"),
        *(
            slider(name, s.label, s.default, sorted({*s.stops, s.default}), "model", "{:g}")
            for name, s in dials.items()
        ),
    ]


def writing_controls() -> list[Control]:
    temperatures = [n / 10 for n in range(2, 21)]
    return [
        slider("tokens", "Length", 150, range(20, LONGEST + 1, 10), "model"),
        slider("temperature", "Temperature", 1.0, temperatures, "model", "{:.1f}"),
        slider("seed", "Seed", 0, range(100), "model"),
    ]


def dials(data: Fixtures) -> Dials:
    return Dials(dials={name: list(_dials_of(scheme)) for name, scheme in data.schemes.items()})


def settings(values: Values, data: Fixtures) -> tuple[tuple[str, Any], ...]:
    dials = _dials_of(data.schemes[values["scheme"]])
    return tuple((setting.name, values[name]) for name, setting in dials.items())


def _dials_of(scheme: type[Scheme]) -> dict[str, Setting]:
    """By control. An author's scheme shares none, since its defaults and stops are its own."""
    prefix = "" if scheme.name in SCHEMES else f"{scheme.name}_"
    return {prefix + setting.name: setting for setting in scheme.declared if setting.stops}


def compare(
    transcript: Transcript, written: Writing, results: Sequence[Result], width: int
) -> Comparison:
    """`results` are the marked passage's and the plain one's."""
    marked, plain = results
    beside = trail(transcript.scheme.null, plain.evidence, "plain")
    walk = result_walk(marked, label="marked", beside=beside, width=width, coins=True)
    unmarked = "A false alarm" if plain.verdict == "detected" else wording.headline(plain)
    return Comparison(
        writing=written,
        reading=reading(transcript, written, marked, walk),
        marked=_passage(marked, wording.headline(marked), transcript.tokenizer),
        plain=_passage(plain, unmarked, transcript.tokenizer),
    )


def check_link(scheme: Scheme, tokenizer: Tokenizer, text: str) -> str:
    settings = json.dumps(scheme.settings, separators=(",", ":"))
    values = {"scheme": scheme.name, "key": scheme.key, "settings": settings, "text": text}
    if tokenizer is gpt2():  # the live model's, whichever the site's fixtures have
        values["tokenizer"] = tokenizer.name
    return urlencode({"figure": "check", **values})


def _passage(result: Result, headline: str, tokenizer: Tokenizer) -> Passage:
    pieces, odds = shaded(result), wording.one_in(result.log10_p)
    return Passage(
        pieces=pieces,
        verdict=headline + ("" if odds == "1" else f": 1 in {odds} by chance"),
        check=check_link(
            result.evidence.scheme, tokenizer, "".join(piece["text"] for piece in pieces)
        ),
    )

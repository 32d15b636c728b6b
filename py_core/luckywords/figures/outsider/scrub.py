"""The thief aims its edits at the favourites, and removes a mark that blind edits would leave."""

from ...detection import wording
from ...detection.evidence import evidence_for
from ...fixtures.files import Fixtures
from ..kit import panels
from ..kit.declare import Control, Figure, Values, button, slider
from ..kit.walk import trail, walk
from . import _theft


def controls(data: Fixtures) -> list[Control]:
    return [
        _theft.read_control(data),
        slider("swaps", "Tokens swapped", 0.3, [n / 20 for n in range(11)], "edit", "{:.0%}"),
        _theft.window_control(data),
        button("page", "Another page"),
    ]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    window, pages, page = values["window"], values["pages"], values["page"]
    scheme, old = _theft.scheme_of(data, window), _theft.new_page(data, window, page)
    new = _theft.thief_of(data, window, pages).scrub(_theft.toy(data), old, values["swaps"], page)
    before, after = evidence_for(scheme, old), evidence_for(scheme, new)
    verdict = "The page is still flagged" if _theft.is_flagged(after) else "The mark is not found"
    result = f"{verdict}. {wording.chance(after.log10_p)}"
    aim = "the favourites first" if pages else "tokens at random"
    beside = trail(scheme.null, before, "before") if values["swaps"] else None
    return panels.standard(
        result,
        _theft.pages_read(
            data,
            pages,
            f"and edits another, swapping {aim}. Pink word: swapped. Pink ring: a new coin",
        ),
        _theft.first_tiles(data, new, after, old),
        walk(scheme.null, after, _theft.ALPHA, result, label="after", beside=beside),
    )


FIGURE = Figure("Scrubbing with no key", _theft.SOURCE, _theft.FILES, controls, frame)

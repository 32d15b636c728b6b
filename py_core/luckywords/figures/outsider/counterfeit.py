"""The thief boosts its list of favourites, and writes a page that the checker flags."""

from functools import lru_cache

from ...detection import wording
from ...detection.evidence import Evidence, evidence_for
from ...fixtures.files import Fixtures
from ..kit import panels
from ..kit.declare import Control, Figure, Values, button
from ..kit.walk import trail, walk
from . import _theft


def controls(data: Fixtures) -> list[Control]:
    return [_theft.read_control(data), _theft.window_control(data), button("page", "Another page")]


def frame(values: Values, data: Fixtures) -> panels.StandardFrame:
    window, pages, page = values["window"], values["pages"], values["page"]
    (ids, forged), (_, honest) = (_forgery(data, window, n, page) for n in (pages, 0))
    verdict = "The forgery fools the checker" if _theft.is_flagged(forged) else "The forgery fails"
    result = f"{verdict}. {wording.chance(forged.log10_p)}"
    how = "boosting the favourites" if pages else "with nothing to boost"
    null = forged.scheme.null
    beside = trail(null, honest, "no boost") if pages else None
    return panels.standard(
        result,
        _theft.pages_read(data, pages, f"and writes a new page, {how}"),
        _theft.first_tiles(data, ids, forged),
        walk(null, forged, _theft.ALPHA, result, label="its page", beside=beside, top=len(ids) / 5),
    )


@lru_cache(maxsize=32)
def _forgery(data: Fixtures, window: int, pages: int, page: int) -> tuple[list[int], Evidence]:
    thief = _theft.thief_of(data, window, pages)
    ids = thief.forge(_theft.toy(data), _theft.page_length(data), _theft.seed_of(page))
    return ids, evidence_for(_theft.scheme_of(data, window), ids)


FIGURE = Figure("Forging with no key", _theft.SOURCE, _theft.FILES, controls, frame)

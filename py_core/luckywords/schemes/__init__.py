"""The schemes, by name."""

from collections.abc import Mapping

from ..settings import refuse_unknown
from .base import Scheme
from .greenlist import GreenList
from .gumbel import Gumbel
from .synthid import SynthID
from .textgrain import TextGrain

__all__ = ["SCHEMES", "GreenList", "Gumbel", "Scheme", "SynthID", "TextGrain", "make_scheme"]

SCHEMES: dict[str, type[Scheme]] = {s.name: s for s in (Gumbel, GreenList, SynthID, TextGrain)}


def make_scheme(name: str, key: str | int, settings: Mapping[str, object] | None = None) -> Scheme:
    refuse_unknown("there is no scheme", [name], SCHEMES)
    return SCHEMES[name](key, settings or {})

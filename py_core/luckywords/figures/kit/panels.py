"""The forms that the standard view draws. `site/src/kit/Panel.tsx` is their other half."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeAlias

from .declare import Frame, Tone

Cell: TypeAlias = Collection[str]  # text, or what `bar` or `heat` returns


def standard(result: str, *panels: Frame, beside: bool = False) -> Frame:
    """A frame for the standard view. `result` says in words what the panels show."""
    return {"result": result, "panels": panels, "beside": beside}


def table(
    heads: Sequence[str], rows: Iterable[Sequence[Cell]], strong: Iterable[int] = (), spare: int = 0
) -> Frame:
    """Rows numbered in `strong` stand out. Room is kept for `spare` more, to hold still."""
    cells = [list(row) for row in rows]
    return {"kind": "table", "heads": heads, "rows": cells, "strong": list(strong), "spare": spare}


def bar(length: float, tone: Tone, text: str = "", notch: float | None = None) -> Frame:
    """A table cell. `length` and `notch` run from 0 to 1; the text is the length by default."""
    return {"bar": round(length, 4), "tone": tone, "text": text or f"{length:.0%}", "notch": notch}


def heat(depth: float, tone: Tone, text: str, ring: bool = False) -> Frame:
    """A table cell, tinted more as `depth` goes from 0 to 1."""
    return {"heat": round(min(depth, 1), 3), "tone": tone, "text": text, "ring": ring}


def text(heading: str, pieces: str | Iterable[Sequence[Any]], lines: int = 6) -> Frame:
    """Prose in a box `lines` high. Pieces are [text, shade, mark], as in `detection.shaded`."""
    drawn = [[pieces, 0, ""]] if isinstance(pieces, str) else list(pieces)
    return {"kind": "text", "heading": heading, "pieces": drawn, "lines": lines}


def strip(heading: str, words: Sequence[str], p: Sequence[float], roll: float, hit: int) -> Frame:
    """Probabilities laid end to end, and where a roll from 0 to 1 landed."""
    parts = [[word, round(chance, 4)] for word, chance in zip(words, p, strict=True)]
    return {"kind": "strip", "heading": heading, "parts": parts, "roll": roll, "hit": hit}


def chips(cells: Iterable[tuple[str, str, Tone, bool]]) -> Frame:
    """A row of (word, note under it, tone, whether it stands out)."""
    return {"kind": "chips", "cells": list(cells)}


def picture(heading: str, address: str) -> Frame:
    return {"kind": "picture", "heading": heading, "address": address}


def crowd(groups: Iterable[tuple[int, str, Tone, bool]]) -> Frame:
    """A square for each person, in groups of (how many, who, tone, whether filled)."""
    return {"kind": "crowd", "groups": list(groups)}


def knockout(heads: Sequence[str], rounds: Sequence[Sequence[tuple[str, str, bool]]]) -> Frame:
    """A bracket. Each round lists its (word, note, whether it goes through)."""
    return {"kind": "bracket", "heads": heads, "rounds": rounds}

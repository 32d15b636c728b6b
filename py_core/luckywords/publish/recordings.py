"""Frames drawn at build time, so that any one move of a figure is answered before Python loads."""

import gzip
import json
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..browser.bridge import replies
from ..errors import InputError
from ..figures import figure
from ..figures.kit.declare import Control, Values
from ..fixtures.files import Fixtures
from ..fixtures.manifest import digest
from ..local.toolchain import cached, checksum
from .absent import files_of
from .python import shipped_files

PRESSES = 3  # of a button
MOST_MIXES = 60  # of a page's links to one figure
PIECE = 40_000  # bytes of JSON, which gzip to about a tenth


class Recordings:
    """Writes pieces to `folder`. The user's cache keeps them until the code or fixtures change."""

    def __init__(self, folder: Path, data: Fixtures, own_figures: list[Path]) -> None:
        self._folder, self._data, self._own_figures = folder, data, own_figures
        inputs = [Path(__file__), *shipped_files(), data.path("manifest.json")]
        self._cache = f"frames-{checksum(inputs)}"
        folder.mkdir(exist_ok=True)

    def of(self, name: str, opening: Values, links: Sequence[Values]) -> list[list[dict[str, Any]]]:
        """A series of pieces for each control, and one for the page's links to the figure."""
        series = [moves(control, opening) for control in figure(name).controls(self._data)]
        recorded = [{}, *(change for changes in series for change in changes)]
        linked = [change for change in reachable(links, opening) if change not in recorded]
        return [self._pieces(name, opening, changes) for changes in [*series, linked] if changes]

    def _pieces(self, name: str, opening: Values, changes: list[Values]) -> list[dict[str, Any]]:
        def record(folder: Path) -> None:
            index = []
            for held, body in pieces(name, opening, changes, self._data):
                index.append({"file": (file := f"{digest(body)[:10]}.gzip"), "changes": held})
                (folder / file).write_bytes(gzip.compress(body, 6, mtime=0))
            (folder / "index.json").write_text(json.dumps(index))

        read = [self._data.path(file) for file in files_of(name, self._data)]
        if any(file.stem == name for file in self._own_figures):
            read += self._own_figures
        asked = digest(json.dumps([opening, changes, checksum(read)]).encode())[:12]
        folder = cached(f"{self._cache}/{name}-{asked}", record)
        index: list[dict[str, Any]] = json.loads((folder / "index.json").read_bytes())
        for piece in index:
            shutil.copyfile(folder / piece["file"], self._folder / piece["file"])
        return index


def moves(control: Control, opening: Values) -> list[Values]:
    """Each change that this control alone can make, the nearest to its opening value first."""
    start = opening[control.name]
    if control.local:
        return []
    if control.kind == "switch":
        return [{control.name: not start}]
    if control.kind == "button":
        return [{control.name: start + 1 + press} for press in range(PRESSES)]
    stops = [stop for stop, _ in control.stops]
    here = stops.index(start) if start in stops else 0
    by_distance = sorted(range(len(stops)), key=lambda at: abs(at - here))
    return [{control.name: stops[at]} for at in by_distance if stops[at] != start]


def reachable(links: Sequence[Values], opening: Values) -> list[Values]:
    """A link changes only what it names, so these are the changes that links make in any order.

    Those that take the fewest links come first.
    """
    changes: list[Values] = [{}]
    for before in changes:  # which grows
        for link in links:
            change = {name: v for name, v in {**before, **link}.items() if v != opening[name]}
            if change not in changes and len(changes) <= len(links) + MOST_MIXES:
                changes.append(change)
    return changes


def pieces(
    name: str, opening: Values, changes: list[Values], data: Fixtures
) -> Iterator[tuple[list[Values], bytes]]:
    """A few of `changes` at a time, with the JSON of Python's replies to them."""
    held: list[Values] = []
    answers: list[str] = []
    for change in changes:
        *_, reply = replies(name, {**opening, **change}, data)
        try:
            answers.append(json.dumps(reply, separators=(",", ":"), allow_nan=False))
        except (TypeError, ValueError) as error:
            raise InputError(f"the figure {name} cannot be drawn at {change}: {error}") from None
        held.append(change)
        if sum(map(len, answers)) >= PIECE or change is changes[-1]:
            yield held, f"[{','.join(answers)}]".encode()
            held, answers = [], []

"""The worker's way in: JSON values go in, and JSON progress, a frame or a problem comes out."""

import json
from collections.abc import Iterator
from pathlib import Path
from time import monotonic

from ...errors import InputError
from .. import figure
from .declare import Fixtures, Frame, Talk

PATIENCE = 0.1  # seconds of work between two chances to cancel


class Bridge:
    def __init__(self, fixtures: str) -> None:
        self._data = Fixtures(Path(fixtures))
        self._running: dict[str, Iterator[Frame]] = {}
        self._talking: dict[str, Talk] = {}

    def start(self, name: str, values: str) -> str:
        """Drop whatever this figure was computing, and begin again with `values`."""
        self._running[name] = replies(name, json.loads(values), self._data)
        return self.advance(name)

    def advance(self, name: str) -> str:
        return json.dumps(next(self._running[name]), allow_nan=False)

    def talk(self, name: str, values: str) -> str:
        """Begin a figure's `talk` afresh, and give its first request."""
        talk = figure(name).talk
        assert talk
        self._talking[name] = talk(json.loads(values))
        return self.answer(name, "null")

    def answer(self, name: str, answer: str) -> str:
        try:
            return json.dumps(self._talking[name].send(json.loads(answer)))
        except InputError as error:
            return json.dumps(_problem(error))

    def listing(self, name: str) -> str:
        from .listing import listing

        return json.dumps(listing(name))


def replies(name: str, values: Frame, data: Fixtures) -> Iterator[Frame]:
    """Any number of {"progress": share}, then {"frame": ...} or {"problem": message}."""
    try:
        work = figure(name).frame(values, data)
        due = monotonic() + PATIENCE
        while not isinstance(work, dict):
            try:
                share = next(work)
            except StopIteration as done:
                work = done.value
                continue
            if monotonic() > due:
                yield {"progress": share}
                due = monotonic() + PATIENCE
        yield {"frame": work}
    except InputError as error:
        yield _problem(error)


def _problem(error: InputError) -> Frame:
    message = str(error)
    return {"problem": f"{message[0].upper()}{message[1:]}."}

"""The page's way in. Each method takes JSON and returns JSON."""

import json
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any, NotRequired, TypedDict

from ..errors import InputError
from ..figures import figure
from ..figures.kit.declare import Frame, Values
from ..fixtures.files import Fixtures
from ..progress import Job
from .live_writer import LiveWriter

PATIENCE = 0.1  # seconds of work between two chances to cancel


class Reply(TypedDict):
    """One of these, or none when a stream has ended. `needs` names a fixture to fetch first."""

    progress: NotRequired[float]
    sketch: NotRequired[Any]
    frame: NotRequired[Any]
    problem: NotRequired[str]
    needs: NotRequired[str]


class _NotFetched(Exception):
    """The page has yet to fetch the fixture that this names."""


class _FetchedFixtures(Fixtures):
    def path(self, name: str) -> Path:
        if not self.has(name):
            raise _NotFetched(name)
        return super().path(name)


@cache
def _fixtures_in(folder: str) -> Fixtures:
    """One for all the pages that share this Python, so that they share its caches too."""
    return _FetchedFixtures(Path(folder))


class Bridge:
    def __init__(self, fixtures: str) -> None:
        self._data = _fixtures_in(fixtures)
        self._running: dict[tuple[str, str, str], Iterator[Reply]] = {}
        self._writer: LiveWriter

    def start(self, name: str, what: str, values: str, copy: str = "") -> str:
        """Begin a figure's "frame" or "stream" afresh with `values`, and give the first reply.

        `copy` tells apart a figure's copies on one page.
        """
        begin = _sketched if what == "frame" else _streamed
        self._running[name, what, copy] = begin(name, json.loads(values), self._data)
        return self.advance(name, what, copy)

    def advance(self, name: str, what: str, copy: str = "") -> str:
        try:
            reply = next(self._running[name, what, copy], Reply())
        except _NotFetched as missing:
            reply = Reply(needs=str(missing))
        return json.dumps(reply, allow_nan=False)

    def write(self, values: str) -> str:
        """Begin writing with the live model. The frame is the first `Feed` for it."""
        try:
            self._writer = LiveWriter(json.loads(values), self._data)
        except InputError as error:
            return json.dumps(_problem(error))
        return json.dumps(Reply(frame=self._writer.feed()))

    def choose(self, candidates: str) -> str:
        """Take the live model's answer, and give its next `Feed`."""
        return json.dumps(self._writer.feed(json.loads(candidates)))

    def written(self) -> str:
        """The live figure's frame for all that has been written so far."""
        return json.dumps(self._writer.frame())

    def listing(self, name: str) -> str:
        from .listing import listing

        return json.dumps(listing(name))


def replies(name: str, values: Values, data: Fixtures) -> Iterator[Reply]:
    """Any amount of progress, and then a frame or a problem."""
    try:
        work = figure(name).frame(values, data)
        if isinstance(work, Generator):
            job: Job[Frame] = Job(work)
            due = monotonic() + PATIENCE
            for share in job:
                if monotonic() > due:
                    yield Reply(progress=share)
                    due = monotonic() + PATIENCE
            work = job.answer
        yield Reply(frame=work)
    except InputError as error:
        yield _problem(error)


def _sketched(name: str, values: Values, data: Fixtures) -> Iterator[Reply]:
    with suppress(InputError):  # which the frame itself will report
        if sketch := figure(name).sketch(values, data):
            yield Reply(sketch=sketch)
    yield from replies(name, values, data)


def _streamed(name: str, values: Values, data: Fixtures) -> Iterator[Reply]:
    try:
        for frame in figure(name).stream(values, data):
            yield Reply(frame=frame)
    except InputError as error:
        yield _problem(error)


def _problem(error: InputError) -> Reply:
    message = str(error)
    return Reply(problem=f"{message[0].upper()}{message[1:]}.")

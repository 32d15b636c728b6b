"""The simulator: the pocket model writes under any scheme, key and settings, marked and plain."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple, TypedDict

from ...detection import wording
from ...detection.result import Result
from ...edits import Editor
from ...fixtures.files import Fixtures
from ...keyed import clean_key, derive, key_number
from ...progress import Work, finish
from ...schemes import make_scheme
from ...simulate.toy import PROMPT, Draft
from ...simulate.transcript import Transcript
from ..kit import panels
from ..kit.declare import Control, Figure, Values, slider
from ..pictures.machine import Writing, machine_controls, writing
from . import _comparison as comparison
from ._comparison import Comparison, Dials

TRIALS = 200
FIRST_WORDS = 6  # tokens


class Tally(TypedDict):
    runs: int
    table: panels.TablePanel


class SimulatorConstants(Dials):
    prompt: str
    trials: int
    no_runs: Tally


class Setup(NamedTuple):
    """All that decides what is written and how it is checked."""

    scheme: str
    settings: tuple[tuple[str, Any], ...]
    writer_key: str
    checker_key: str
    seed: int
    temperature: float
    tokens: int
    edits: int


def controls(data: Fixtures) -> list[Control]:
    declared = [
        *comparison.scheme_controls(data),
        Control("writer_key", "text", "Writer’s key", data.key, tone="key"),
        Control("checker_key", "text", "Detector’s key", data.key, tone="key"),
        *comparison.writing_controls(),
        slider("edits", "Edits", 0, range(61), "edit", "{}%"),
        Control("trials", "text", "Trials to run", 0, local=True),
    ]
    opening = _setup({control.name: control.default for control in declared}, data)
    return [*declared, *machine_controls(_written(data, opening)[1]["pinned"])]


def constants(data: Fixtures) -> SimulatorConstants:
    return SimulatorConstants(
        **comparison.dials(data), prompt=PROMPT, trials=TRIALS, no_runs=_tally(0)
    )


def frame(values: Values, data: Fixtures) -> Work[Comparison]:
    """It writes a few tokens at a time, so that a dragged slider need not wait for the passage."""
    setup = _setup(values, data)
    marked = _drafts(data, setup)[0]
    for tokens in range(len(marked.steps), setup.tokens, FIRST_WORDS):
        marked.ids(tokens)
        yield tokens / setup.tokens
    transcript, written = _written(data, setup._replace(checker_key="", edits=0))
    return comparison.compare(transcript, written, _results(data, setup), setup.tokens)


def sketch(values: Values, data: Fixtures) -> Comparison | None:
    """The first words of a passage that has yet to be written."""
    if _drafts(data, _setup(values, data))[0].steps:
        return None
    return finish(frame({**values, "tokens": FIRST_WORDS}, data))


def trials(values: Values, data: Fixtures) -> Iterator[Tally]:
    """The same again and again, with a new seed and new keys, which match if the reader's do."""
    setup, detected, alarms = _setup(values, data), 0, 0
    for trial in range(TRIALS):
        writer, checker = (
            str(derive(f"trial/{trial}", key_number(key)))
            for key in (setup.writer_key, setup.checker_key)
        )
        seed = 100 + setup.seed * TRIALS + trial
        fresh = setup._replace(writer_key=writer, checker_key=checker, seed=seed)
        marked, plain = _results(data, fresh)
        detected += marked.verdict == "detected"
        alarms += plain.verdict == "detected"
        yield _tally(trial + 1, detected, alarms)


def _setup(values: Values, data: Fixtures) -> Setup:
    return Setup(
        values["scheme"],
        comparison.settings(values, data),
        clean_key(values["writer_key"]),
        clean_key(values["checker_key"]),
        **{name: values[name] for name in ("seed", "temperature", "tokens", "edits")},
    )


@lru_cache(maxsize=8)
def _draft(
    data: Fixtures, scheme: str | None, settings: Any, key: str, seed: int, temperature: float
) -> Draft:
    marker = make_scheme(data.schemes[scheme], key, dict(settings)) if scheme else None
    return Draft(data, marker, seed, temperature)


def _drafts(data: Fixtures, setup: Setup) -> tuple[Draft, Draft]:
    """Marked, and plain. Each is cached by only what it depends on."""
    dice = setup.seed, setup.temperature
    marked = _draft(data, setup.scheme, setup.settings, setup.writer_key, *dice)
    return marked, _draft(data, None, (), "", *dice)


@lru_cache(maxsize=2)
def _written(data: Fixtures, setup: Setup) -> tuple[Transcript, Writing]:
    transcript = Transcript.of(_drafts(data, setup)[0], setup.tokens)
    return transcript, writing(transcript)


def _results(data: Fixtures, setup: Setup) -> list[Result]:
    """The marked passage and its plain twin, each edited and then checked."""
    detector, texts = data.detector(setup.scheme, setup.checker_key, **dict(setup.settings)), []
    for draft in _drafts(data, setup):
        text = draft.text(setup.tokens)
        if setup.edits:
            text = Editor(text, setup.seed, tokenizer=data.tokenizer).edited(setup.edits / 100)
        texts.append(text)
    return list(map(detector.detect, texts))


def _tally(runs: int, detected: int = 0, alarms: int = 0) -> Tally:
    rows = [
        [name, panels.bar(n / max(runs, 1), "evidence", f"{n / runs:.1%}" if runs else "–")]
        for name, n in (("Marked, detected", detected), ("Plain, falsely flagged", alarms))
    ]
    heads = [f"After {wording.count(runs, 'run')}", "Share"]
    return Tally(runs=runs, table=panels.table(heads, rows))


FIGURE = Figure(
    "The simulator",
    "A toy: the pocket model, which learnt from {model}’s output which words follow which.",
    ("pocket.json", "passages.json"),
    controls,
    frame,
    view="simulator",
    constants=constants,
    sketch=sketch,
    stream=trials,
)

"""The simulator: the pocket model writes under any scheme, key and settings, marked and plain."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from .. import wording
from ..detect import Detector
from ..distance import origins
from ..edits import Editor
from ..evidence import Work
from ..keyed import clean_key, derive, key_number
from ..pocket import Pocket
from ..result import Result
from ..schemes import SCHEMES
from ..tokenizer import gpt2
from ..writer import Choice, Writer
from .kit import panels, steps
from .kit.chart import label, mark
from .kit.declare import Control, Figure, Fixtures, Frame, Values, choice, slider
from .kit.detection import edited_pieces, evidence_chart, evidence_curve, explain, pieces, shaded

PROMPT, CANDIDATES, LONGEST, TRIALS = "The morning was", 6, 300, 200
_DIALS = {s.name: s for scheme in SCHEMES.values() for s in scheme.declared if s.stops}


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


class _Draft:
    """A passage that grows on demand, so that a longer one reuses the shorter."""

    def __init__(self, pocket: Pocket, writer: Writer, temperature: float) -> None:
        self.pocket, self.writer, self.temperature = pocket, writer, temperature
        self.steps: list[tuple[list[int], list[float], Choice]] = []

    def ids(self, tokens: int) -> list[int]:
        while len(self.steps) < tokens:
            before = [*_prompt(), *self.writer.ids[-2:]]
            ids, p = self.pocket.next_tokens(before, self.temperature, CANDIDATES)
            self.steps.append((ids, p, self.writer.step(ids, p)))
        return self.writer.ids[:tokens]


def controls(data: Fixtures) -> list[Control]:
    schemes = choice("scheme", "Scheme", {name: s.title for name, s in SCHEMES.items()}, "model")
    return [
        schemes._replace(default="textgrain"),
        *(slider(s.name, s.label, s.default, s.stops, "model", "{:g}") for s in _DIALS.values()),
        Control("writer_key", "text", "Writer’s key", data.key, tone="key"),
        Control("checker_key", "text", "Detector’s key", data.key, tone="key"),
        slider("tokens", "Length", 150, range(20, LONGEST + 1, 10), "model"),
        slider(
            "temperature", "Temperature", 1.0, [n / 10 for n in range(2, 21)], "model", "{:.1f}"
        ),
        slider("seed", "Seed", 0, range(100), "model"),
        slider("edits", "Edits", 0, range(61), "edit", "{}%"),
        Control("step", "text", "The token to open", 0),
        Control("trials", "text", "Trials run", 0),
    ]


def constants(data: Fixtures) -> Frame:
    dials = {name: [s.name for s in scheme.declared if s.stops] for name, scheme in SCHEMES.items()}
    return {"dials": dials, "trials": TRIALS, "prompt": PROMPT}


def frame(values: Values, data: Fixtures) -> Work[Frame]:
    settings = tuple(
        (s.name, values[s.name]) for s in SCHEMES[values["scheme"]].declared if s.stops
    )
    keys = clean_key(values["writer_key"]), clean_key(values["checker_key"])
    setup = Setup(
        values["scheme"],
        settings,
        *keys,
        **{n: values[n] for n in ("seed", "temperature", "tokens", "edits")},
    )
    draft, (marked, plain) = _drafts(data, setup)[0], _results(data, setup)

    outcomes = []
    for trial in range(min(values["trials"], TRIALS)):
        yield trial / TRIALS
        outcomes.append(_trial(data, setup, trial))

    behind = [
        mark("line", "plain", curve := evidence_curve(plain)),
        label(" plain", "plain", *curve[-1], "se"),
    ]
    drawn = evidence_chart(marked, LONGEST + 50, 80, behind)
    drawn["marks"].append(label("  marked", "evidence", marked.tokens, -marked.log10_p, "e"))
    at = min(values["step"], setup.tokens - 1)
    return {
        "chart": drawn,
        "verdicts": [
            f"{wording.headline(r)}: 1 in {wording.one_in(r.log10_p)}" for r in (marked, plain)
        ],
        "log10_p": marked.log10_p,
        "marked": _pieces(marked, draft.ids(setup.tokens)),
        "plain": shaded(plain),
        "step": _step(draft, at),
        "trials": _tally(outcomes),
    }


@cache
def _pocket(data: Fixtures) -> Pocket:
    return Pocket(data["pocket.json"]["tokens"])


@cache
def _prompt() -> list[int]:
    return gpt2().encode(f" {PROMPT}")


@lru_cache(maxsize=8)
def _draft(
    data: Fixtures, scheme: str | None, settings: Any, key: str, seed: int, temperature: float
) -> _Draft:
    marker = Detector(scheme, key, **dict(settings)).scheme if scheme else None
    return _Draft(_pocket(data), Writer(marker, _prompt(), seed), temperature)


def _drafts(data: Fixtures, setup: Setup) -> tuple[_Draft, _Draft]:
    """Marked, and plain. Each is cached by only what it depends on."""
    dice = setup.seed, setup.temperature
    marked = _draft(data, setup.scheme, setup.settings, setup.writer_key, *dice)
    return marked, _draft(data, None, (), "", *dice)


@lru_cache(maxsize=4)
def _results(data: Fixtures, setup: Setup) -> list[Result]:
    """The marked passage and its plain twin, each edited and then checked."""
    detector, texts = Detector(setup.scheme, setup.checker_key, **dict(setup.settings)), []
    for draft in _drafts(data, setup):
        text = gpt2().decode(draft.ids(setup.tokens)).strip()
        texts.append(Editor(text, setup.seed).edited(setup.edits / 100) if setup.edits else text)
    return list(map(detector.detect, texts))


@lru_cache(maxsize=2 * TRIALS)
def _trial(data: Fixtures, setup: Setup, trial: int) -> list[bool]:
    """The same again with a new seed and new keys, which match if the reader's two do."""
    keys = setup.writer_key, setup.checker_key
    writer, checker = (str(derive(f"trial/{trial}", key_number(key))) for key in keys)
    fresh = setup._replace(
        writer_key=writer, checker_key=checker, seed=100 + setup.seed * TRIALS + trial
    )
    return [result.verdict == "detected" for result in _results.__wrapped__(data, fresh)]


def _pieces(result: Result, written: list[int]) -> list[list[Any]]:
    """[text, shade, mark, explanation, the step that wrote it], through any edits."""
    unedited, step_of = gpt2().encode(gpt2().decode(written).strip()), origins(written, result.ids)
    both = zip(edited_pieces(result, unedited), pieces(result, 0, result.tokens), strict=True)
    return [[*piece, explain(result, at.start), step_of[at.start]] for piece, (_, at) in both]


def _step(draft: _Draft, at: int) -> Frame:
    ids, p, chosen = draft.steps[at]
    before = gpt2().decode([*_prompt(), *draft.writer.ids[:at]][-3:]).strip()
    drawn = steps.Step(before, ids, p).against("With the key", chosen.q, "evidence")
    how = (
        "The key reweighted these odds."
        if chosen.trace
        else "This window had come before, so the step was left unmarked."
    )
    return {
        "text": f"Step {at + 1} chose “{steps.word(chosen.token)}”. {how}",
        "table": drawn | {"strong": [ids.index(chosen.token)], "spare": CANDIDATES - len(ids)},
    }


def _tally(outcomes: list[list[bool]]) -> Frame:
    runs = len(outcomes)
    hits = [sum(outcome[which] for outcome in outcomes) for which in (0, 1)]
    shares = [
        panels.bar(n / max(runs, 1), "evidence", f"{n / runs:.1%}" if runs else "–") for n in hits
    ]
    rows = zip(["Marked, detected", "Plain, falsely flagged"], shares, strict=True)
    return {
        "runs": runs,
        "table": panels.table([f"After {wording.count(runs, 'run')}", "Share"], rows),
    }


FIGURE = Figure(
    "The simulator",
    "A toy: the pocket model, which learnt from {model}’s output which words follow which.",
    ("pocket.json", "passages.json"),
    controls,
    frame,
    view="simulator",
    constants=constants,
)

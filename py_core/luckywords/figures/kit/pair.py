"""What the simulator and the live model share: any scheme's dials, and marked beside plain."""

from collections.abc import Sequence
from typing import Any

from ... import wording
from ...result import Result
from ...schemes import SCHEMES
from .chart import label, mark
from .declare import Control, Frame, Values, choice, slider
from .detection import evidence_chart, evidence_curve

LONGEST = 300


def scheme_controls() -> list[Control]:
    schemes = choice("scheme", "Scheme", {name: s.title for name, s in SCHEMES.items()}, "model")
    dials = {s.name: s for scheme in SCHEMES.values() for s in scheme.declared if s.stops}
    return [
        schemes._replace(default="textgrain"),
        *(slider(s.name, s.label, s.default, s.stops, "model", "{:g}") for s in dials.values()),
    ]


def writing_controls() -> list[Control]:
    temperatures = [n / 10 for n in range(2, 21)]
    return [
        slider("tokens", "Length", 150, range(20, LONGEST + 1, 10), "model"),
        slider("temperature", "Temperature", 1.0, temperatures, "model", "{:.1f}"),
        slider("seed", "Seed", 0, range(100), "model"),
    ]


def dials() -> dict[str, list[str]]:
    """The controls that each scheme has a use for."""
    return {name: [s.name for s in scheme.declared if s.stops] for name, scheme in SCHEMES.items()}


def settings(values: Values) -> tuple[tuple[str, Any], ...]:
    return tuple((name, values[name]) for name in dials()[values["scheme"]])


def outcome(results: Sequence[Result], width: int) -> Frame:
    """`Outcome` in `site/src/kit/Outcome.tsx`, for the marked result and the plain."""
    marked, plain = results
    curve = evidence_curve(plain)
    crowded = marked.log10_p > min(-3, 3 * plain.log10_p)
    name = label(" plain", "plain", *curve[-1], "se" if crowded else "e")
    behind = [mark("line", "plain", curve), name]
    drawn = evidence_chart(marked, width, 80, behind)
    drawn["marks"].append(label("  marked", "evidence", marked.tokens, -marked.log10_p, "e"))
    return {
        "chart": drawn,
        "verdicts": [f"{wording.headline(r)}: 1 in {wording.one_in(r.log10_p)}" for r in results],
        "log10_p": marked.log10_p,
    }

"""The three views of a result that figures share: shaded text, running evidence and verdict."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, log10, sqrt

from ... import wording
from ...result import Result
from .chart import axis, chart, label, mark, round_ticks
from .declare import Frame

SHADES = (0.25, 1.0, 1.7, 2.8)  # standard deviations above chance at which the shading deepens


def pieces(result: Result, start: int, end: int) -> Iterator[tuple[str, range]]:
    """The text as given, from token `start` to `end`, cut into (text, the tokens it holds).

    Tokens that share a character, as those of an emoji do, stay in one piece.
    """
    assert result.source
    text, cuts = result.source.tidied.original, []
    for at in range(start, result.tokens):
        cut = result.offsets(at, at + 1)[0] if at else 0
        if at and (cut < result.offsets(at - 1, at)[1] or _clings(text, cut)):
            continue
        cuts.append((at, cut))
        if at >= end:
            break
    else:
        cuts.append((result.tokens, len(text)))
    for (first, a), (last, b) in pairwise(cuts):
        yield text[a:b], range(first, last)


def shade(result: Result, tokens: range) -> int:
    """0 for no better than chance, up to 4 for very lucky; -1 where nothing was scored."""
    null = result.evidence.scheme.null
    scores = [result.scores[at] for at in tokens if result.counted[at]]
    if not scores:
        return -1
    z = (sum(scores) - len(scores) * null.mean) / sqrt(len(scores) * null.variance)
    return bisect_right(SHADES, z)


def verdict(result: Result) -> Frame:
    return {
        "verdict": result.verdict,
        "log10_p": result.log10_p,
        "headline": wording.headline(result),
        "explanation": wording.explanation(result),
        "numbers": wording.numbers(result),
    }


def evidence_chart(
    result: Result, width: int, top: float, behind: Sequence[Frame] = (), points: int = 120
) -> Frame:
    """Evidence against tokens read, on a square-root scale that shows 1 in 10 and 1 in 10^60."""
    lengths = [*range(0, result.tokens, ceil(result.tokens / points)), result.tokens]
    curve = [(n, -p) for n, p in zip(lengths, result.running(lengths), strict=True)]
    top = max(top, 1.05 * max(height for _, height in curve))
    line = -log10(result.level)
    top = max(top, line * 3)

    ticks = [(0.0, "1 in 1"), (line, f"1 in {wording.one_in(-line)}")]
    for power in (unit * 10**k for k in range(1, 8) for unit in (1, 2, 3, 6)):
        if sqrt(power / top) - sqrt(ticks[-1][0] / top) > 0.2 and power > ticks[-1][0]:
            ticks.append((power, f"1 in 10^{power}"))
    marks = [
        *behind,
        mark("line", "plain", [(0, line), (width, line)], dashed=True),
        label("threshold", "plain", width, line, "nw"),
        mark("line", "evidence", curve),
        mark("dots", "evidence", curve[-1:]),
    ]
    return chart(
        axis(0, width, round_ticks(width), "tokens read"),
        axis(0, top, ticks, "How rarely chance does this well", "sqrt"),
        marks,
        f"Evidence as the text is read. After {result.tokens:,} tokens it stands at 1 in"
        f" {wording.one_in(result.log10_p)}; the threshold is 1 in {wording.one_in(-line)}.",
    )


def _clings(text: str, at: int) -> bool:
    """Whether a cut here would part a letter from its mark, or an emoji from its modifier."""
    before, after = text[at - 1], text[at : at + 1]
    if after.isascii():
        return before == "\r" and after == "\n"
    modifier = "\U0001f3fb" <= after <= "\U0001f3ff" or after >= "\U000e0020"
    return modifier or "\u200d" in (before, after) or unicodedata.category(after)[0] == "M"

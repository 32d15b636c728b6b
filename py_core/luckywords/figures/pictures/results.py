"""The views of a result that figures share: shaded text, walk and verdict."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, pairwise
from math import sqrt
from typing import TypeAlias, TypedDict

from ...detection import wording
from ...detection.evidence import Evidence, evidence_for, grams_of
from ...detection.result import Result, Verdict
from ...distance import align
from ...errors import InputError
from ...schemes import Scheme, make_scheme
from ..kit.panels import Piece, piece
from ..kit.walk import Trail, WalkPanel, walk

LONGEST = 6000  # characters in a passage that the reader edits
SHADES = (0.25, 1.0, 1.7, 2.8)  # standard deviations above chance at which the shading deepens
MOST_SPANS = 50
RUN, MUCH = 5, 15  # tokens: in a row, to be ours; and added, to be more than an edit

Settings: TypeAlias = tuple[tuple[str, object], ...]


class VerdictData(TypedDict):
    verdict: Verdict
    log10_p: float
    headline: str
    explanation: str
    numbers: str
    note: str


def pieces(result: Result, start: int, end: int) -> Iterator[tuple[str, range]]:
    """The text as given, from token `start` to `end`, cut into (text, the tokens it holds).

    Tokens that share a character, as those of an emoji do, stay in one piece.
    """
    assert result.source
    text, cuts, reached = result.source.tidied.original, [], 0
    if start:
        reached = result.offsets(start - 1, start)[1]
    for at in range(start, result.tokens):
        (cut, ending), before = result.offsets(at, at + 1), reached
        reached = ending
        if at and (cut < before or _clings(text, cut)):
            continue
        cuts.append((at, cut if at else 0))
        if at >= end:
            break
    else:
        cuts.append((result.tokens, len(text)))
    for (first, a), (last, b) in pairwise(cuts):
        yield text[a:b], range(first, last)


def shade(result: Result, tokens: range) -> int:
    """0 for no better than chance, up to 4 for very lucky; -1 where nothing was scored."""
    null = result.evidence.scheme.null
    counted = result.counted[tokens.start : tokens.stop]
    if not (n := counted.count(True)):
        return -1
    total = sum(compress(result.scores[tokens.start : tokens.stop], counted))
    z = (total - n * null.mean) / sqrt(n * null.variance)
    return bisect_right(SHADES, z)


def verdict(result: Result, note: str = "") -> VerdictData:
    return VerdictData(
        verdict=result.verdict,
        log10_p=result.log10_p,
        headline=wording.headline(result),
        explanation=wording.explanation(result),
        numbers=wording.numbers(result),
        note=note,
    )


def shaded(result: Result) -> list[Piece]:
    """The whole text, shaded by its luck."""
    return [piece(text, shade(result, tokens)) for text, tokens in pieces(result, 0, result.tokens)]


def edited_pieces(
    result: Result, before: Sequence[int], broken: Sequence[bool] = ()
) -> list[Piece]:
    """`shaded`, marking what differs from `before`, and any token whose window is `broken`."""
    marks = {at: "broken" for at, is_broken in enumerate(broken) if is_broken}
    for kind, _, at in align(before, result.ids):
        marks[min(at, result.tokens - 1)] = "broken gap" if kind == "delete" else "changed"
    return [
        piece(text, shade(result, tokens), next(filter(None, map(marks.get, tokens)), ""))
        for text, tokens in pieces(result, 0, result.tokens)
    ]


def leftovers(example: Sequence[int], typed: Sequence[int]) -> str:
    """A caution, where a reader has added much of their own and some of our example remains."""
    runs = set(zip(*grams_of(example, RUN - 1), strict=True))
    ours = sum(run in runs for run in zip(*grams_of(typed, RUN - 1), strict=True))
    added = sum(edit.kind == "insert" for edit in align(example, typed))
    new = len(typed) - ours
    if ours < RUN or (added < MUCH and new < len(typed) / 2):
        return ""
    return "Your text still holds some of our passage, and that is scored too."


def explain(result: Result, at: int) -> str:
    scheme, first = result.evidence.scheme, result.evidence.first[at]
    if result.counted[at]:
        why = scheme.describe(result.scores[at])
    elif first == at:
        why = "Not scored: it comes before a full window of context."
    else:
        why = f"Not scored: its context already came before token {first + 1:,}."
    return f"Token {at + 1:,}, id {result.ids[at]}. {why}"


def refuse_long(text: str) -> str:
    if len(text) > LONGEST:
        raise InputError(f"this figure holds {LONGEST:,} characters; “Test a key” takes more")
    return text


def wrong_keys(result: Result, count: int) -> list[Evidence]:
    """The same tokens under `count` other keys."""
    scheme = result.evidence.scheme
    return _wrong_keys(scheme.name, tuple(scheme.settings.items()), tuple(result.ids), count)


@lru_cache(maxsize=4)
def _wrong_keys(name: str, settings: Settings, ids: tuple[int, ...], count: int) -> list[Evidence]:
    return [evidence_for(_wrong_scheme(name, settings, n), ids) for n in range(count)]


@lru_cache(maxsize=256)
def _wrong_scheme(name: str, settings: Settings, number: int) -> Scheme:
    return make_scheme(name, f"wrong key {number}", dict(settings))


def result_walk(
    result: Result,
    *,
    label: str | None = "",
    wrong: Sequence[Evidence] = (),
    beside: Trail | None = None,
    width: int = 0,
    top: float = 0,
    coins: bool = False,
) -> WalkPanel:
    """A result's walk, with its gate and any marked spans. See `walk` for the options.

    Its title speaks of `coins` only where the figure shows some.
    """
    null = result.evidence.scheme.null
    side = "above" if result.whole_text_passes else "below"
    said = f"Luck added up over {wording.count(result.tokens, 'token')}. It ends {side} the gate."
    drawn = walk(
        null,
        result.evidence,
        result.level / result.tries,
        said,
        label=label,
        wrong=wrong,
        beside=beside,
        width=width,
        top=top,
    )
    if not coins:
        drawn["title"] = "The words’ luck, added up: flagged if it ends above the gate"
    return drawn | {"spans": [(a, b) for a, b, _ in result.token_spans[:MOST_SPANS]]}


def _clings(text: str, at: int) -> bool:
    """Whether a cut here would part a letter from its mark, or an emoji from its modifier."""
    before, after = text[at - 1], text[at : at + 1]
    if after.isascii():
        return before == "\r" and after == "\n"
    modifier = "\U0001f3fb" <= after <= "\U0001f3ff" or after >= "\U000e0020"
    return modifier or "\u200d" in (before, after) or unicodedata.category(after)[0] == "M"

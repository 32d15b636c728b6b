"""What “Watermarks in the world” asserts."""

from collections.abc import Callable
from statistics import fmean
from typing import Any

from ..figures.world import style
from ..fixtures.files import Fixtures
from .scene_claims import panel_of, panels_of


def _task(data: Fixtures, scheme: str, task: str) -> Any:
    return data["assistant.json"]["methods"][scheme]["tasks"][task]


def _needs(data: Fixtures, scheme: str, name: str) -> int:
    """At least this many tokens."""
    task = _task(data, scheme, name)
    return int(task["tokens_for_95"] or task["longest_tried"])


def _base_needs(data: Fixtures) -> float:
    return float(data["power.json"]["methods"]["gumbel"]["tokens_for_95"] or "inf")


def _towers_are_luckier(data: Fixtures) -> bool:
    towers = [t for t in panel_of(data, "skyline", "skyline")["towers"] if t["coin"]]
    tall = [t["coin"]["fill"] for t in towers if t["height"] > 0.3]
    flat = [t["coin"]["fill"] for t in towers if t["height"] < 0.1]
    return bool(fmean(tall) > fmean(flat) + 0.1)


def _stories_have_room(data: Fixtures) -> bool:
    story, *sure = (_task(data, "gumbel", t)["entropy"] for t in ("story", "code", "proofreading"))
    return bool(story > 4 * max(sure))


def _a_paragraph_is_enough(data: Fixtures) -> bool:
    length = _task(data, "gumbel", "essay")["length"]
    return bool(_base_needs(data) < _needs(data, "gumbel", "essay") < length)


def _kinds_differ(data: Fixtures) -> bool:
    rates = style.by_style(data, style.EVERY_KIND).false_alarms(0.05).values()
    return max(rates) > 0.1 and min(rates) < 0.015


def _mark_ignores_the_kind(data: Fixtures) -> bool:
    """Each kind gets about 5% over the keys, and under no key is one far off."""
    by_key = [style.by_mark(data, key).false_alarms(0.05) for key in style.keys(data)]
    by_kind = [[rates[kind] for rates in by_key] for kind in by_key[0]]
    return all(0.04 < fmean(rates) < 0.06 and max(rates) < 0.12 for rates in by_kind)


def _numbers_read(data: Fixtures, stranger: bool) -> list[bool | None]:
    """For every fourth number: whether it was read rightly, or None if nothing was read."""
    found = {
        number: panel_of(data, "message", "messages", number=number, stranger=stranger)["found"]
        for number in range(1, 256, 4)
    }
    return [None if read is None else read == number for number, read in found.items()]


def _each_has_its_weakness(data: Fixtures) -> bool:
    drawn = panels_of(data, "survives", "carriers", "journey")
    left = [[carrier["found"] for carrier in each["carriers"]] for each in drawn]
    return left == [[True] * 3, [False, True, True], [True, False, True], [False] * 3]


WORLD_CLAIMS: dict[str, Callable[[Fixtures], bool]] = {
    "luck-lives-on-the-towers": _towers_are_luckier,
    "stories-have-room": _stories_have_room,
    "code-needs-far-more": lambda d: _needs(d, "gumbel", "code") > 20 * _base_needs(d),
    "a-paragraph-is-enough": _a_paragraph_is_enough,
    "a-faint-mark-needs-more": lambda d: (
        _needs(d, "textgrain", "essay") > _needs(d, "gumbel", "essay")
    ),
    "sure-answers-go-undetected": lambda d: all(
        _task(d, scheme, task)["rate"][0] < 0.5
        for scheme in d["assistant.json"]["methods"]
        for task in ("code", "sum", "proofreading")
    ),
    "style-works": lambda d: style.by_style(d, "novel").rate(style.MACHINE, 0.05) > 0.9,
    "style-depends-on-the-kind": _kinds_differ,
    "the-mark-ignores-the-kind": _mark_ignores_the_kind,
    "the-number-is-read": lambda d: fmean(r is True for r in _numbers_read(d, False)) > 0.95,
    "a-stranger-reads-nothing": lambda d: fmean(r is None for r in _numbers_read(d, True)) > 0.95,
    "each-carrier-has-its-weakness": _each_has_its_weakness,
}

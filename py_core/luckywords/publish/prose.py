"""Check what a page takes from the fixtures: its numbers, figures, claims and "try this" links."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import parse_qsl, quote

from ..errors import InputError
from ..figures import figure, figure_names
from ..figures.kit.declare import Control, Fixtures
from ..settings import refuse_unknown
from .claims import CLAIMS

_NUMBER = re.compile(r"(?<!{){{<\s*var\s+(\S+?)\s*>}}")
_FIGURE = re.compile(r"(?<!{){{<\s*include\s+/_figures/(\S+?)\.qmd")
_CLAIM = re.compile(r'\]{claim="?([\w-]+)')
_LINK = re.compile(r'\(#(\w+)\){set="([^"]*)"}')


def prepare_page(page: Path, name: str, numbers: Iterable[str], data: Fixtures) -> None:
    """Refuse a staged page that is wrong, and turn its links' settings into values for the page."""
    prose = page.read_text("utf-8-sig")
    shown, claims = _FIGURE.findall(prose), _CLAIM.findall(prose)
    refuse_unknown(f"{name}: there is no number", _NUMBER.findall(prose), numbers)
    refuse_unknown(f"{name}: there is no figure", shown, figure_names())
    refuse_unknown(f"{name}: there is no claim", claims, CLAIMS)
    if twice := [each for each in shown if shown.count(each) > 1]:
        raise InputError(f"{name}: the figure {twice[0]} can appear only once on a page")
    if false := [claim for claim in claims if not CLAIMS[claim](data)]:
        raise InputError(
            f"{name}: the fixtures contradict the claim {false[0]}: reword it, and drop its mark"
        )

    def resolve(link: re.Match[str]) -> str:
        refuse_unknown(f"{name}: this page has no figure", [link[1]], shown)
        controls = {control.name: control for control in figure(link[1]).controls(data)}
        given = dict(parse_qsl(link[2]))
        refuse_unknown(f"{name}: {link[1]} has no control", given, controls)
        values = {field: _value(controls[field], text, name) for field, text in given.items()}
        return f'(#{link[1]}){{data-set="{quote(json.dumps(values))}"}}'

    page.write_text(_LINK.sub(resolve, prose), "utf-8")


def _value(control: Control, text: str, page: str) -> object:
    """`first` and `last` stand for the ends of a slider, wherever the fixtures put them."""
    if control.kind == "text":
        return text
    stops = [stop for stop, _ in control.stops] or [False, True]
    spelt = {f"{stop:g}" if type(stop) is float else str(stop).lower(): stop for stop in stops}
    spelt |= {"first": stops[0], "last": stops[-1]}
    refuse_unknown(f"{page}: {control.name} has no value", [text.lower()], spelt)
    return spelt[text.lower()]

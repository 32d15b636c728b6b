"""Check what a page takes from the fixtures: its figures, numbers, claims and "try this" links."""

import json
from base64 import b64decode
from collections import Counter
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from ..errors import InputError
from ..figures import figure_names
from ..figures.kit.declare import Values
from ..fixtures.files import Fixtures
from ..settings import refuse_unknown
from .absent import REBUILD, absent, require_files
from .claims import CLAIMS
from .numbers import LATER_NUMBERS, variables
from .page import Page, Tag
from .presets import read_presets, spell

_UNKNOWN_NUMBER = "?var:"  # what Quarto prints, in bold, before a name that it lacks


class Placed(NamedTuple):
    """A figure on a page. `id` is its element's, and `tag` marks its place.

    `links` are the values that the page's prose can give it.
    """

    name: str
    presets: dict[str, Any]
    id: str
    tag: Tag
    links: list[Values]


def read_prose(page: Page, data: Fixtures) -> list[Placed]:
    """Refuse a page that is wrong, spell out its links' values, and list its figures."""
    try:
        placed = _figures(page, data)
        _check_claims(page, data)
        _resolve_links(page, placed, data)
    except InputError as error:
        raise InputError(f"{page.source}: {error}") from None
    return list(placed.values())


def check_numbers(page: Page, data: Fixtures) -> None:
    for text in page.strong_texts:
        if text.startswith(_UNKNOWN_NUMBER):
            name = text.removeprefix(_UNKNOWN_NUMBER)
            complaint = f"{page.source}: there is no number"
            if lacking := absent(LATER_NUMBERS, data):
                without = f"the fixtures lack {', '.join(lacking)} ({REBUILD})"
                complaint = f"{page.source}: {without}, and there is no number"
            refuse_unknown(complaint, [name], variables(data))


def _figures(page: Page, data: Fixtures) -> dict[str, Placed]:
    """By the names that links use: `race` for the first of its kind, and then `race-2`."""
    placed, seen = {}, Counter[str]()
    for tag in page.having("data-luckywords"):
        wanted = json.loads(b64decode(tag.attributes["data-luckywords"]))
        name = wanted["name"]
        refuse_unknown("there is no figure", [name], figure_names())
        require_files(name, data)
        seen[name] += 1
        label = free_id = name if seen[name] == 1 else f"{name}-{seen[name]}"
        while page.has_id(free_id):  # a heading may have the figure's name
            free_id += "-figure"
        presets = read_presets(name, wanted.get("presets", {}), data)
        placed[label] = Placed(name, presets, free_id, tag, [])
    return placed


def _check_claims(page: Page, data: Fixtures) -> None:
    marked = [tag for tag in page.having("data-claim") if tag.name == "span"]
    claims = [tag.attributes["data-claim"] for tag in marked]
    refuse_unknown("there is no claim", claims, CLAIMS)
    if false := [claim for claim in claims if not CLAIMS[claim](data)]:
        raise InputError(
            f"the fixtures contradict the claim {false[0]}: reword it, and drop its mark"
        )


def _resolve_links(page: Page, placed: dict[str, Placed], data: Fixtures) -> None:
    for tag in page.having("data-set"):
        if not (href := tag.attributes.get("href", "")).startswith("#"):
            continue
        label = href.lstrip("#/")  # a deck's links begin with "#/"
        refuse_unknown("this page has no figure", [label], placed)
        given = dict(parse_qsl(tag.attributes["data-set"], keep_blank_values=True))
        values = read_presets(placed[label].name, given, data)
        placed[label].links.append(values)
        spelt = urlencode({name: spell(value) for name, value in values.items()})
        page.set_attributes(
            tag, tag.attributes | {"href": f"#{placed[label].id}", "data-set": spelt}
        )

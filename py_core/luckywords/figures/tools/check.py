"""The check page: any text or token ids against any scheme and key."""

import json
from functools import lru_cache
from math import log10
from typing import TypedDict

from ...detection import wording
from ...detection.detector import Detector
from ...detection.result import Result
from ...fixtures.files import Fixtures
from ...progress import Work
from ...text.token_ids import is_id_list, parse_ids
from ..kit.declare import Control, Figure, Values, choice
from ._check_answer import CheckAnswer, all_of, answer, is_demo_key
from ._check_examples import CheckExample, examples
from ._check_tokenizers import chosen_tokenizer

# From this length, about 250 words, a marked paragraph can be lost in the test of the whole text.
LONG_CHARACTERS, LONG_IDS = 1500, 300

_latest: dict[tuple[object, ...], Result] = {}  # so that turning a page does not score again


class TestedFor(TypedDict):
    """`scheme` is a scheme's name, or "all", which has no detector `json`."""

    scheme: str
    title: str
    json: str


class CheckFrame(TypedDict):
    """While there is no text there is no `answer`, and `result` says what will be done."""

    tested_for: TestedFor
    result: str
    answer: CheckAnswer | None


class SettingField(TypedDict):
    name: str
    default: str
    meaning: str
    choices: tuple[str, ...]


class CheckConstants(TypedDict):
    examples: list[CheckExample]
    settings: dict[str, list[SettingField]]
    tokenizer: str


def controls(data: Fixtures) -> list[Control]:
    schemes = {name: scheme.title for name, scheme in data.schemes.items()}
    alphas = {10.0**-n: f"1 in {wording.one_in(-n)}" for n in (2, 3, 4, 6)}
    searches = {"long": "In a long text", "true": "Always", "false": "Never"}
    return [
        Control("text", "text", "Your text, or token ids as a JSON array", ""),
        choice(
            "scheme",
            "Scheme",
            {"auto": "To suit the key", "all": all_of(schemes).capitalize()} | schemes,
        ),
        Control("key", "text", "Key", data.key, tone="key"),
        Control("settings", "text", "Settings", {}),
        Control("detector", "text", "Detector JSON", ""),
        Control("tokenizer", "text", "Tokenizer file", ""),
        choice("alpha", "False alarms allowed", alphas),
        choice("locate", "Look for a marked part", searches),
        Control("page", "text", "Page of tokens", 0),
    ]


def constants(data: Fixtures) -> CheckConstants:
    fields = {
        name: [
            SettingField(name=s.name, default=str(s.default), meaning=s.meaning, choices=s.choices)
            for s in scheme.declared
        ]
        for name, scheme in data.schemes.items()
    }
    return CheckConstants(examples=examples(data), settings=fields, tokenizer=data.tokenizer.name)


def frame(values: Values, data: Fixtures) -> Work[CheckFrame]:
    setup = (values[name] for name in ("detector", "tokenizer", "scheme", "key"))
    tried = _detectors(*setup, json.dumps(values["settings"]), data)
    tested_for, text = _tested_for(tried, values["detector"]), values["text"]
    if not text.strip():
        return CheckFrame(
            tested_for=tested_for, result=_invitation(tested_for, values), answer=None
        )

    question = (tried, text, values["alpha"], values["locate"])
    if question not in _latest:
        _latest.clear()
        _latest[question] = yield from _testing(*question)
    found = answer(_latest[question], tried, text, values["page"], data)
    return CheckFrame(tested_for=tested_for, result="", answer=found)


@lru_cache(maxsize=4)
def _detectors(
    file: str, label: str, scheme: str, key: str, settings: str, data: Fixtures
) -> tuple[Detector, ...]:
    """Unless one scheme is named, the demo key tries them all, since the site writes with each."""
    if file:
        return (data.detector_from(file, chosen_tokenizer(label) if label else None),)
    given, tokenizer = json.loads(settings), chosen_tokenizer(label) if label else data.tokenizer
    if scheme == "auto":
        gumbel = Detector.configured("gumbel", key, given, tokenizer)
        if given or not is_demo_key(gumbel, data):
            return (gumbel,)
    kinds = [data.schemes[scheme]] if scheme in data.schemes else data.schemes.values()
    return tuple(Detector.configured(kind, key, given, tokenizer) for kind in kinds)


def _tested_for(tried: tuple[Detector, ...], file: str) -> TestedFor:
    if len(tried) > 1:
        return TestedFor(scheme="all", title=f"{all_of(tried)} schemes", json="")
    detector = tried[0]
    title = detector.scheme.title
    if file:
        title += f", with the tokens of {detector.tokenizer_name}"
    return TestedFor(scheme=detector.scheme.name, title=title, json=detector.to_json())


def _invitation(tested_for: TestedFor, values: Values) -> str:
    search = {"long": ", and a long text is searched for marked parts", "true": ", and searched"}
    return (
        f"Paste a text, open a file or pick an example. It is tested for {tested_for['title']}"
        f"{search.get(values['locate'], '')}. A mark counts as found if chance would score as high"
        f" in only 1 text in {wording.one_in(log10(values['alpha']))}."
    )


def _testing(tried: tuple[Detector, ...], text: str, alpha: float, locate: str) -> Work[Result]:
    given = parse_ids(text) if is_id_list(text) else text
    is_long = len(given) > (LONG_CHARACTERS if isinstance(given, str) else LONG_IDS)
    search = locate == "true" or (locate == "long" and is_long)
    return Detector.best_of_several(tried, given, alpha=alpha, locate=search)


FIGURE = Figure(
    "Test a key",
    "Nothing you type or open leaves your browser.",
    ("passages.json", "human.json"),
    controls,
    frame,
    view="check",
    constants=constants,
)

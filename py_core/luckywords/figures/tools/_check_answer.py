"""What the check page says of a result. Its download is made from the same sentences."""

import hashlib
import json
from collections.abc import Iterator, Sequence, Sized
from typing import TypedDict

from ...detection import wording
from ...detection.detector import Detector
from ...detection.result import Result
from ...fixtures.files import Fixtures
from ...keyed import key_number
from ...text.tokenizer import GPT2_NAMES, Tokenizer, gpt2
from ..kit.walk import WalkPanel
from ..pictures.results import MOST_SPANS, VerdictData, result_walk, verdict
from ._check_examples import borrowed_from, examples
from ._check_pages import MarkedPart, TokenPage, marked_parts, token_page

DEMO_KEY = (
    "This is the site’s public demo key, which no chatbot uses. Unless the text came from this"
    " site, any mark that it finds is a false alarm."
)


class CheckAnswer(TypedDict):
    """`lead` stands above the verdict, and is a caution if the text is the reader's `own`."""

    lead: str
    own: bool
    verdict: VerdictData
    parts: list[MarkedPart]
    walk: WalkPanel
    remarks: list[str]
    page: TokenPage
    download: str


def is_demo_key(detector: Detector, data: Fixtures) -> bool:
    return detector.scheme.number == key_number(data.key)


def all_of(schemes: Sized) -> str:
    """There are four, unless the site's author has added some."""
    return "all four" if len(schemes) == 4 else f"all {len(schemes)}"


def answer(
    result: Result, tried: Sequence[Detector], text: str, page: int, data: Fixtures
) -> CheckAnswer:
    demo_key = is_demo_key(tried[0], data)
    example = next((each for each in examples(data) if each["text"] == text), None)
    lead = example["about"] if example else " ".join(_cautions(result, text, demo_key, data))
    shown = verdict(result, _note(result, own_text_under_demo_key=demo_key and not example))
    shown["explanation"] = f"{_schemes_tested(result, tried)} {shown['explanation']}"
    remarks = list(_remarks(result))
    speller = _speller(tried[0])
    parts = marked_parts(result, speller)

    scheme = result.evidence.scheme
    first = [lead if not example else f"{wording.ONLY_THIS_KEY} {lead}", shown["note"]]
    usual = wording.false_alarms(result), wording.NOT_AUTHORSHIP, wording.NO_CHATBOTS
    first += [caution for caution in usual if caution not in shown["note"]]
    download = {
        "read_this_first": " ".join(first),
        "result": f"{shown['headline']}. {shown['explanation']} {shown['numbers']}.",
        "remarks": remarks,
        **result.to_dict(),
        "alpha": result.alpha,
        "hidden_characters": wording.hidden_characters(result),
        "schemes_tried": [each.scheme.name for each in tried],
        "scheme": scheme.name,
        "key": scheme.key if demo_key else "withheld, since a result may be passed on",
        "settings": scheme.settings,
        "tokenizer": tried[0].tokenizer_name,
        "text_sha256": hashlib.sha256(text.encode(errors="replace")).hexdigest(),
    }
    return CheckAnswer(
        lead=lead,
        own=not example,
        verdict=shown,
        parts=parts,
        walk=result_walk(result),
        remarks=remarks,
        page=token_page(result, page, speller),
        download=json.dumps(download, indent=2, ensure_ascii=False) + "\n",
    )


def _speller(detector: Detector) -> Tokenizer | None:
    if not isinstance(detector.tokenizer, str):
        return detector.tokenizer
    return gpt2() if detector.tokenizer in GPT2_NAMES else None


def _cautions(result: Result, text: str, demo_key: bool, data: Fixtures) -> Iterator[str]:
    yield wording.ONLY_THIS_KEY
    if demo_key and (title := borrowed_from(text, data)):
        yield f"This text includes words from the site’s {title} example, which carry the mark."
    elif demo_key:
        yield DEMO_KEY
    if wording.mistaken_for_text(result):
        yield "This looks like token ids, but was scored as text: write ids as [464, 3329, 373]."


def _schemes_tested(result: Result, tried: Sequence[Detector]) -> str:
    title = result.evidence.scheme.title
    if len(tried) == 1:
        return f"Tested for {title}."
    if result.verdict == "detected":
        return f"Of {all_of(tried).replace('all', 'the')} schemes, it fits {title}."
    return f"Tested for {all_of(tried)} schemes."


def _note(result: Result, own_text_under_demo_key: bool) -> str:
    if result.verdict != "detected":
        return wording.NOT_AUTHORSHIP
    if own_text_under_demo_key:
        return f"It is no evidence against anyone. {wording.false_alarms(result)}"
    return wording.false_alarms(result)


def _remarks(result: Result) -> Iterator[str]:
    yield from result.evidence.scheme.remarks
    if restored := wording.restored(result):
        yield restored
    if hidden := wording.hidden_characters(result):
        yield f"Hidden characters found, and left out of the score: {'; '.join(hidden)}."
    if not result.source:
        yield "Read as token ids, and scored untouched."
    if (parts := len(result.token_spans)) > MOST_SPANS:
        yield f"Of {parts:,} marked parts, the page lists {MOST_SPANS}, and the download all."

"""What the story shows after its passage is checked: some edits, and a false alarm."""

from math import log10

from ...detection.evidence import evidence_for
from ...detection.result import Result
from ...edits import substitutes
from ...fixtures.files import Fixtures
from ...schemes import Scheme
from ...simulate.transcript import Transcript
from ..kit import vocabulary
from ..kit.walk import WalkPanel
from ..pictures.damage import tiles_of
from ..pictures.machine import Reading, Writing, reading
from ..pictures.results import result_walk, verdict

ARROW, SWAPS = " → ", 3


def swaps(
    data: Fixtures, transcript: Transcript, written: Writing, before: Reading
) -> dict[str, Reading]:
    """The passage with one word changed, for a few words spread along it, by the change's name."""
    words = [tile["text"] for tile in written["tiles"]]
    last = len(words) - written["window"] - 3  # so that some untouched coins follow
    options = []
    for at in range(written["window"], last):
        whole = words[at].startswith(" ") and not words[at + 1][0].isalpha()
        rank, others = substitutes(words[at].strip())
        if whole and others and len(words[at]) > 4:
            options.append((rank, at, others[0]))

    edited = {}
    for _, at, new in sorted(sorted(options)[:SWAPS], key=lambda option: option[1]):
        result = _detect(
            data, transcript.scheme, "".join([*words[:at], f" {new}", *words[at + 1 :]])
        )
        own = before["walk"]["own"]
        beside = own and own | {"label": "before"}
        drawn: WalkPanel = result_walk(
            result, beside=beside, top=before["walk"]["high"], coins=True
        )
        edited[f"{words[at].strip()}{ARROW}{new}"] = reading(transcript, written, result, drawn)
    return edited


def false_alarm(data: Fixtures, scheme: Scheme, tokens: int) -> tuple[Reading | None, int, int]:
    """Human prose that the key flags, if any; how many extracts were tried; how many were flagged.

    An extract starts at every word. The one shown starts a sentence, if such a one is flagged.
    """
    words = " ".join(data["human.json"]["paragraphs"]).split()
    length = tokens * 4 // 5
    extracts = [" ".join(words[at : at + length]) for at in range(len(words) - length)]
    flagged = [
        text
        for text in extracts
        if evidence_for(scheme, data.tokenizer.encode(text)).log10_p <= log10(0.01)
    ]
    if not flagged:
        return None, len(extracts), 0
    result = _detect(data, scheme, max(flagged, key=lambda text: text[0].isupper()))
    found = Reading(
        key=vocabulary.key(scheme.key),
        tiles=tiles_of(result),
        checks=[],
        walk=result_walk(result, label="human words", coins=True),
        verdict=verdict(result) | {"headline": "Flagged, but a person wrote it"},
    )
    return found, len(extracts), len(flagged)


def _detect(data: Fixtures, scheme: Scheme, text: str) -> Result:
    return data.detector(scheme.name, scheme.key, **scheme.settings).detect(text)

"""Recognising input that is not the plain text or the token ids it was given as."""

import json
import re

from .errors import InputError

NOT_TEXT = (
    "this is not plain text in {encoding}: from a PDF or Word file, copy the text out or save it"
    " as plain text"
)
_IDS = re.compile(r"\ufeff?\s*\[[-0-9,\s]*\]\s*")
_BARE_NUMBERS = re.compile(r"[0-9,\s]+")


def refuse_documents(text: str) -> None:
    """Some documents decode without an error, and scoring their markup would mislead."""
    if text.startswith(("%PDF-", "{\\rtf")) or "\0" in text:
        raise InputError(NOT_TEXT.format(encoding="the encoding used") + ", in UTF-8")


def is_id_list(text: str) -> bool:
    return bool(_IDS.fullmatch(text))


def is_only_numbers(text: str) -> bool:
    return bool(_BARE_NUMBERS.fullmatch(text)) or is_id_list(text)


def parse_ids(text: str) -> list[int]:
    wanted = "token ids must be a JSON array of whole numbers, such as [464, 3329, 373]"
    try:
        ids = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{wanted}: {error}") from None
    if not isinstance(ids, list) or not set(map(type, ids)) <= {int}:
        raise InputError(wanted)
    return ids

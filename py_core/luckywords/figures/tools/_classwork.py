"""The class activity: from a class code, each pupil is dealt a key and a hand of passages."""

import random
from functools import cache, lru_cache
from typing import NamedTuple

from ...detection.detector import Detector
from ...detection.result import Result
from ...errors import InputError
from ...fixtures.files import Fixtures
from ...keyed import clean_key, derive, key_number
from ...text.tokenizer import Tokenizer
from ...text.tokenizer_json import from_json
from ..kit.declare import Control

LETTERS, PUPILS = "ABCDEF", 40
PRACTICE = 0  # the number of a hand that is no pupil's
FILES = "pool.json", "passages.json"
ASSISTANT_FILES = "class_answers.json", "assistant_tokenizer.json"
SOURCE = "Recorded: a model’s passages, screened by a word list. Nothing is sent anywhere."


class Pool(NamedTuple):
    model: str
    tokenizer: Tokenizer
    marked: dict[str, list[str]]  # by key
    plain: list[str]


class Hand(NamedTuple):
    key: str
    texts: dict[str, str]  # by letter
    marked: list[str]


def code_control() -> Control:
    return Control("code", "text", "Class code", "lighthouse", tone="key", remembered=True)


@cache
def pool_of(data: Fixtures) -> Pool:
    """The assistant's paragraphs, which read better, where the fixtures have enough of them."""
    answers_file, tokenizer_file = ASSISTANT_FILES
    answers = data[answers_file] if data.has(answers_file) else None
    if answers and answers["keys"] and len(answers["plain"]) >= len(LETTERS):
        source = data.path(tokenizer_file).read_text("utf-8")
        tokenizer = from_json(source=source, **answers["tokenizer"])
        return Pool(answers["model"], tokenizer, answers["keys"], answers["plain"])
    return Pool(data.model, data.tokenizer, data["pool.json"]["keys"], data["pool.json"]["plain"])


def deal(data: Fixtures, code: str, pupil: int) -> Hand:
    """One or two passages written under the pupil's key, among unmarked ones."""
    pool = pool_of(data)
    if not code.strip():
        raise InputError("type a class code: any word will do")
    if not pool.marked:
        raise InputError("these fixtures have no passages fit for the activity")
    # Pupils type the code, so its case and spacing do not matter.
    number = key_number(clean_key("".join(code.lower().split())))
    order, own = random.Random(number), random.Random(derive(f"pupil/{pupil}", number))
    keys = sorted(pool.marked, key=lambda _: order.random())
    key = keys[pupil % len(keys)]
    marked = pool.marked[key][: 1 + (own.random() < 0.5)]
    plain = sorted(pool.plain, key=lambda _: own.random())[: len(LETTERS) - len(marked)]
    texts = dict(zip(LETTERS, sorted(marked + plain, key=lambda _: own.random()), strict=False))
    return Hand(key, texts, [letter for letter, text in texts.items() if text in marked])


@lru_cache(maxsize=PUPILS)
def detector(data: Fixtures, key: str) -> Detector:
    return Detector("textgrain", key, tokenizer=pool_of(data).tokenizer)


@cache
def tested(data: Fixtures, key: str, text: str) -> Result:
    """For the pool's own passages, which a class tests under many keys."""
    return detector(data, key).detect(ids_of(data, text))


@cache
def ids_of(data: Fixtures, text: str) -> list[int]:
    return pool_of(data).tokenizer.encode(text)

"""The assistant's paragraphs for the class activity: some under each of many keys, some plain."""

import re
from typing import Any

from ...simulate import trials
from ...text.tokenizer_json import from_json
from .. import plans, screen
from ..answers import AnswerRun, answers, tokenizer_of
from ..config import Config
from ..context import Files, Lab
from ..runs import Method, Row

MARK = Method("textgrain", {"beta": 0.4})
TOKENS, FEWEST_WORDS = 120, 60
WEAKEST = -4  # log10 p. A mark must stand clear of the false alarms that the lesson sets it beside


def measure(lab: Lab) -> Files:
    config = lab.config
    runs = [plan(config, MARK, 0), plan(config, MARK, 1), plan(config, plans.PLAIN, 2)]
    *marked, plain = answers(lab, runs)
    named = tokenizer_of(lab, config["assistant.model"])
    tokenizer = from_json(**named)

    by_key: dict[str, list[str]] = {}
    for run, written in zip(runs, marked, strict=False):
        for row, answer in zip(run.rows, written, strict=True):
            text = paragraph(answer, config["assistant.avoid"])
            if text and trials.log10_p(MARK.detector(row.key, tokenizer), text) <= WEAKEST:
                by_key.setdefault(row.key, []).append(text)
    unmarked = [paragraph(answer, config["assistant.avoid"]) for answer in plain]
    return {
        "class_answers.json": {
            "model": config["assistant.model"].rstrip("/").split("/")[-1],
            "tokenizer": {"name": tokenizer.name, "size": tokenizer.size},
            "keys": by_key,
            "plain": list(dict.fromkeys(filter(None, unmarked))),
        },
        "assistant_tokenizer.json": tokenizer.source,
    }


def plan(config: Config, method: Method, turn: int) -> AnswerRun:
    """Each turn has the same keys, with other questions and seeds."""
    prompts = [*config["assistant.story"], *config["assistant.essay"]]
    count = 2 * config["assistant.answers"]
    rows = [
        Row(prompts[(i + 5 * turn) % len(prompts)], str(101 + i), config["seed"] + turn * count + i)
        for i in range(count)
    ]
    tokens = min(TOKENS, config["assistant.tokens"])
    shape = tokens, config["assistant.temperature"], config["top_k"]
    return AnswerRun(config["assistant.model"], method, rows, *shape, chat=True)


def paragraph(answer: dict[str, Any], avoid: list[str]) -> str:
    """Its whole sentences as one paragraph, or nothing if they are too few or unfit to show."""
    sentences = re.match(r".*[.!?][\"”]?(?=\s|$)", "".join(answer["pieces"]), re.DOTALL)
    if not sentences or not screen.is_showable(sentences[0], avoid):
        return ""
    words = sentences[0].split()
    return " ".join(words) if len(words) >= FEWEST_WORDS else ""

"""How much of a mark a chat model's answers take, by kind of task."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean, median
from typing import Any, NamedTuple

from ...detection.evidence import Evidence, evidence_for
from ...simulate.trials import flagged
from .. import plans, screen, stats
from ..answers import AnswerRun, answers
from ..config import TASKS, Config
from ..context import Files, Lab
from ..runs import Method, Row

EXAMPLES = 3  # answers on show, for each task and scheme
CHAINS = 400
LENGTHS = [*range(10, 100, 5), *range(100, 300, 10), *range(300, 1001, 50)]


class Answer(NamedTuple):
    """`kept` is as `answers` gives it. The evidence is that of its text, without the prompt."""

    row: Row
    kept: dict[str, Any]
    evidence: Evidence

    @property
    def text(self) -> str:
        return "".join(self.kept["pieces"])


def measure(lab: Lab) -> Files:
    config, methods, shown = lab.config, {}, {}
    for method, tasks in zip(plans.DEFAULTS, by_task(lab, plans.DEFAULTS), strict=True):
        methods[method.scheme] = {
            "title": method.title,
            "settings": method.settings,
            "tasks": {t: summary(some, config["assistant.tokens"]) for t, some in tasks.items()},
        }
        shown[method.scheme] = {
            t: examples(some, config["assistant.avoid"]) for t, some in tasks.items()
        }
    return {
        "assistant.json": {
            "model": config["assistant.model"].rstrip("/").split("/")[-1],
            **{name: config[f"assistant.{name}"] for name in ("temperature", "answers", "tokens")},
            "base_temperature": config["temperature"],
            "methods": methods,
        },
        "assistant_examples.json": {"methods": shown},
    }


def plan(config: Config, method: Method) -> AnswerRun:
    """Every answer has a key and a seed of its own. The rows go task by task."""
    count = config["assistant.answers"]
    asked = [
        prompts[i % len(prompts)]
        for prompts in (config[f"assistant.{task}"] for task in TASKS)
        for i in range(count)
    ]
    shape = config["assistant.tokens"], config["assistant.temperature"], config["top_k"]
    rows = plans.rows(config, asked, len(asked))
    return AnswerRun(config["assistant.model"], method, rows, *shape, chat=True)


def by_task(lab: Lab, methods: Sequence[Method]) -> Iterator[dict[str, list[Answer]]]:
    """Each method's answers."""
    runs, count = [plan(lab.config, method) for method in methods], lab.config["assistant.answers"]
    for run, output in zip(runs, answers(lab, runs), strict=True):
        found = []
        for row, kept in zip(run.rows, output, strict=True):
            scheme = run.method.detector(row.key).scheme
            found.append(Answer(row, kept, evidence_for(scheme, kept.get("read", kept["ids"]))))
        yield {task: found[n * count : (n + 1) * count] for n, task in enumerate(TASKS)}


def summary(some: Sequence[Answer], ceiling: int) -> dict[str, Any]:
    lengths = [len(answer.kept["ids"]) for answer in some]
    log10_ps = [round(answer.evidence.log10_p, 3) for answer in some]
    # A length beyond all that was written would rest on too little.
    tried = [length for length in LENGTHS if length <= sum(lengths)]
    return {
        "entropy": round(fmean([nats for a in some for nats in a.kept["entropy"]] or [0]), 3),
        "length": median(lengths),
        "cut_short": lengths.count(ceiling),
        "rate": stats.detection_rate(log10_ps),
        "points": list(zip(lengths, log10_ps, strict=True)),
        "tokens_for_95": tokens_for_95([answer.evidence for answer in some], tried),
        "longest_tried": max(tried, default=0),
    }


def tokens_for_95(some: Sequence[Evidence], lengths: Sequence[int]) -> int | None:
    """The first length at which 95% of chains are flagged. Most answers are too short to say
    alone, so a chain is answers drawn at random and laid end to end."""
    null, done = some[0].scheme.null, 0
    chains = [_chain(some, seed) for seed in range(CHAINS)]
    scores: list[list[float]] = [[] for _ in chains]
    for length in lengths:
        for chain, so_far in zip(chains, scores, strict=True):
            so_far += [score for score, counted in islice(chain, length - done) if counted]
        done = length
        if flagged(null.quick_log10_p(len(each), sum(each)) for each in scores) >= 0.95 * CHAINS:
            return length
    return None


def _chain(some: Sequence[Evidence], seed: int) -> Iterator[tuple[float, bool]]:
    draw = random.Random(seed).random
    while True:
        evidence = some[int(draw() * len(some))]
        yield from zip(evidence.scores, evidence.counted, strict=True)


def examples(some: Sequence[Answer], avoid: Sequence[str]) -> list[dict[str, Any]]:
    """Those nearest to the usual total of entropy. Their scores play no part."""
    usual = median(sum(answer.kept["entropy"]) for answer in some)
    whole = [a for a in some if a.text.strip() and "read" not in a.kept]
    different = {answer.text: answer for answer in reversed(whole)}.values()
    fit = [answer for answer in different if screen.is_fit(answer.text, avoid)]
    fit.sort(key=lambda answer: abs(sum(answer.kept["entropy"]) - usual))
    return [{"question": a.row.prompt, "key": a.row.key, **a.kept} for a in fit[:EXAMPLES]]

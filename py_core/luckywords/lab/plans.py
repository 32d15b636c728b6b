"""The runs that each experiment needs, worked out from the config.

Row i has the same prompt, key and seed in every run, so differences are the watermark's.
"""

from collections.abc import Sequence
from itertools import cycle, islice

from ..keyed import derive, key_number
from ..schemes import SCHEMES
from .config import Config
from .runs import Method, Row, Run

# β = 0 spends nothing: it is the unmarked model, token for token.
PLAIN = Method("textgrain", {"beta": 0.0})
TEXTGRAIN = Method("textgrain", {"beta": 0.2})
DEFAULTS = [TEXTGRAIN if name == "textgrain" else Method(name, {}) for name in SCHEMES]
GUMBEL = Method("gumbel", {})
CANDIDATES = 6


def methods(config: Config) -> list[Method]:
    """Every scheme, with textGrain at each β."""
    others = [method for method in DEFAULTS if method != TEXTGRAIN]
    return others + [Method("textgrain", {"beta": beta}) for beta in config["betas"]]


def measurement_keys(config: Config, count: int) -> list[str]:
    master = key_number(config["measure.key"])
    return [str(derive(f"passage/{i}", master)) for i in range(count)]


def display(config: Config, method: Method, attempt: int = 0) -> Run | None:
    """Candidates to show, or None when the attempts have run out.

    Gumbel-max gives one answer to a prompt whatever the seed, so it tries each prompt once.
    """
    prompts, key, seed = config["display.prompts"], config["display.key"], config["seed"]
    if method == GUMBEL:
        rows = [] if attempt else [Row(prompt, key, seed) for prompt in prompts]
    else:
        first = seed + attempt % 3 * CANDIDATES
        prompt = prompts[attempt // 3 : attempt // 3 + 1]
        rows = [Row(p, key, first + i) for p in prompt for i in range(CANDIDATES)]
    return _run(config, method, rows, config["display.tokens"]) if rows else None


def power(config: Config, method: Method) -> Run:
    rows = _rows(config, config["measure.prompts"], config["measure.passages"])
    return _run(config, method, rows, config["measure.tokens"])


def windows(config: Config) -> dict[int, Run]:
    rows = _rows(config, config["measure.prompts"], config["edits.window_passages"])
    return {
        window: _run(
            config, Method("gumbel", {"window": window}), rows, config["edits.window_tokens"]
        )
        for window in config["edits.windows"]
    }


def kinds_of_text(config: Config, method: Method) -> dict[str, Run]:
    prompts = {"free prose": config["measure.prompts"]}
    prompts |= {kind: config[f"room.{kind}"] for kind in ("explanation", "proofreading", "code")}
    return {
        kind: _run(config, method, _rows(config, p, config["room.passages"]), config["room.tokens"])
        for kind, p in prompts.items()
    }


def temperatures(config: Config, method: Method) -> dict[float, Run]:
    prose = kinds_of_text(config, method)["free prose"]
    return {t: prose._replace(temperature=t) for t in config["room.temperatures"]}


def answers(config: Config, method: Method) -> Run:
    """A few prompts, each answered many times under one key."""
    asked = _rows(config, config["measure.prompts"], config["price.prompts"])
    count = config["price.answers"]
    rows = [row._replace(seed=row.seed * count + i) for row in asked for i in range(count)]
    return _run(config, method, rows, config["price.tokens"])


def runs_for(config: Config, notebook: str) -> list[Run]:
    """What `notebook` will ask for, so that it can be generated ahead and on several devices."""
    powers = [power(config, method) for method in methods(config)]
    rooms = [plan(config, m) for m in (GUMBEL, TEXTGRAIN) for plan in (kinds_of_text, temperatures)]
    shown = [run for method in methods(config) if (run := display(config, method))]
    twins = [run._replace(method=PLAIN) for run in shown]
    return {
        "passages": shown + twins + powers,
        "power": powers,
        "edits": [*powers, *windows(config).values()],
        "room": [run for runs in rooms for run in runs.values()],
        "price": powers + [answers(config, method) for method in [PLAIN, *DEFAULTS]],
        "learning": [power(config, Method("synthid", {}))],
    }.get(notebook, [])


def _rows(config: Config, prompts: Sequence[str], count: int) -> list[Row]:
    pairs = zip(islice(cycle(prompts), count), measurement_keys(config, count), strict=True)
    return [Row(prompt, key, config["seed"] + i) for i, (prompt, key) in enumerate(pairs)]


def _run(config: Config, method: Method, rows: Sequence[Row], tokens: int) -> Run:
    return Run(config["model"], method, rows, tokens, config["temperature"], config["top_k"])

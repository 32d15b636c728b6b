"""`generate` and `compare`, at a usual amount of work and at ten times it."""

from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

from luckywords.generate import Sampler

from .generating import PROMPT, Turn, write
from .memory import command
from .timing import OURS, Row, ms, race

LENGTHS, BATCHES, COUNTS = (30, 300), (4, 40), (8, 80)


def rows(more: bool) -> Iterator[Row]:
    work = {OURS: partial(write, Sampler(device="cpu"), "textgrain")}
    for what, turns in (
        ("one prompt, 30 and 300 tokens", [Turn(2, 1, tokens) for tokens in LENGTHS]),
        ("4 and 40 prompts, 30 tokens", [Turn(2, batch, LENGTHS[0]) for batch in BATCHES]),
    ):
        seconds = [race(work, [Turn(1, turn.batch, 2), turn])[OURS] for turn in turns]
        yield Row(f"Python: `generate`, {what}", " and ".join(map(ms, seconds)))

    generate = ["generate", PROMPT, "--scheme", "textgrain", "--key", "1", "--tokens"]
    yield _by_command("`generate`, 30 and 300 tokens", generate, LENGTHS)
    compare = ["compare", "--scheme", "gumbel", "--tokens", "50", "--out", "table", "--count"]
    yield _by_command("`compare`, 8 and 80 passages of 50 tokens", compare, COUNTS)


def _by_command(what: str, words: list[str], sizes: tuple[int, int]) -> Row:
    seconds = []
    for size in sizes:
        with TemporaryDirectory() as folder:
            seconds.append(command([*words, str(size), "--device", "cpu"], folder)[0])
    return Row(f"The command, from cold: {what}", " and ".join(map(ms, seconds)))

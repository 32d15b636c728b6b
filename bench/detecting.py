"""Detection from Python and from the command line."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import torch
from transformers import SynthIDTextWatermarkingConfig

from luckywords import Detector
from luckywords.schemes import SCHEMES
from luckywords.tokenizer import gpt2

from .timing import Row, ms, prose, race

COMMAND = [str(Path(sys.executable).with_name("luckywords")), "detect", "--key", "bench"]
# A small parent, since a child's peak memory starts from that of the process it forked from.
PEAK = (
    "import resource, subprocess, sys; subprocess.check_output(sys.argv[1:]);"
    " print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def rows() -> Iterator[Row]:
    yield from against_transformers()
    with TemporaryDirectory() as folder:
        yield from cold_starts(Path(folder, "short.txt"))
        yield from growth(Path(folder, "long.txt"))


def against_transformers() -> Iterator[Row]:
    config = SynthIDTextWatermarkingConfig(ngram_len=5, keys=list(range(100, 3100, 100)))
    theirs: Any
    theirs, ours = (
        config.construct_processor(50257, "cpu"),
        Detector.from_json(config.to_json_string()),
    )

    def count_ones(ids: torch.Tensor) -> object:
        return theirs.compute_g_values(ids)[theirs.compute_context_repetition_mask(ids)].sum()

    for tokens in 400, 40_000:
        ids = gpt2().encode(prose(tokens))
        times = race(
            {"ours": partial(ours.detect, ids), "theirs": partial(count_ones, torch.tensor([ids]))},
            5,
        )
        ratio = times["theirs"] / times["ours"]
        yield Row(
            f"Python: SynthID on {tokens:,} ids",
            f"{ms(times['ours'])} ({ratio:.0f} ×)",
            f"transformers: {ms(times['theirs'])}",
            "≥ 2 ×",
            ratio >= 2,
        )


def cold_starts(file: Path) -> Iterator[Row]:
    file.write_text(prose(200), "utf-8")
    commands = {scheme: [*COMMAND, "--scheme", scheme, str(file)] for scheme in SCHEMES}
    commands["bare"] = [sys.executable, "-c", "pass"]
    times = race({name: partial(subprocess.check_output, c) for name, c in commands.items()}, 9)
    bare = f"Python doing nothing: {ms(times.pop('bare'))}"
    for scheme, time in times.items():
        yield Row(
            f"Command: 200 tokens from cold, {scheme}", ms(time), bare, "≤ 250 ms", time <= 0.25
        )


def growth(file: Path) -> Iterator[Row]:
    command = [sys.executable, "-c", PEAK, *COMMAND, "--scheme", "textgrain", "--locate", str(file)]
    texts = {
        "prose": prose(450_000),
        "one letter": "a" * 2_000_000,
        "Greek and emoji": "Λόγος 😀 " * 250_000,
    }
    for kind, text in texts.items():
        costs = []
        for characters in 200_000, 2_000_000:
            file.write_text(text[:characters], "utf-8")
            start, peak = perf_counter(), int(subprocess.check_output(command))
            costs.append((perf_counter() - start, peak >> (20 if sys.platform == "darwin" else 10)))
        small, large = (f"{ms(time)}, {megabytes:,} MB" for time, megabytes in costs)
        linear = all(b <= 13 * a for a, b in zip(*costs, strict=True))
        yield Row(
            f"Command: 2 million characters of {kind}, located",
            large,
            f"a tenth of it: {small}",
            "linear",
            linear,
        )

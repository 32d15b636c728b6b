"""Detection from Python and from the command line."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import torch
from transformers import (
    GPT2Config,
    SynthIDTextWatermarkingConfig,
    WatermarkDetector,
    WatermarkingConfig,
)

from luckywords import Detector
from luckywords.schemes import SCHEMES

from .memory import allocated, command, mb
from .texts import passages, prose
from .timing import Row, against, ms, race

SYNTHID = SynthIDTextWatermarkingConfig(ngram_len=5, keys=list(range(100, 3100, 100)))


def rows() -> Iterator[Row]:
    yield from against_transformers()
    with TemporaryDirectory() as folder:
        yield from cold_starts(Path(folder, "short.txt"))
        yield from growth(Path(folder, "long.txt"))


def against_transformers() -> Iterator[Row]:
    """It has no Gumbel-max or textGrain, so those stand beside its quicker detector."""
    synthid: Any = SYNTHID.construct_processor(50257, "cpu")
    config = WatermarkingConfig()
    green: Any = WatermarkDetector(GPT2Config(), "cpu", config, ignore_repeated_ngrams=True)

    def count_ones(ids: list[int]) -> object:
        row = torch.tensor([ids])
        return synthid.compute_g_values(row)[synthid.compute_context_repetition_mask(row)].sum()

    ours = {name: Detector(name, "bench") for name in SCHEMES}
    ours["transformers' own lists"] = Detector.from_json(config.to_json_string())
    rivals: dict[str, Callable[[Any], object]] = {name: d.detect for name, d in ours.items()}
    rivals["transformers' SynthID"] = count_ones
    rivals["transformers' red/green"] = lambda ids: green(torch.tensor([ids]))
    sizes = passages(5, 400), passages(3, 4000, 2000)
    times = [race(rivals, texts) for texts in sizes]
    for name, detector in ours.items():
        peer = "red/green" if detector.scheme.name == "greenlist" else "SynthID"
        memory = allocated(partial(detector.detect, sizes[1][0]))
        yield against(
            f"Python: detect 400 ids, {name}", times, name, f"transformers' {peer}", memory
        )


def cold_starts(file: Path) -> Iterator[Row]:
    bare = race({"": lambda _: subprocess.run([sys.executable, "-c", "pass"])}, range(9))[""]
    for scheme in SCHEMES:
        times = []
        for tokens in 200, 2000:
            file.write_text(prose(tokens), "utf-8")
            runs = [command(["detect", "--key", "1", "--scheme", scheme, file]) for _ in range(7)]
            times.append(median(seconds for seconds, _ in runs))
        yield Row(
            f"Command: detect 200 tokens from cold, {scheme}",
            ms(times[0]),
            ms(times[1]),
            mb(runs[0][1]),
            f"Python doing nothing: {ms(bare)}",
            "≤ 250 ms",
            times[0] <= 0.25,
        )


def growth(file: Path) -> Iterator[Row]:
    texts = {
        "prose": prose(520_000),
        "one letter": "a" * 2_000_000,
        "Greek and emoji": "Λόγος 😀 " * 250_000,
    }
    for kind, text in texts.items():
        costs = []
        for characters in 200_000, 2_000_000:
            file.write_text(text[:characters], "utf-8")
            costs.append(
                command(["detect", "--key", "1", "--scheme", "textgrain", "--locate", file])
            )
        (usual, least), (large, most) = costs
        yield Row(
            f"Command: locate in 200,000 characters of {kind}",
            ms(usual),
            ms(large),
            f"{mb(least)}; {mb(most)}",
            target="linear",
            met=large <= 13 * usual and most <= 13 * least,
        )

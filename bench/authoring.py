"""What an author waits for."""

import subprocess
import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from time import perf_counter

from .timing import Row

TASKS = {
    "Fixtures: a new display key": ["fixtures", "--key", "a new key"],
    "Fixtures: a new display prompt": ["fixtures", "--prompt", "The market square fills up early."],
    "Fixtures: --quick": ["fixtures", "--quick"],
}


def rows() -> Iterator[Row]:
    for what, arguments in TASKS.items():
        with TemporaryDirectory() as folder:
            _seconds(["init", "."], folder)
            time = _seconds(arguments, folder)
            yield Row(what, f"{time:.0f} s", "", "≤ 180 s", time <= 180)
    with TemporaryDirectory() as folder:
        _seconds(["build"], folder)
        yield Row("Site build, tools installed", f"{_seconds(['build'], folder):.1f} s")


def _seconds(arguments: list[str], folder: str) -> float:
    start = perf_counter()
    command = [sys.executable, "-m", "luckywords", *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return perf_counter() - start

"""What an author waits for, in a new `luckywords init` folder, once the tools are downloaded."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from .memory import command, mb
from .timing import Row, ms


def rows(more: bool) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        command(["init", "."], folder)
        commands = [["build"], ["fixtures", "--quick"]]
        if more:
            commands.append(["fixtures", "--key", "another"])
        for words in commands:
            time, peak = command(words, folder)
            yield Row(f"`luckywords {' '.join(words)}`", f"{ms(time)}, in {mb(peak)}")

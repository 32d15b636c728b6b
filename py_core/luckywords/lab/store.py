"""Model output, kept in files named after the settings that made it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..fixtures.manifest import digest
from ..local.safely import write_whole


def fingerprint(value: object) -> str:
    return digest(json.dumps(value, sort_keys=True).encode())[:16]


def as_json(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return f"{text}\n".encode()


class Store:
    """New output goes to `work`. What is already in `published` is reused."""

    def __init__(self, work: Path, published: Sequence[Path] = ()) -> None:
        self.work, self.published = work, published

    def find(self, spec: dict[str, Any]) -> Path | None:
        places = (folder / f"{fingerprint(spec)}.json" for folder in (*self.published, self.work))
        return next((path for path in places if path.is_file()), None)

    def keep(self, spec: dict[str, Any], output: dict[str, Any]) -> Path:
        path = self.work / f"{fingerprint(spec)}.json"
        write_whole(path, as_json({"spec": spec} | output))
        return path

    @contextmanager
    def claim(self, specs: Iterable[dict[str, Any]]) -> Iterator[None]:
        """Wait while another notebook is making any of these, and then make the others wait.

        Everyone takes the locks in one order, so no two can be waiting for each other.
        """
        with ExitStack() as held:
            for name in sorted({fingerprint(spec) for spec in specs if not self.find(spec)}):
                held.enter_context(FileLock(self.work / f"{name}.lock"))
            yield

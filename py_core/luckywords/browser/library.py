"""A page starts with only the standard modules that it needs. This finds any other."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from zipimport import zipimporter


class RestOfLibrary:
    """An import hook. `fetch` puts the zip of the other modules on disk, and says where."""

    def __init__(self, fetch: Callable[[], str]) -> None:
        self._fetch = fetch
        self._modules = set(Path(__file__).with_name("library.txt").read_text().split())

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        *packages, _ = name.split(".")
        return zipimporter("/".join([self._fetch(), *packages])).find_spec(name)


def install(fetch: Callable[[], str]) -> None:
    sys.meta_path.append(RestOfLibrary(fetch))

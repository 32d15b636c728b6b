"""Run inside Pyodide at build time, with /out holding source.zip. Writes the two zips to ship."""

import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Callable


def bytecode(source: bytes, name: str) -> bytes:
    """A .pyc that is never checked against its source."""
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    return header + marshal.dumps(compile(source, name, "exec", dont_inherit=True))


def repack(source: str, target: str, rename: Callable[[str], dict[str, bool]]) -> None:
    """`rename` gives each file's names in the new zip, and whether to compile it for each."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            for stored, compiled in rename(name).items():
                data = bytecode(old.read(name), name) if compiled else old.read(name)
                new.writestr(zipfile.ZipInfo(stored), data, zipfile.ZIP_DEFLATED)


def in_package(name: str) -> dict[str, bool]:
    if not name.endswith(".py"):
        return {name: False}
    return {name: False, importlib.util.cache_from_source(name): True}


if __name__ == "__main__":
    zipfile.ZipFile("/out/source.zip").extractall("/app")
    sys.path.insert(0, "/app")
    figures = importlib.import_module("luckywords.figures")
    for figure in [*figures.figure_names(), "kit.bridge"]:
        importlib.import_module(f"luckywords.figures.{figure}")

    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    used = {file.removeprefix(f"{stdlib}/") for file in files}
    repack(stdlib, "/out/python_stdlib.zip", lambda n: {f"{n}c": True} if n in used else {n: False})
    repack("/out/source.zip", "/out/luckywords.zip", in_package)

"""Python for the browser: Pyodide, the part of this package that runs there, and its readers."""

import gzip
import json
import shutil
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from ..local.sources import PACKAGE
from ..local.toolchain import cached, checksum, node_project, run

RUNTIME = "pyodide.mjs", "pyodide.asm.mjs"
READERS = "pypdf", "mammoth", "cobble"  # mammoth needs cobble
STAYS_HOME = {"bundle", "cli", "generate", "lab", "publish", "local", "hub.py", "__main__.py"}


def shipped_files() -> list[Path]:
    return [
        path
        for path in sorted(PACKAGE.rglob("*"))
        if path.suffix in (".py", ".json", ".txt")
        and path.relative_to(PACKAGE).parts[0] not in STAYS_HOME
    ]


def write_python(stage: Path, out: Path, figures: list[Path], modules: set[str]) -> None:
    """The zips hold bytecode, since compiling is most of Pyodide's start-up.

    `figures` are an author's own files, which import `modules` from the standard library.
    """
    out.mkdir(parents=True)
    pyodide = node_project() / "node_modules/pyodide"
    for name in RUNTIME:  # some servers do not know .mjs for JavaScript
        shutil.copy(pyodide / name, out / name.replace(".mjs", ".js"))
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    (out / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))  # we host none

    sources = {f"package/{p.relative_to(PACKAGE.parent)}": p for p in shipped_files()}
    sources |= {f"readers/{name}": path for name, path in _reader_files().items()}
    script = PACKAGE / "publish/precompile.py"
    (wanted := stage / "modules.txt").write_text(" ".join(sorted(modules)))

    def precompile(folder: Path) -> None:
        for name, path in sources.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, folder / name)
        shutil.copy(wanted, folder)
        run("node", "_tools/precompile.js", folder, script, cwd=stage)
        for copied in "package", "readers":
            shutil.rmtree(folder / copied)
        _gzip(pyodide / "pyodide.asm.wasm", folder / "runtime.gzip")
        _gzip(folder / "stdlib.zip", folder / "stdlib.gzip")

    inputs = [*sources.values(), Path(__file__), script, wanted, pyodide / "pyodide-lock.json"]
    folder = cached(f"python-{checksum(inputs)}", precompile)
    for name in "runtime.gzip", "stdlib.gzip", "library.zip", "readers.zip", "sources.zip":
        shutil.copy(folder / name, out)
    with ZipFile(ours := shutil.copy(folder / "luckywords.zip", stage), "a") as package:
        for file in figures:
            package.writestr(ZipInfo(f"{PACKAGE.name}/figures/{file.name}"), file.read_bytes())
    _gzip(Path(ours), out / "luckywords.gzip")


def _gzip(file: Path, out: Path) -> None:
    """Not every host compresses, and some would unpack a file whose name ends in .gz."""
    out.write_bytes(gzip.compress(file.read_bytes(), mtime=0))


def _reader_files() -> dict[str, Path]:
    """The code and licences of the very libraries that the command reads documents with."""
    return {
        str(file): Path(file.locate())
        for library in READERS
        for file in metadata.files(library) or []
        if file.parts[0] != ".." and (file.suffix == ".py" or file.name in ("LICENSE", "METADATA"))
    }

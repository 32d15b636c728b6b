"""Run inside Pyodide at build time, with our package in /out/package and the libraries that read
documents in /out/readers. Writes two zips that every page loads, and three that few do."""

import marshal
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from types import CodeType
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

Files: TypeAlias = dict[str, bytes]  # by their names in a zip

# What pages import only as they run, and so often that it should not cost a download.
SOON = """luckywords.browser.bridge luckywords.browser.documents luckywords.browser.library
luckywords.browser.listing encodings.utf_8_sig encodings.utf_16 encodings.utf_16_le
encodings.utf_16_be encodings.utf_32 encodings.utf_32_le encodings.utf_32_be encodings.cp1252
encodings.latin_1 encodings.ascii heapq"""
NO_LOCATION = b"\xff"  # in a line table, for the next eight instructions


def bytecode(source: bytes, name: str) -> bytes:
    """A .pyc that is never checked against its source, and has no docstrings."""
    header = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return header + marshal.dumps(without_lines(code))


def without_lines(code: CodeType) -> CodeType:
    """Line tables are a third of the download, and no page shows a line of a traceback in ours."""
    inner = tuple(without_lines(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_consts=inner, co_linetable=NO_LOCATION * (len(code.co_code) // 16 + 1))


def read_folder(folder: Path) -> Files:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def write_zip(path: str, files: Files, compression: int = ZIP_DEFLATED) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data, compression)


def imported_from(place: str) -> set[str]:
    """The files in a folder or a zip that have been imported so far."""
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {file.removeprefix(f"{place}/") for file in files if file.startswith(f"{place}/")}


def compiled(files: Files, used: set[str]) -> Files:
    """Bytecode in place of the source, for the files that are `used`."""
    unused = {name: data for name, data in files.items() if name not in used}
    return unused | {f"{name}c": bytecode(files[name], name) for name in files if name in used}


def module_names(files: Iterable[str]) -> list[str]:
    stems = (file.removesuffix(".py") for file in files if file.endswith(".py"))
    return [stem.removesuffix("/__init__").replace("/", ".") for stem in stems]


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path[:0] = "/out/package", "/out/readers"
    stdlib_zip = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(stdlib_zip) as archive:
        stdlib = {name: archive.read(name) for name in archive.namelist()}

    figures = import_module("luckywords.figures").figure_modules().values()
    for_own_figures = Path("/out/modules.txt").read_text().split()
    for module in [*figures, *SOON.split(), *for_own_figures]:
        import_module(module)
    at_start = imported_from(stdlib_zip)
    # These two are gzipped whole, which is much smaller than a zip's file-by-file compression.
    first = {f"{name}c": bytecode(stdlib[name], name) for name in sorted(at_start)}
    write_zip("/out/stdlib.zip", first, ZIP_STORED)

    # An empty file stands for each source, until a page that shows the code fetches them.
    ours, rest = read_folder(Path("/out/package")), sorted(set(stdlib) - at_start)
    sources = {name: data for name, data in ours.items() if name.endswith(".py")}
    caches = {cache_from_source(name): bytecode(data, name) for name, data in sources.items()}
    listed = {"luckywords/browser/library.txt": " ".join(module_names(rest)).encode()}
    package = ours | dict.fromkeys(sources, b"") | caches | listed
    write_zip("/out/luckywords.zip", package, ZIP_STORED)
    write_zip("/out/sources.zip", sources)

    import_module("pypdf")
    import_module("mammoth")
    import_module("xml.dom.expatbuilder")  # which mammoth's parser imports only as it reads
    readers = read_folder(Path("/out/readers"))
    write_zip("/out/readers.zip", compiled(readers, imported_from("/out/readers")))
    others = {name: stdlib[name] for name in rest}
    write_zip("/out/library.zip", compiled(others, imported_from(stdlib_zip)))


if __name__ == "__main__":
    main()

"""Build the static site: stage the sources, draw the figures, and hand the pages to Quarto."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..errors import InputError
from ..figures.kit.declare import Fixtures
from ..sources import sources
from .figures import write_includes
from .numbers import variables
from .prose import prepare_page
from .python import write_python
from .toolchain import node_project, run

RECEIPT = "luckywords-build.json"  # lists a build's files, so that the next removes those alone


def build_site(project: Path, out: Path) -> None:
    """`project` holds `essays/` and `fixtures/`: Lucky Words' own sources, or an author's."""
    previous = _previous_files(out)
    data = Fixtures(project / "fixtures")
    with TemporaryDirectory(prefix="stage-", dir=node_project()) as folder:
        stage = Path(folder)
        built = stage / "_site"
        _stage(project, stage)
        numbers = variables(data)
        for page in [*stage.glob("*.qmd"), *stage.glob("essays/**/*.qmd")]:
            prepare_page(page, page.relative_to(stage).as_posix(), numbers, data)
        _bundle(stage)
        with ThreadPoolExecutor() as pool:
            python = pool.submit(write_python, stage, stage / "_assets/python")
            needed = write_includes(stage, data)
            (stage / "_variables.yml").write_text(json.dumps(numbers, ensure_ascii=False), "utf-8")
            _write_template(stage)
            run("quarto", "render", cwd=stage)
            python.result()
        shutil.move(stage / "_assets", built / "assets")
        shutil.copytree(data.folder / "detectors", built / "fixtures/detectors")
        for name in needed:
            shutil.copy(data.folder / name, built / "fixtures")

        files = sorted(p.relative_to(built).as_posix() for p in built.rglob("*") if p.is_file())
        out.mkdir(parents=True, exist_ok=True)
        (out / RECEIPT).write_text(json.dumps(files, indent=0))
        shutil.copytree(built, out, dirs_exist_ok=True)
    for path in list(out.rglob("*")):
        if path.relative_to(out).as_posix() in previous.difference(files):
            path.unlink()


def _previous_files(out: Path) -> set[str]:
    if (out / RECEIPT).is_file():
        return set(json.loads((out / RECEIPT).read_bytes()))
    if out.exists() and (not out.is_dir() or any(p.name[0] != "." for p in out.iterdir())):
        raise InputError(f"{out} holds files that no build put there: name an empty folder")
    return set()


def _stage(project: Path, stage: Path) -> None:
    """Quarto will not lift `site/`'s pages to the root, so they are copied there."""
    site = sources() / "site"
    shutil.copytree(site / "pages", stage, dirs_exist_ok=True)
    for name in "src", "theme", "templates":
        shutil.copytree(site / name, stage / f"_{name}")
    for name in "_quarto.yml", "tsconfig.json":
        shutil.copy(sources() / name, stage)
    shutil.copytree(project / "fixtures/notebooks", stage / "notebooks")
    for page in project.glob("*.qmd"):  # an author's own home page, or any other
        shutil.copy(page, stage)
    if (project / "essays").is_dir():
        shutil.copytree(project / "essays", stage / "essays")
    for page in _pages(stage):
        depth = len(page.relative_to(stage).parts) - 1
        if depth:
            (page.parent / "_metadata.yml").write_text(f"root: {'../' * depth}\n")


def _pages(stage: Path) -> list[Path]:
    return sorted([*stage.glob("essays/**/[!_]*.qmd"), *stage.glob("notebooks/*.ipynb")])


def _bundle(stage: Path) -> None:
    esbuild = node_project() / "node_modules/esbuild/bin/esbuild"
    common = "--bundle", "--format=esm", "--log-level=warning"
    tools = "_src/build/predraw.tsx", "_src/build/precompile.ts"
    run(
        "node",
        esbuild,
        *tools,
        *common,
        "--platform=node",
        "--packages=external",
        "--outdir=_tools",
        cwd=stage,
    )
    browser = "_src/main.tsx", "_src/worker.ts", "style=_theme/style.css"
    fonts = "--loader:.woff2=file", "--asset-names=[name]"
    run(
        "node",
        esbuild,
        *browser,
        *common,
        *fonts,
        "--minify",
        "--splitting",
        "--target=es2022",
        "--outdir=_assets",
        cwd=stage,
    )


def _write_template(stage: Path) -> None:
    """Pandoc's page template, with the stylesheet inside so that nothing holds up first paint."""
    style = stage / "_assets/style.css"
    css = style.read_text("utf-8").replace('url("./', 'url("$root$assets/')
    style.unlink()
    essays = [
        {"href": page.relative_to(stage).with_suffix(".html").as_posix(), "title": _title(page)}
        for page in _pages(stage)
        if page.suffix == ".qmd"
    ]
    loader = FileSystemLoader(stage / "_templates")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    page = templates.get_template("page.html.jinja").render(css=css, essays=essays)
    (stage / "_page.html").write_text(page, "utf-8")


def _title(page: Path) -> str:
    found = re.search(r"""^title: *["']?(.+?)["']? *$""", page.read_text("utf-8-sig"), re.MULTILINE)
    return (found[1] if found else page.stem).replace("$", "$$")

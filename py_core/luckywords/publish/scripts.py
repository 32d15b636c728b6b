"""Bundle the TypeScript and the stylesheets with esbuild."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import quote

from ..local.sources import sources
from ..local.toolchain import checksum, node_project, run

# Recorded frames, since Python is on the device; and what reveal.js brings but no deck loads.
_NOT_SAVED = re.compile(
    r"assets/\w+/frames/.*|site_libs/revealjs/(.*\.(map|eot|ttf|esm\.js)|plugin/highlight/.*)"
)


def browsers() -> list[str]:
    """The oldest that the site supports, such as "safari 16.4"."""
    return list(json.loads((sources() / "package.json").read_bytes())["browserslist"])


def _for_browsers() -> str:
    return f"--minify --target={','.join(browsers()).replace(' ', '')}"


def bundle(stage: Path) -> tuple[str, str]:
    """The build's own Node tools go to `_tools/`, and what pages load to `_assets/`.

    Returns the two stylesheets, which go inside pages so that nothing holds up first paint.
    """
    for name in "src", "theme":  # to where they can import the npm packages
        shutil.copytree(sources() / "site" / name, stage / name)
    shutil.copy(sources() / "tsconfig.json", stage)
    tools = "src/build/predraw.tsx src/build/precompile.ts src/build/scope.ts src/build/lower.ts"
    _esbuild(stage, f"{tools} --format=esm --platform=node --packages=external --outdir=_tools")
    entries = "src/main.tsx src/worker.ts src/model-worker.ts style=theme/style.css"
    fonts = "--loader:.woff2=file --asset-names=[name]"
    modules = "--format=esm --splitting --metafile=_tools/modules.json"
    _esbuild(stage, f"{entries} {fonts} {_for_browsers()} {modules} --outdir=_assets")
    guest = run("node", "_tools/scope.js", "_assets/style.css", cwd=stage)
    guest += _esbuild(stage, "theme/guest.css --minify")
    sheets = stage / "_assets/style.css", stage / "_tools/guest.css"
    sheets[1].write_text(guest, "utf-8")
    run("node", "_tools/lower.js", ",".join(browsers()), *sheets, cwd=stage)
    return sheets[0].read_text("utf-8"), sheets[1].read_text("utf-8")


def imported_by_main(stage: Path) -> list[str]:
    """So that a page can ask for them all at once."""
    outputs = json.loads((stage / "_tools/modules.json").read_bytes())["outputs"]

    def needs(script: str) -> list[str]:
        direct = [i["path"] for i in outputs[script]["imports"] if i["kind"] == "import-statement"]
        return [Path(script).name, *(each for path in direct for each in needs(path))]

    return list(dict.fromkeys(needs("_assets/main.js")[1:]))


def embed_script(stage: Path) -> str:
    """For a page that holds our iframes. Its address never changes."""
    return _esbuild(stage, f"src/embed.ts {_for_browsers()}")


def service_worker(stage: Path, root: Path, files: list[Path]) -> str:
    """It saves `files` for offline use."""
    entries = [
        {"url": quote(name), "revision": checksum([path])}
        for path in files
        if not _NOT_SAVED.fullmatch(name := path.relative_to(root).as_posix())
    ]
    (stage / "_tools/files.js").write_text(f"export const SITE_FILES = {json.dumps(entries)};")
    return _esbuild(stage, f"src/offline.ts {_for_browsers()} --inject:_tools/files.js")


def _esbuild(stage: Path, arguments: str) -> str:
    esbuild = node_project() / "node_modules/esbuild/bin/esbuild"
    return run("node", esbuild, "--bundle", "--log-level=warning", *arguments.split(), cwd=stage)

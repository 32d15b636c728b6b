"""After Quarto renders: draw the pages' figures, and add all that those need to the site."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..figures.kit.declare import Values
from ..local.toolchain import files_in, workspace
from . import scripts
from .absent import drawable
from .assets import published, remove_unused_assets, write_assets
from .contents import Contents
from .figures import declaration, draw
from .model import Model
from .own_figures import OwnFigures
from .page import Page, Tag
from .project import Project
from .prose import Placed, check_numbers, read_prose
from .recordings import Recordings
from .templates import Templates
from .workbench import write_workbench

TOOLS = "check", "workbench"  # pages that some figures link to, where the site has them


def finish(
    project: Project, site: Path, rendered: Iterable[Path], own: OwnFigures, model: Model | None
) -> None:
    """`site` is Quarto's output folder, and `rendered` the files that it has just written there."""
    pages: dict[Page, list[Placed]] = {}
    for file in sorted(file for file in rendered if file.suffix == ".html"):
        html = file.read_bytes().decode("utf-8", "surrogateescape")
        path = file.relative_to(site)
        page = Page(path.as_posix(), html, _source_of(path, project))
        if project.has_fixtures:
            check_numbers(page, project.data)
        placed = read_prose(page, project.data)
        if placed or _wants_styles(page):
            pages[page] = placed
    if pages:
        with workspace() as stage:
            _Site(project, site, stage, own, model).add(pages)


def _source_of(page: Path, project: Project) -> str:
    sources = (page.with_suffix(suffix) for suffix in (".qmd", ".ipynb", ".md"))
    return next((each.as_posix() for each in sources if (project.folder / each).is_file()), "")


def _wants_styles(page: Page) -> bool:
    classes = {name for tag in page.tags for name in tag.classes}
    has_ours = not classes.isdisjoint(
        ["luckywords", "tone-model", "tone-key", "tone-evidence", "tone-edit"]
    )
    is_finished = page.having("data-luckywords-page")
    return not is_finished and (has_ours or bool(page.having("data-luckywords-theme")))


def _keep_source_link(page: Page, tag: Tag) -> None:
    """Quarto points every link to a .qmd at its page, even one that downloads the source."""
    href = tag.attributes.get("href", "")
    if tag.attributes["download"].endswith(".qmd") and href.endswith(".html"):
        page.set_attributes(tag, tag.attributes | {"href": f"{href.removesuffix('.html')}.qmd"})


def _mark_main(page: Page) -> None:
    """With `main:has()` in their place, each change to a figure would restyle the whole page."""
    classes = {name for tag in page.tags for name in tag.classes}
    marks = [f"has-{name}" for name in ("scene", "theorem") if name in classes]
    for tag in page.tags:
        if tag.name == "main" and marks:
            page.set_attributes(tag, tag.attributes | {"class": " ".join(tag.classes + marks)})


class _Site:
    """Our files go at its root, unless that is the project's own folder."""

    def __init__(
        self, project: Project, site: Path, stage: Path, own: OwnFigures, model: Model | None
    ) -> None:
        self._project, self._site, self._stage, self._model = project, site, stage, model
        self._root = site / "luckywords_files" if site == project.folder else site
        self._assets = write_assets(self._root, stage, project.data, own, model)
        self._recordings = Recordings(self._assets.folder / "frames", project.data, own.files)
        self._contents = Contents(site, self._root / "embed/pages.json")
        lacks = [tool for tool in TOOLS if not (project.folder / f"{tool}.qmd").is_file()]
        self._templates = Templates(project, site, self._root, self._assets, lacks)

    def add(self, pages: dict[Page, list[Placed]]) -> None:
        for page, placed in pages.items():
            self._contents.note(page, [each.name for each in placed], self._assets.folder.name)
        has_gallery = any(page.having("data-luckywords-gallery") for page in pages)
        embeds_all = self._project.has_fixtures or has_gallery
        homes = self._contents.homes()
        embedded = [name for name in drawable(self._project.data) if embeds_all or name in homes]
        alone = {name: self._declare(name, {}, [], name in homes) for name in embedded}

        self._write_pages(pages, alone)
        self._write_embeds(alone)
        self._contents.save()
        remove_unused_assets(self._root, self._contents.assets())
        if self._project.has_fixtures:
            self._write_detectors()
        offers_saving = any(page.has_id("offline") for page in pages)
        if offers_saving and self._project.has_fixtures and self._root == self._site:
            worker = scripts.service_worker(self._stage, self._root, files_in(self._root))
            self._write("offline.js", worker)
        if self._model:  # last, so that "Save for offline" does not fetch it unasked
            self._model.copy_pieces(self._root)

    def _declare(
        self, name: str, presets: Values, links: list[Values], shown: bool = True
    ) -> dict[str, Any]:
        """A figure that no page has `shown` is not worth the time that recording takes."""
        manifest = self._model.manifest if self._model else None
        declared = declaration(name, self._project.data, manifest, presets)
        opening = declared["opening"]["values"]
        recordings = self._recordings.of(name, opening, links) if shown else []
        return declared | {"recordings": recordings}

    def _write_pages(self, pages: dict[Page, list[Placed]], figures: dict[str, Any]) -> None:
        every = [each for placed in pages.values() for each in placed]
        declared = [self._declare(e.name, e.presets, e.links) | {"id": e.id} for e in every]
        drawings = iter(draw(declared, self._stage, self._assets.folder))
        for page, placed in pages.items():
            file, guest = self._site / page.path, not page.having("data-luckywords-theme")
            notice = self._templates.render("still", file, guest=guest, home=None)
            for each in placed:
                before = notice if each is placed[0] else ""
                page.replace_empty(each.tag, before + next(drawings))
            for tag in page.having("data-luckywords-gallery"):
                groups = self._contents.by_page(figures)
                page.replace_empty(tag, self._templates.render("gallery", file, groups=groups))
            for tag in page.having("download"):
                _keep_source_link(page, tag)
            if not guest:
                _mark_main(page)
            if page.has_id("workbench"):
                write_workbench(self._assets.folder / "workbench.json", self._project.data)
            page.add_to_head(self._templates.render("head", file, guest=guest))
            file.write_bytes(page.html().encode("utf-8", "surrogateescape"))

    def _write_embeds(self, figures: dict[str, Any]) -> None:
        drawings = draw(list(figures.values()), self._stage, self._assets.folder)
        homes = self._contents.homes()
        for (name, declared), html in zip(figures.items(), drawings, strict=True):
            path = f"embed/{name}.html"
            values = {"figure": declared, "html": html, "home": homes.get(name), "guest": False}
            self._write(path, self._templates.render("embed", self._root / path, **values))
        self._write("embed.js", scripts.embed_script(self._stage))

    def _write_detectors(self) -> None:
        folder = self._root / "fixtures/detectors"
        folder.mkdir(parents=True, exist_ok=True)
        for file in published(self._project.data, "detectors"):
            shutil.copyfile(file, folder / file.name)

    def _write(self, path: str, text: str) -> None:
        source = self._project.folder / path
        if self._root == self._site and (source.exists() or source.with_suffix(".qmd").exists()):
            raise InputError(f"the figures need the address {path}, which is yours: rename it")
        (self._root / path).parent.mkdir(exist_ok=True)
        (self._root / path).write_bytes(text.encode())

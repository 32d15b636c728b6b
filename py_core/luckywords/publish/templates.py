"""The HTML that Jinja2 makes: Pandoc's page template, the gallery and the embed pages."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from .figures import raw_html


class Templates:
    """`assets` is the folder that the pages load from, and `address` the site's public one."""

    def __init__(self, stage: Path, assets: str, address: str) -> None:
        self._stage = stage
        loader = FileSystemLoader(stage / "_templates")
        self._jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
        # The stylesheet goes inside each page, so that nothing holds up first paint.
        style = stage / "_assets/style.css"
        self._jinja.globals |= {
            "css": style.read_text("utf-8"),
            "assets": assets,
            "address": address,
        }
        style.unlink()

    def prepare_pages(
        self, pages: Sequence[Path], figures: Mapping[str, Any], homes: Mapping[str, Path]
    ) -> None:
        essays = [self._link(page) for page in pages if page.parent != self._stage]
        template = self._render("page", root="$root$", essays=essays)
        (self._stage / "_page.html").write_text(template, "utf-8")

        groups: dict[str, list[Any]] = {}
        for name in [*homes, *figures.keys() - homes.keys()]:
            title = self._link(homes[name])["title"] if name in homes else "More figures"
            groups.setdefault(title, []).append(figures[name])
        (self._stage / "_gallery.qmd").write_text(
            raw_html(self._render("gallery", groups=groups)), "utf-8"
        )

    def write_embeds(
        self, folder: Path, figures: Mapping[str, Any], homes: Mapping[str, Path]
    ) -> None:
        folder.mkdir()
        for name, figure in figures.items():
            home = self._link(homes[name])["href"] if name in homes else f"embed/{name}.html"
            page = self._render("embed", root="../", figure=figure, home=home)
            (folder / f"{name}.html").write_text(page, "utf-8")

    def _link(self, page: Path) -> dict[str, str]:
        found = re.search(r"""(?m)^title: *["']?(.+?)["']? *$""", page.read_text("utf-8-sig"))
        href = page.relative_to(self._stage).with_suffix(".html").as_posix()
        return {"href": href, "title": found[1] if found else page.stem}

    def _render(self, name: str, **values: object) -> str:
        return self._jinja.get_template(f"{name}.html.jinja").render(values)

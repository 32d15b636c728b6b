"""A page as Quarto wrote it. Its tags can be replaced, and every other byte stays as it was."""

from html import escape
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple


class Tag(NamedTuple):
    """An opening tag, which lies between `start` and `end` in its page."""

    name: str
    attributes: dict[str, str]
    start: int
    end: int

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()


class Page(HTMLParser):
    """`path` is its address in the site, such as "essays/2-race.html". Errors name its `source`."""

    def __init__(self, path: str, html: str, source: str = "") -> None:
        super().__init__()
        self.path, self._html, self.source = path, html, source or path
        self.tags: list[Tag] = []
        self.strong_texts: list[str] = []
        self._titles: dict[str, str] = {}
        self._reading_title = ""
        self._head_end = 0
        self._edits: list[tuple[int, int, str]] = []
        self._line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self.feed(html)

    @property
    def title(self) -> str:
        found = self._titles.get("h1") or self._titles.get("title") or self.path
        return " ".join(found.split())

    def having(self, attribute: str) -> list[Tag]:
        return [tag for tag in self.tags if attribute in tag.attributes]

    def has_id(self, name: str) -> bool:
        return any(tag.attributes["id"] == name for tag in self.having("id"))

    def set_attributes(self, tag: Tag, attributes: dict[str, str]) -> None:
        spelt = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
        self._edits.append((tag.start, tag.end, f"<{tag.name}{spelt}>"))

    def replace_empty(self, tag: Tag, html: str) -> None:
        """Replace an element that has no other inside it."""
        self._edits.append((tag.start, self._html.index(">", tag.end) + 1, html))

    def add_to_head(self, html: str) -> None:
        self._edits.append((self._head_end, self._head_end, html))

    def html(self) -> str:
        html = self._html
        for start, end, new in sorted(self._edits, reverse=True):
            html = html[:start] + new + html[end:]
        return html

    def _here(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        start = self._here()
        self.tags.append(Tag(tag, attributes, start, start + len(self.get_starttag_text() or "")))
        if tag in ("title", "h1") and tag not in self._titles:
            self._reading_title, self._titles[tag] = tag, ""

    def handle_endtag(self, tag: str) -> None:
        if tag == self._reading_title:
            self._reading_title = ""
        if tag == "head" and not self._head_end:
            self._head_end = self._here()

    def handle_data(self, data: str) -> None:
        if self._reading_title:
            self._titles[self._reading_title] += data
        if self.lasttag == "strong":
            self.strong_texts.append(data)

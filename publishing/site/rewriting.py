"""Makes a page stand without a server: its links lead to files, and what would call the server is taken out.

A template marks what is of no use in a file with `data-needs-server`. Scripts and forms are taken to be so, unless they
are marked `data-needs-no-server`.
"""

from collections.abc import Callable
from html import escape
from html.parser import HTMLParser

from publishing.site.visitor import HOST

Attributes = dict[str, str | None]
# Gives the link to write for the one that a page has, or None if the site has no such file.
Relink = Callable[[str], str | None]

LINKS = ("href", "src", "action")
WITHOUT_AN_END = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}


def rewritten(html: str, relink: Relink) -> str:
    rewriter = _Rewriter(relink)
    rewriter.feed(html)
    rewriter.close()
    return "".join(rewriter.pieces)


class _Rewriter(HTMLParser):
    def __init__(self, relink: Relink) -> None:
        super().__init__()
        self.relink = relink
        self.pieces: list[str] = []
        # The name of the element that is being left out, once for each element of that name that is open.
        self.leaving_out: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.leaving_out:
            if tag in self.leaving_out:
                self.leaving_out.append(tag)
        elif opening := self._opening(tag, dict(attrs)):
            self.pieces.append(opening)
        elif tag not in WITHOUT_AN_END:
            self.leaving_out.append(tag)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in WITHOUT_AN_END:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if not self.leaving_out:
            self.pieces.append(f"</{tag}>")
        elif tag in self.leaving_out:
            self.leaving_out.pop()

    def handle_data(self, data: str) -> None:
        if not self.leaving_out:
            self.pieces.append(escape(data, quote=False))

    def handle_decl(self, decl: str) -> None:
        self.pieces.append(f"<!{decl}>")

    def _opening(self, tag: str, attributes: Attributes) -> str | None:
        """Returns None if the element is left out. A link that leads nowhere keeps its words, unless it is a button."""
        if _needs_server(tag, attributes):
            return None
        for name in LINKS:
            if name not in attributes:
                continue
            if link := self.relink(attributes.pop(name) or ""):
                attributes[name] = link
            elif tag != "a" or "button" in (attributes.get("class") or "").split():
                return None
        written = (name if value is None else f'{name}="{escape(value)}"' for name, value in attributes.items())
        return f"<{' '.join([tag, *written])}>"


def _needs_server(tag: str, attributes: Attributes) -> bool:
    if tag in ("script", "form"):
        return "data-needs-no-server" not in attributes
    return "data-needs-server" in attributes or (tag == "meta" and HOST in (attributes.get("content") or ""))

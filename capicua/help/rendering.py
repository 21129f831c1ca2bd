"""Turns a page of the manual into HTML whose links and pictures work inside the program."""

import posixpath
import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

from capicua.help.files import SPANISH, attachments, language_of_page, pages

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# What may be wider than a phone scrolls by itself, from the keyboard too.
SCROLLING = {
    "<table>": '<div class="scrolls" tabindex="0"><table>',
    "</table>": "</table></div>",
    "<pre>": '<pre class="scrolls" tabindex="0">',
}
# Without a caption, a picture of the desk is taken for the desk.
PICTURE = '<a class="picture" href="{0}"><img src="{0}" alt="" width="{1}" height="{2}" loading="lazy">{3}</a>'


@dataclass(frozen=True)
class Page:
    language: str
    title: str
    # The first sentence, which in a guide says whom it is for.
    summary: str
    # The main headings, by their anchors.
    contents: dict[str, str]
    html: SafeString


@cache
def rendered(name: str) -> Page:
    _opening, title, _closing, *blocks = _parse(name)
    summary, contents = "".join(_plain(blocks[1]).partition(".")[:2]), {}
    for tag, text in _headings(blocks):
        anchor = tag.attrs["id"] = _shared_anchors(name)[_anchor(text)]
        if tag.tag == "h2":
            contents[anchor] = _plain(text)
    for block in blocks:
        # The content security policy allows no inline style.
        if block.attrs.pop("style", None) == "text-align:right":
            block.attrs["class"] = "figure"
        if block.children:
            block.children = _with_addresses(block.children, name)
    html = MARKDOWN.renderer.render(blocks, MARKDOWN.options, {})
    for plain, scrolling in SCROLLING.items():
        html = html.replace(plain, scrolling)
    return Page(language_of_page(name), _plain(title), summary, contents, mark_safe(html))


def _parse(name: str) -> list[Token]:
    return MARKDOWN.parse(pages()[name].read_text("utf-8"))


def _plain(text: Token) -> str:
    return "".join(" " if span.type == "softbreak" else span.content for span in text.children or ())


def _headings(blocks: list[Token]) -> list[tuple[Token, Token]]:
    return [(tag, text) for tag, text in pairwise(blocks) if tag.type == "heading_open"]


def _anchor(heading: Token) -> str:
    """Makes it as GitHub does, so that one link serves there and here."""
    return re.sub(r"[^\w\- ]", "", _plain(heading).lower()).replace(" ", "-")


@cache
def _shared_anchors(name: str) -> dict[str, str]:
    """Gives a Spanish guide its English twin's anchors, so that an address leads to one section in either language."""
    twins = name, name.removeprefix(SPANISH)
    own, english = ([_anchor(text) for _tag, text in _headings(_parse(each))] for each in twins)
    return dict(zip(own, english, strict=True))


def _with_addresses(spans: list[Token], name: str) -> list[Token]:
    """A link to what only a checkout has, such as a source file, is left as its words."""
    shown, is_dropped = [], False
    for span in spans:
        if span.type == "link_open":
            is_dropped = not _lead_within_the_program(span, name)
        if span.type == "image":
            shown.append(_picture(_beside(name, str(span.attrs["src"])), _plain(span)))
        elif not (is_dropped and span.type in ("link_open", "link_close")):
            shown.append(span)
    return shown


def _lead_within_the_program(link: Token, name: str) -> bool:
    """Returns False for a file that the program does not have."""
    to = urlsplit(str(link.attrs["href"]))
    if to.scheme:
        return True
    file = _beside(name, to.path) if to.path else name
    if file in attachments():
        link.attrs["href"] = _address_of_attachment(file)
    elif (page := file.removesuffix(".md")) in pages():
        # From one Spanish guide to another, the address is the one that follows the reader's language.
        address = reverse("help_page", args=[page.removeprefix(SPANISH) if name.startswith(SPANISH) else page])
        anchor = _shared_anchors(page).get(unquote(to.fragment))
        link.attrs["href"] = f"{address}#{anchor}" if anchor else address
    else:
        return False
    return True


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(path)))


def _address_of_attachment(file: str) -> str:
    return reverse("help_attachment", args=file.rsplit(".", 1))


def _picture(file: str, description: str) -> Token:
    """Its size is stated, or a section would move from under the reader as the pictures above it came in."""
    with Image.open(attachments()[file]) as picture:
        html = format_html(PICTURE, _address_of_attachment(file), *picture.size, description)
    return Token("html_inline", "", 0, content=html)

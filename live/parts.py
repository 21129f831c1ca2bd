"""Finds a page's live regions and the parts inside them: the elements that have an id.

The HTML is our own templates' output, so tags are only scanned for, which is several times quicker than html.parser.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape

from django.core.exceptions import ImproperlyConfigured

from live.events import digest
from live.executors import yield_to_requests

TAG = re.compile(r"""<!--.*?-->|<(/?)([a-zA-Z][^\s/>]*+)((?:[^>"']++|"[^"]*+"|'[^']*+')*+)>""", re.DOTALL)
ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
# A browser does not make what stands inside these into elements of the page.
SEALED = {name: re.compile(f"</{name}", re.I) for name in ("noscript", "script", "style", "template", "textarea")}
MAY_HIDE_TAGS = ("<!--", "data-live", *(f"<{name}" for name in SEALED))
ID = re.compile(r"id\s*=")
# A form's tokens differ for each viewer and each render. The browser puts its own back.
FORM_TOKEN = re.compile(r'(<input type="hidden" name="(?:csrfmiddlewaretoken|once)" value=")[^"]*')
SPACE = " \t\n\r\f"


@dataclass(frozen=True, slots=True)
class Part:
    id: str
    start: int
    end: int
    # A digest of the element without the parts inside it.
    frame: str
    runs: tuple["Run", ...]


@dataclass(frozen=True, slots=True)
class Run:
    """Holds parts with only white space between them, like a table's rows. They can come, go and change places."""

    parts: tuple[Part, ...]
    spaced: bool


@dataclass(slots=True)
class OpenElement:
    name: str
    start: int
    id: str = ""
    is_region: bool = False
    parts: list[Part] = field(default_factory=list)


def find_regions(html: str) -> tuple[Part, ...]:
    regions: list[Part] = []
    stack: list[OpenElement] = []
    for tag, name in _tags(html):
        if not tag[1]:
            element = _opened(tag, name)
            if not stack and not element.is_region:
                continue
            stack.append(element)
            if name not in VOID and not tag[3].endswith("/"):
                continue
        yield_to_requests()
        if closed := _pop(stack, name):
            found = [_part(html, closed, tag.end())] if closed.id else closed.parts
            (stack[-1].parts if stack else regions).extend(found)
    if stack:
        raise ImproperlyConfigured(f"The live region #{stack[0].id} has no closing tag.")
    return tuple(_unambiguous(html, regions))


def text_of(html: str, part: Part) -> str:
    return _without_token(html[part.start : part.end])


def every_part(part: Part) -> Iterator[Part]:
    yield part
    for run in part.runs:
        for inner in run.parts:
            yield from every_part(inner)


def _tags(html: str) -> Iterator[tuple[re.Match[str], str]]:
    position = 0
    while tag := TAG.search(html, position):
        position = tag.end()
        if not tag[2]:
            continue
        name = tag[2].lower()
        if name in SEALED and not tag[1] and (closing := SEALED[name].search(html, position)):
            position = closing.start()
        elif not tag[1] and "id=" in tag[3] and name not in VOID and not tag[3].endswith("/"):
            position = _past_plain_content(html, name, position)
        yield tag, name


def _past_plain_content(html: str, name: str, start: int) -> int:
    """Skips an element's content if it holds no part, as is so for most of a page's rows and cards."""
    end = html.find(f"</{name}>", start)
    if end < 0 or ID.search(html, start, end):
        return start
    content = html[start:end].lower()
    return start if any(mark in content for mark in (f"<{name}", f"</{name}", *MAY_HIDE_TAGS)) else end


def _opened(tag: re.Match[str], name: str) -> OpenElement:
    if "id" not in tag[3] and "data-live" not in tag[3]:
        return OpenElement(name, tag.start())
    attributes = {key: "".join(values) for key, *values in ATTRIBUTE.findall(tag[3])}
    element = OpenElement(name, tag.start(), unescape(attributes.get("id", "")), "data-live" in attributes)
    if element.is_region and not element.id:
        raise ImproperlyConfigured(f"A live region needs an id: {tag[0]}")
    return element


def _pop(stack: list[OpenElement], name: str) -> OpenElement | None:
    """Closes the innermost element of this name. Unclosed ones in it are dropped: only a browser knows their end."""
    for depth in range(len(stack) - 1, -1, -1):
        if stack[depth].name == name:
            element = stack[depth]
            del stack[depth:]
            return element
    return None


def _part(html: str, element: OpenElement, end: int) -> Part:
    around: list[str] = []
    runs: list[list[Part]] = []
    position = element.start
    for part in element.parts:
        between = html[position : part.start]
        if between.strip(SPACE):
            around.append(between.rstrip(SPACE))
            runs.append([])
        runs[-1].append(part)
        position = part.end
    around.append(html[position:end].lstrip(SPACE))
    frame = digest(_without_token("\0".join(text.strip(SPACE) for text in around)))
    return Part(element.id, element.start, end, frame, tuple(_run(parts) for parts in runs))


def _run(parts: list[Part]) -> Run:
    return Run(tuple(parts), spaced=len(parts) > 1 and parts[0].end < parts[1].start)


def _unambiguous(html: str, regions: list[Part]) -> list[Part]:
    """Drops the regions' parts if an id is used twice, since a patch could then reach the wrong element."""
    ids = [part.id for region in regions for part in every_part(region)]
    if len(ids) == len(set(ids)):
        return regions
    return [Part(region.id, region.start, region.end, digest(text_of(html, region)), ()) for region in regions]


def _without_token(html: str) -> str:
    return FORM_TOKEN.sub(r"\1", html) if "csrfmiddlewaretoken" in html else html

"""Reads a static site as a browser would, with none of the code that wrote it."""

import html
import io
import posixpath
import re
import zipfile
from urllib.parse import unquote, urlsplit

LINK = re.compile(r"""\b(?:href|src|action|srcset|data-url)="([^"]*)"|url\(([^)]*)\)""")


def unzipped(answer):
    assert answer.status_code == 200
    with zipfile.ZipFile(io.BytesIO(answer.content)) as zipped:
        assert len({name.lower() for name in zipped.namelist()}) == len(zipped.namelist())
        return {name: zipped.read(name) for name in zipped.namelist()}


def in_folder(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def links_of(files, name):
    """Each link of a page or a style sheet, as the file that it names."""
    for link in LINK.findall(files[name].decode()):
        parts = urlsplit(html.unescape("".join(link)))
        if parts.scheme or parts.netloc or parts.query:
            yield parts.geturl()
        else:
            yield (
                posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(parts.path))) if parts.path else name
            )


def assert_stands_alone(files):
    pages = [name for name in files if name.endswith((".html", ".css"))]
    assert "index.html" in pages
    assert [(name, link) for name in pages for link in links_of(files, name) if link not in files] == []
    assert [name for name in files if not re.fullmatch(r"[\w./-]{1,150}", name, re.ASCII)] == []
    of_a_server = rb'fetch\(|EventSource|XMLHttp|type="module"|method="post"|csrf|testserver|\.invalid|webcal:'
    texts = [name for name in files if name.endswith((".html", ".js"))]
    assert [name for name in texts if re.search(of_a_server, files[name])] == []


def names_in(page):
    """The names in a table, from the top."""
    return [html.unescape(name) for name in re.findall(r'<td class="name">(?:<a[^>]*>)?([^<\n]*)', page.decode())]

"""Follows the links from a site's front page, and gives all that they reach as files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit

from django.contrib.staticfiles import finders
from django.utils import timezone

from publishing.site.addresses import Address, address_in, link_between
from publishing.site.plan import Plan
from publishing.site.rewriting import rewritten
from publishing.site.visitor import visit
from tournaments.snapshot import remembering_snapshot


class Site:
    def __init__(self, plan: Plan, language: str) -> None:
        self.plan, self.language, self.moment = plan, language, timezone.now()
        self._file_at: dict[str, str | None] = {}
        self._fetched: dict[Address, str | None] = {}
        self._unwritten: list[tuple[Address, bytes]] = []

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Yields each file's name and content, once."""
        for url in (*self.plan.unlinked, self.plan.front):
            self._file_for(url)
        while self._unwritten:
            address, content = self._unwritten.pop()
            if address.file.endswith(".html"):
                content = rewritten(content.decode(), partial(self._relink, address)).encode()
            yield address.file, content

    def _relink(self, page: Address, link: str) -> str | None:
        if link.startswith("#"):
            return link
        url, fragment = urldefrag(urljoin(page.url, link))
        file = self._file_for(url)
        # Such a link asks for an order that the site does not hold.
        if file is None or (file == page.file and "sort=" in url and "sort=" not in page.query):
            return None
        return link_between(page.file, file) + (f"#{fragment}" if fragment else "")

    def _file_for(self, url: str) -> str | None:
        """A page is fetched before the first link to it is written, so no link can lead to a file that is missing."""
        if url not in self._file_at:
            address = None if urlsplit(url).netloc else address_in(self.plan, url)
            if address and address not in self._fetched:
                self._fetched[address] = self._fetch(address)
            self._file_at[url] = self._fetched[address] if address else None
        return self._file_at[url]

    def _fetch(self, address: Address) -> str | None:
        if address.static_name:
            content = Path(str(finders.find(address.static_name))).read_bytes()
        else:
            response = visit(address, self.language, self.moment)
            if response.has_header("Location"):
                return self._file_for(response["Location"])
            if response.status_code == HTTPStatus.NOT_FOUND:
                return None
            content = response.content
        self._unwritten.append((address, content))
        return address.file


@contextmanager
def static_site(make_plan: Callable[[], Plan], language: str) -> Iterator[Site]:
    """The plan and all the pages are of one moment, however the hall plays on meanwhile."""
    with remembering_snapshot():
        yield Site(make_plan(), language)

"""Opens the pages of a real `serve` and sends their forms, as a browser without scripts would."""

import re
import time
from html import unescape
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.server.client import Client

NAME, PASSWORD = "Marta", "seis doble 66"
HIDDEN = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)"')


class Visitor:
    def __init__(self, site):
        self.address = site
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def open(self, address, fields=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        body = None if fields is None else urlencode(fields).encode()
        try:
            answer = self.opener.open(Request(urljoin(self.address, address), body, headers), timeout=90)
        except HTTPError as refused:
            answer = refused
        with answer:
            self.address, self.status, self.text = answer.url, answer.status, unescape(answer.read().decode())
        return self.text

    def form(self, words):
        """Returns the hidden fields of the first form that says these words."""
        form = next(form for form in re.findall(r"<form.*?</form>", self.text, re.S) if words in form)
        return dict(HIDDEN.findall(form))

    def send(self, words, **fields):
        return self.open(self.address, self.form(words) | fields)


def setup_link(printed):
    return re.search(r"http://\S+/setup/\w+/", printed)[0]


def owner_of(installation, *flags):
    """Starts a new installation and creates its first account."""
    owner = Visitor(link := setup_link(installation.serve(*flags)))
    owner.open(link)
    owner.send("Create the account", username=NAME, password=PASSWORD)
    return owner


def api_of(installation):
    return Client(installation.port, installation.run("token", NAME).stdout.strip())


def soon(find, seconds=60):
    """Returns what `find` gives, as soon as that is true."""
    end = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < end, "it did not happen"
        time.sleep(0.2)
    return found

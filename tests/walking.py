"""Follows every link of the tournament `cup`, and reads each kind of page for words that should not be there."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

from django.urls import resolve

from tests.scoring.reading import words

OWN_PAGES = ("/t/cup/", "/desk/cup/", "/team/", "/play/", "/entry/")
DOWNLOADS = ("desk_download", "desk_site")
# These are read for two players or two games, as each shows another part of them.
READ_TWICE = {"desk_game", "desk_team", "team_link", "team_link_game", "desk_round"}


def all_that_is_read(html):
    shown = re.sub(r"<script.*?</script>", "", html, flags=re.DOTALL)
    return " ".join([words(shown), *re.findall(r'(?:aria-label|title|placeholder|data-my-tab)="([^"]*)"', shown)])


def walk(client, wrong, language="es"):
    """Returns the names of the pages that were read, and the sentences in which `wrong` is found."""
    ahead, seen, read, faults = ["/desk/cup/", "/t/cup/"], set(), [], set()
    while ahead:
        address = ahead.pop()
        name = resolve(address).url_name
        if address in seen or read.count(name) > (name in READ_TWICE) or name in DOWNLOADS:
            continue
        seen.add(address)
        read.append(name)
        response = client.get(address, follow=True, headers={"accept-language": language})
        assert response.status_code == 200, address
        text = all_that_is_read(response.text)
        faults |= {f"{name}: {text[max(at.start() - 50, 0) : at.end() + 30]}" for at in wrong.finditer(text)}
        links = (urlsplit(urljoin(address, unescape(link))).path for link in re.findall(r'href="(.*?)"', response.text))
        ahead += [link for link in links if link.startswith(OWN_PAGES)]
    return set(read), sorted(faults)

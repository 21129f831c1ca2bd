"""The program shows the manual to everybody, and each page's Help link leads to the section about it."""

import re
from functools import cache
from html import unescape
from urllib.parse import unquote, urldefrag

import pytest
from django.urls import get_resolver, resolve

from capicua.help import files, sections
from tests import builders
from tournaments.accounts.credentials import director_named

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
TABLES = sections.USUAL, sections.FOR_A_DIRECTOR, sections.IN_A_LEAGUE, sections.IN_A_SINGLE_MATCH
TABLES += tuple(sections.STARTING_WITH.values())


def read(client, address, language="en"):
    answer = client.get(address, headers={"accept-language": language})
    assert answer.status_code == 200, address
    return answer.text


def help_link_on(client, address):
    (link,) = re.findall(r'href="(/help/[^"]*)"', read(client, address))
    return link


@pytest.mark.parametrize(
    ("language", "title", "notice"),
    [
        ("en", '<h1 lang="en">Running a league', None),
        ("es-DO", '<h1 lang="es">Lleve una liga', None),
        ("pl", '<h1 lang="en">Running a league', "po angielsku"),
    ],
)
def test_a_spanish_reader_gets_the_spanish_guide_and_others_the_english(client, language, title, notice):
    page = read(client, "/help/leagues/", language)

    assert title in page
    assert (notice in page) if notice else ('class="notice"' not in page)


def test_a_page_with_no_twin_tells_a_spanish_reader_that_it_is_in_english(client):
    assert "se muestra en inglés" in read(client, "/help/upgrading/", "es")


def test_the_front_page_offers_the_guides_alone(client):
    offered = re.findall(r'href="/help/([^"]+)/"', read(client, "/help/"))

    assert offered == ["directors", "referees", "players", "leagues", "championships"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_no_link_or_picture_of_the_help_is_dead_and_no_style_is_inline(client, language):
    fetch = cache(lambda address: client.get(address, headers={"accept-language": language}))
    dead = []
    for address in (f"/help/{name}/" for name in files.pages()):
        (article,) = re.findall("<article.*</article>", fetch(address).text, re.S)
        assert not re.search("<[^>]* style=", article)
        for link in re.findall(r'<(?:a|img) [^>]*?(?:href|src)="(?!https?:)([^"]*)"', article):
            to, anchor = urldefrag(unescape(link))
            answer = fetch(to or address)
            if answer.status_code != 200 or (anchor and f'id="{unquote(anchor)}"' not in answer.text):
                dead.append((address, link))
    assert dead == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_section_that_a_page_leads_to_exists(client, language):
    guides = {name: read(client, f"/help/{name}/", language) for name in files.GUIDES}
    wanted = [section.split("#") for table in TABLES for section in table]

    assert [(guide, anchor) for guide, anchor in wanted if f'id="{anchor}"' not in guides[guide]] == []


def test_every_page_that_has_a_section_exists_and_has_only_one():
    for table in TABLES:
        routes = " ".join(table.values()).split()
        assert [route for route in routes if route not in get_resolver().reverse_dict or routes.count(route) > 1] == []


@pytest.mark.parametrize("page", ["/laptop/restore/copy/", "/setup/key/restore/copy/"])
def test_the_page_that_asks_before_a_restore_has_its_section(page):
    address = sections.address_of_help(resolve(page).url_name, None, is_director=False, start=None)

    assert address == "/help/championships/#replace-the-laptop"


@pytest.mark.parametrize(
    "path",
    [
        "../README/",
        "%2e%2e/README/",
        "es/../../README/",
        "..%5CREADME/",
        "/etc/passwd/",
        "screenshots.py",
        "../capicua/server/window/screens/icon.png",
        "pictures/%00.png",
    ],
)
def test_nothing_but_the_manual_is_served(client, path):
    assert client.get(f"/help/{path}", follow=True).status_code == 404


def test_html_in_a_page_stays_text(client, monkeypatch, tmp_path):
    (tmp_path / "odd.md").write_text('# <b>Odd</b>\n\n<script>alert(1)</script> ![<i>"](pictures/pad.png)', "utf-8")
    monkeypatch.setitem(files.pages(), "odd", tmp_path / "odd.md")

    assert not re.search("<b>Odd|<script>alert|<i>", read(client, "/help/odd/"))


def test_the_link_follows_the_page_and_the_kind_of_event(client):
    cup, league = builders.tournament(2, slug="cup"), builders.tournament(2, slug="liga", league=True)
    for each in cup, league:
        builders.next_round(each)
    assert help_link_on(client, "/") == "/help/"
    client.force_login(director_named(builders.DIRECTOR), backend="django.contrib.auth.backends.ModelBackend")
    expected = {
        "/": "/help/directors/#2-make-the-tournament",
        "/new/?start=pairs_swiss": "/help/directors/#2-make-the-tournament",
        "/new/?start=club_league": "/help/leagues/#1-start-the-league",
        "/new/?start=single_match": "/help/leagues/#a-single-match",
        "/desk/cup/rounds/1/": "/help/directors/#4-publish-round-1",
        "/desk/cup/files/": "/help/directors/#6-go-on-to-the-diplomas",
        "/desk/cup/settings/people/": "/help/championships/#two-directors",
        "/desk/liga/rounds/1/": "/help/leagues/#3-enter-the-results",
        "/seasons/": "/help/championships/#a-season",
        "/t/cup/": "/help/players/#how-are-we-doing",
        f"/team/{cup.teams.first().link_key}/": "/help/players/#for-captains",
        "/p/ABCDEF/": "/help/referees/#enter-a-hand",
    }

    assert {address: help_link_on(client, address) for address in expected} == expected
    assert "/help/" not in read(client, "/t/cup/screen/") + read(client, "/t/cup/embed/")

"""Reads the places of the tournament `cup` wherever they are shown. Each reader gives names with their places."""

import io
import re

from openpyxl import load_workbook

from files.writing.downloads import write_file
from tests.desk.events import CUP, DESK
from tests.desk.paper import reading as paper
from tests.scoring.reading import html_of, text_of, words

NAME = r"(?:T|Late )\d+"


def _first_mentions(rows):
    """A page with a playoff names a team twice, and its place comes first."""
    places = {}
    for place, text in rows:
        if name := re.match(NAME, str(text)):
            places.setdefault(name[0], int(place) if str(place).isdigit() else None)
    return {name: place for name, place in places.items() if place}


def _ranked_rows(html):
    return _first_mentions(row[:2] for row in paper.rows_of(html))


def by_call(client):
    return {row["name"]: row["place"] for row in client.get(CUP + "places/").json()}


def on_the_standings(client):
    return _ranked_rows(html_of(client, "/t/cup/"))


def on_the_print(client):
    return _ranked_rows(html_of(client, DESK + "hall/standings/"))


def on_diplomas(client):
    diplomas = client.get(DESK + "hall/diplomas/?places=99").context["diplomas"]
    return {re.match(NAME, each.winner)[0]: each.place for each in diplomas}


def on_their_own_pages(client, cup):
    pages = {team.name: text_of(client, team.get_absolute_url()) for team in cup.teams.all()}
    return {name: int(found[1]) for name, text in pages.items() if (found := re.search(r"Final place (\d+)", text))}


def in_the_workbook(cup):
    sheet = load_workbook(io.BytesIO(write_file(cup.pk, "tournament.xlsx")), read_only=True)["Standings"]
    headings, *rows = sheet.iter_rows(min_row=2, values_only=True)
    rows = [dict(zip(headings, row, strict=False)) for row in rows]
    place = "Final place" if "Final place" in headings else "Rank"
    return _first_mentions((row.get(place), row[str(cup.entrant.words.one)]) for row in rows)


def everywhere(client, cup):
    return {
        "standings": on_the_standings(client),
        "print": on_the_print(client),
        "diplomas": on_diplomas(client),
        "own pages": on_their_own_pages(client, cup),
        "workbook": in_the_workbook(cup),
    }


def podiums(client, cup):
    steps = re.findall(r'<li class="place-(\d)">(.*?)</li>', html_of(client, "/t/cup/screen/"), re.DOTALL)
    desk = html_of(client, f"{DESK}rounds/{cup.round_set.published().last().number}/")
    listed = "".join(re.findall(r'<ol class="podium">.*?</ol>', desk))
    return {
        "projector": {name: int(place) for place, step in steps for name in re.findall(NAME, words(step))},
        "desk": {name: int(place) for place, name in re.findall(rf"<b>(\d)</b> ({NAME})", listed)},
    }


def check_final_places(client, cup, expected):
    assert by_call(client) == expected
    for surface, found in everywhere(client, cup).items():
        assert found == expected, surface
    for surface, found in podiums(client, cup).items():
        assert found == {name: place for name, place in expected.items() if place <= 3}, surface

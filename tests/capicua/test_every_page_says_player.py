"""Follows every link of an individual event, in Spanish, and finds no word of teams or captains."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve

from desk.rounds.publishing import draft_round
from desk.setup.finishing import finish_tournament
from desk.teams.withdrawals import withdraw_team
from gameplay.confirmation import dispute_game
from gameplay.online.arrangements import Arrangement, put_on_screen
from tests import builders
from tests.desk.sign_ups.phones import send
from tests.scoring.individuals import ids_of, under_way
from tests.scoring.reading import words
from tournaments.actors import Actor, ActorKind

OF_TEAMS = re.compile(r"equipo|capit[aá]n|\bteams?\b(?!/)", re.IGNORECASE)
OWN_PAGES = ("/t/cup/", "/desk/cup/", "/team/", "/play/", "/entry/")
# These are read for two players or two games, as each shows another part of them.
READ_TWICE = {"desk_game", "desk_team", "team_link", "team_link_game", "desk_round"}


def all_that_is_read(html):
    shown = re.sub(r"<script.*?</script>", "", html, flags=re.DOTALL)
    return " ".join([words(shown), *re.findall(r'(?:aria-label|title|placeholder|data-my-tab)="([^"]*)"', shown)])


def walk(client):
    """Returns the names of the pages that were read, and the sentences at fault."""
    ahead, seen, read, faults = ["/desk/cup/", "/t/cup/"], set(), [], set()
    while ahead:
        address = ahead.pop()
        name = resolve(address).url_name
        if address in seen or read.count(name) > (name in READ_TWICE) or name == "desk_download":
            continue
        seen.add(address)
        read.append(name)
        response = client.get(address, follow=True, headers={"accept-language": "es"})
        assert response.status_code == 200, address
        text = all_that_is_read(response.text)
        faults |= {f"{name}: {text[max(at.start() - 50, 0) : at.end() + 30]}" for at in OF_TEAMS.finditer(text)}
        links = (urlsplit(urljoin(address, unescape(link))).path for link in re.findall(r'href="(.*?)"', response.text))
        ahead += [link for link in links if link.startswith(OWN_PAGES)]
    return set(read), sorted(faults)


def empty():
    builders.individual_event(0, sign_up=True, most_teams=1)
    for name in "Ana", "Eva":
        send(name, players=[name])
    return {"desk_teams", "desk_settings", "rules", "sign_up", "desk_sign_ups", "entry_link"}


def drafted():
    draft_round(builders.individual_event(9, ["Norte"], system="round_robin").pk, 1, builders.director())
    return {"desk", "desk_team"}


def in_play():
    cup, by = under_way(confirmation="opponents", ranking=["games_won", "sonneborn_berger"]), builders.director()
    on_screen, disputed = builders.games_of(cup.round_set.get(number=2))
    put_on_screen(on_screen.pk, Arrangement(), by)
    builders.result(disputed, 200, 20, Actor(ActorKind.TABLE, disputed.table))
    dispute_game(disputed.pk, Actor(ActorKind.TEAM, 2), "Eran 120")
    withdraw_team(cup.pk, ids_of(cup)[7], by)
    return {"team", "why", "screen", "team_link", "team_link_game", "paper_names", "desk_log", "desk_game"}


def finished():
    cup = under_way(rounds=2)
    builders.play_round(cup.round_set.get(number=2))
    finish_tournament(cup.pk, builders.director())
    return {"paper_diplomas", "records"}


@pytest.mark.parametrize("event", [empty, drafted, in_play, finished])
def test_no_page_of_an_individual_event_speaks_of_teams(desk, event):
    must_be_reached = event()

    read, faults = walk(desk)

    assert not faults, "\n".join(faults)
    assert must_be_reached - read == set()

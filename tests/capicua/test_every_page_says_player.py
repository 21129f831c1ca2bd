"""Follows every link of an individual event, in Spanish, and finds no word of teams or captains."""

import re

import pytest

from desk.rounds.publishing import draft_round
from desk.setup.finishing import finish_tournament
from desk.teams.withdrawals import withdraw_team
from gameplay.confirmation import dispute_game
from gameplay.online.arrangements import Arrangement, put_on_screen
from tests import builders
from tests.desk.sign_ups.phones import send
from tests.scoring.individuals import ids_of, under_way
from tests.walking import walk
from tournaments.actors import Actor, ActorKind

OF_TEAMS = re.compile(r"equipo|capit[aá]n|\bteams?\b(?!/)", re.IGNORECASE)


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
@pytest.mark.any_database
def test_no_page_of_an_individual_event_speaks_of_teams(desk, event):
    must_be_reached = event()

    read, faults = walk(desk, OF_TEAMS)

    assert not faults, "\n".join(faults)
    assert must_be_reached - read == set()

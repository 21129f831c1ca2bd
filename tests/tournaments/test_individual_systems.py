"""The systems for individuals, through the doors."""

import pickle

import pytest

from common.refusals import Refusal
from desk.rounds.next_round import next_round_of, number_due
from desk.rounds.publishing import publish_schedule
from desk.rounds.seeding import seed_teams
from desk.teams.entering import add_team
from tests import builders
from tests.tournaments.pairing.tables import opponents, partners, tables_in
from tournaments.past_rounds import history_of
from tournaments.systems import system_of
from tournaments.team_entries import PlayerEntry, TeamEntry

pytestmark = pytest.mark.django_db


def round_robin(players):
    return builders.individual_event(players, system="round_robin", rounds=None)


def names_in(round):
    return [" ".join(team.name for team in match.teams) for match in round.matches.all()]


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"system": "knockout"}, "system"),
        ({"system": "double_round_robin"}, "system"),
        ({"playoff": 4}, "playoff"),
        ({"system": "round_robin", "groups": 2}, "groups"),
        ({"system": "round_robin", "partners": "by_rank"}, "partners"),
    ],
)
def test_what_needs_fixed_partners_is_refused_by_name(settings, field):
    with pytest.raises(Refusal) as refused:
        builders.individual_event(0, **settings)
    assert refused.value.field == field


def test_seeds_seat_round_one_and_clubs_are_kept_apart():
    cup = builders.individual_event(9, clubs=["", "", "", "", "", "", "", "Sur", "SUR"], clubs_apart=1)
    seed_teams(cup.pk, list(cup.teams.order_by("-number").values_list("pk", flat=True)), {}, builders.director())
    basis = next_round_of(cup, 1)
    assert pickle.loads(pickle.dumps(basis)).pair() == basis.pair()
    assert names_in(builders.next_round(cup)) == ["P9 P6 P7 P5", "P8 P3 P4 P2", "P1"]


def test_by_rank_seats_the_ranking_even_with_the_same_partners():
    cup = builders.individual_event(4, partners="by_rank")
    builders.result(builders.games_of(builders.seated_round(cup, (1, 2, 3, 4)))[0], 200, 0)
    builders.result(builders.games_of(builders.seated_round(cup, (1, 3, 2, 4)))[0], 200, 150)
    assert names_in(builders.next_round(cup)) == ["P1 P3 P2 P4"]


def test_a_whole_round_robin_is_published_at_once_as_a_whist_design():
    cup = round_robin(5)
    assert "twice" in system_of(cup).describe(cup)
    publish_schedule(cup.pk, builders.director())
    tables = tables_in(*history_of(cup))
    assert (list(partners(tables).values()), list(opponents(tables).values())) == ([1] * 10, [2] * 10)
    assert (number_due(cup), "twice" in system_of(cup).describe(cup)) == (None, True)
    with pytest.raises(Refusal) as refused:
        add_team(cup.pk, TeamEntry("Late", [PlayerEntry("Late")]), builders.director())
    assert refused.value.code == "no_rounds_left"


def test_a_size_with_no_whist_design_says_so():
    cup = round_robin(6)
    assert "With 6 players, not all oppose each other equally often. 1 pair never" in system_of(cup).describe(cup)


def test_a_late_player_joins_a_round_robin_which_is_planned_again():
    cup = round_robin(4)
    builders.next_round(cup)
    late = add_team(cup.pk, TeamEntry("Late", [PlayerEntry("Late")]), builders.director())
    publish_schedule(cup.pk, builders.director())
    had = partners(tables_in(*history_of(cup)))
    assert set(had.values()) == {1}
    assert sum(late.pk in pair for pair in had) >= 2
    assert (number_due(cup), "left its schedule" in system_of(cup).describe(cup)) == (None, True)

"""A season's points on plain values. Ana is player 1, and also player 2 where she has changed teams."""

from decimal import Decimal

from seasons.ranking.inputs import EventResult, Performance, RankedEvent, Scale
from seasons.ranking.season_ranking import Ranking
from seasons.register.people import Person

ANA, EVA = (Person(name, name, "", "", (), ()) for name in ("Ana", "Eva"))
PEOPLE = {1: ANA, 2: ANA, 3: EVA}


def event(*performances):
    """Each as (player, club, place, games won)."""
    played = [Performance(player, player, club, club, place, 3, won) for player, club, place, won in performances]
    return RankedEvent("cup", "Cup", Decimal(1), EventResult(True, played))


def club_points(ranking):
    return [(club.name, club.points) for club in ranking.clubs()]


def test_who_changed_teams_has_the_better_place_and_the_games_won_for_both():
    for worse in 3, None:
        ranking = Ranking([event((1, "Sur", worse, 1), (2, "Norte", 2, 2))], PEOPLE, Scale([10, 6, 3], 2, 1))
        assert club_points(ranking) == [("Norte", 6 + 2 * (1 + 2) + 1)]


def test_of_two_events_worth_the_same_the_earlier_counts_and_its_club_has_the_points():
    ranking = Ranking([event((1, "Sur", 1, 0)), event((1, "Norte", 1, 0))], PEOPLE, Scale([10], best=1))
    assert club_points(ranking) == [("Sur", 10)]


def test_the_rank_after_each_event_counts_only_the_best_so_far():
    events = [event((1, "Sur", 2, 0), (3, "Mar", 1, 0)), event((1, "Sur", 2, 0))]
    ranking = Ranking(events, PEOPLE, Scale([10, 6], best=1))
    _eva, ana = ranking.people()
    assert [(step.rank, step.points) for step in ranking.steps_of(ana)] == [(2, 6), (2, 6)]

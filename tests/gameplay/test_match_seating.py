import pytest

from desk.teams.entering import change_team
from gameplay.lineups import give_lineup
from gameplay.results import ResultEntry, enter_result
from gameplay.seating import add_deciding_game
from tests.builders import director, first_game, hand, result
from tests.gameplay.hall import fresh, refused
from tournaments.team_entries import PlayerEntry, TeamEntry

pytestmark = pytest.mark.django_db


def first_pairs(match):
    return [[player.number for player in game.home_players] for game in match.games.filter(home_pair=1)]


def test_a_matchs_own_lineup_is_for_its_unbegun_games_and_outlasts_a_change_of_the_teams():
    game = first_game()
    match, lineup = game.match, game.match.home.lineup
    hand(game, "home", 10)
    assert give_lineup(match, match.home_id, [player.pk for player in reversed(lineup)], director()) == 8
    names = [PlayerEntry(player.name) for player in lineup]
    change_team(game.tournament.pk, match.home_id, TeamEntry(players=[*names, PlayerEntry("Zoe")]), director())
    assert first_pairs(match) == [[1, 2], [6, 5], [6, 5]]
    change_team(game.tournament.pk, match.home_id, TeamEntry(players=[*names[:5], PlayerEntry("Zoe")]), director())
    assert first_pairs(match) == [[1, 2], [1, 2], [1, 2]]


def test_a_lineup_has_each_place_and_only_the_teams_own_players_once():
    match = first_game().match
    own, others = ([player.pk for player in team.lineup] for team in (match.home, match.away))
    for wrong in own[:5], [*own[:5], own[0]], [*own[:5], others[0]]:
        with refused("invalid"):
            give_lineup(match, match.home_id, wrong, director())


def test_a_deciding_game_is_made_once_and_cannot_end_level():
    match = first_game(level_at_time="draw", time_limit=30).match
    game, new = add_deciding_game(match, director(), 2, 3)
    assert (new, game.rotation, game.table, str(game.seat_1)) == (True, 4, 2, "T2 player 5")
    assert add_deciding_game(match, director()) == (game, False)
    with refused("level"):
        result(game, 90, 90, time_up=True)
    with refused("level"):
        enter_result(game.pk, ResultEntry(absent="both"), director())
    hand(game, "home", 30), hand(game, "away", 30, time_up=True)
    assert not game.finished
    hand(game, "away", 5)
    assert fresh(game).winner == "away"

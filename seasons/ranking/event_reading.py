"""Reads what a tournament brings to a ranking, and keeps it until the tournament changes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from gameplay.models import MatchResult
from scoring import ranking
from scoring.champions import final_places_on
from scoring.loading import results_of
from scoring.scoreboard import Scoreboard, scoreboard_of
from seasons.committed_memo import CommittedMemo
from seasons.ranking.inputs import EventResult, Performance
from tournaments.choices import Absent
from tournaments.models import Player, Tournament
from tournaments.systems import system_of

_results = CommittedMemo(most=500)


def result_of(tournament: Tournament) -> EventResult:
    return _results(tournament.pk, partial(_read, tournament), (tournament.uuid, tournament.revision))


def _read(tournament: Tournament) -> EventResult:
    board = scoreboard_of(tournament)
    places = {each.team.pk: each.place for each in final_places_on(board)}
    if not places:
        return EventResult()
    games: Counter[int] = Counter()
    won: Counter[int] = Counter()
    partners: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for phase in _phases(board):
        won.update({row.players[0]: row.games_won for row in ranking.player_standings(phase)})
        for player, partner in _seated(phase):
            games[player] += 1
            if partner:
                partners[player][partner] += 1
    players = Player.objects.filter(team__tournament=tournament).order_by("team__number", "number")
    performances = [
        Performance(player, team, name, club, places.get(team), games[player], won[player], partners[player])
        for player, team, name, club in players.values_list("pk", "team", "team__name", "team__club")
        if player in games
    ]
    in_games = MatchResult.objects.current().filter(match__round__tournament=tournament)
    champions = [board.teams[team].name for team, place in places.items() if place == 1]
    return EventResult(True, performances, champions, in_games.count())


def _phases(board: Scoreboard) -> Iterator[ranking.Results]:
    yield board.results
    if board.programme.has_bracket and not system_of(board.tournament).places_by_stage:
        yield results_of(board.tournament, playoff=True)


def _seated(results: ranking.Results) -> Iterator[tuple[int, int | None]]:
    """Yields each player and their partner, once for each game that they came to."""
    never_due = ranking.walkovers_ahead(results)
    games = (game for match in results.matches if match.id not in never_due for game in match.games)
    for game in games:
        if game.state == ranking.GameState.WAITING:
            continue
        for (one, other), side in (game.home_players, Absent.HOME), (game.away_players, Absent.AWAY):
            if game.absent not in (side, Absent.BOTH):
                yield from ((player, partner) for player, partner in ((one, other), (other, one)) if player)

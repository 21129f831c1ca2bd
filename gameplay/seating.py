"""Makes the games of a round, and puts the players on their seats."""

from collections.abc import Sequence

from gameplay.models import Game
from tournaments.models import Player, Round, Team
from tournaments.pairing import games_of_match


def create_games(round: Round) -> None:
    tournament = round.tournament
    lineups = {team.pk: team.lineup for team in tournament.teams.prefetch_related("players")}
    games = []
    for match in round.matches.all():
        if match.away_id is None or match.first_table is None:
            continue
        for seated in games_of_match(tournament.pairs_per_team, tournament.rotation_count, match.first_table):
            game = Game(match=match, **vars(seated))
            game.seat_0, game.seat_2 = pair_of(lineups[match.home_id], game.home_pair)
            game.seat_1, game.seat_3 = pair_of(lineups[match.away_id], game.away_pair)
            games.append(game)
    Game.objects.bulk_create(games, batch_size=500)


def seat_lineup(team: Team) -> None:
    """After a change of line-up. A game that has begun keeps who played it."""
    lineup = team.lineup
    unbegun = Game.objects.filter(state__in=[Game.State.WAITING, Game.State.UNNEEDED])
    for pair in range(1, team.tournament.pairs_per_team + 1):
        first, second = pair_of(lineup, pair)
        unbegun.filter(match__home=team, home_pair=pair).update(seat_0=first, seat_2=second)
        unbegun.filter(match__away=team, away_pair=pair).update(seat_1=first, seat_3=second)


def pair_of(lineup: Sequence[Player], pair: int) -> tuple[Player | None, Player | None]:
    """A short team plays with its missing seats unnamed."""
    first, second, *_rest = [*lineup[2 * pair - 2 : 2 * pair], None, None]
    return first, second

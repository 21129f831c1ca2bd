"""The figures that add up from game to match to tournament, and what a game puts into them."""

from collections.abc import Iterable
from typing import NamedTuple

from domino import Side
from scoring.ranking.results import Game
from tournaments.choices import Absent


class Tally(NamedTuple):
    points: int = 0
    points_against: int = 0
    games_won: int = 0
    games_drawn: int = 0
    games_lost: int = 0
    effectiveness: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    match_points: int = 0


def add_up(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def tally_games(games: Iterable[Game], target: int, cap: bool) -> tuple[Tally, Tally]:
    """Home's and away's figures from these games, whatever their state."""
    home_points = away_points = home_won = away_won = drawn = both_lost = margin = 0
    half = target // 2
    for game in games:
        home, away = game.score
        home_capped = home if home < target else target
        away_capped = away if away < target else target
        home_points += home_capped if cap else home
        away_points += away_capped if cap else away
        if not game.absent:
            margin += home_capped - away_capped
            if not game.winner:
                drawn += 1
            elif game.winner == Side.HOME:
                home_won += 1
            else:
                away_won += 1
        elif game.absent == Absent.AWAY:
            home_won += 1
            margin += half
        elif game.absent == Absent.HOME:
            away_won += 1
            margin -= half
        else:
            both_lost += 1
    return (
        Tally(home_points, away_points, home_won, drawn, away_won + both_lost, margin - both_lost * half),
        Tally(away_points, home_points, away_won, drawn, home_won + both_lost, -margin - both_lost * half),
    )

"""Short ways to write down results."""

from itertools import count

from domino import Side
from scoring.ranking import Game, GameState, Match, Results, Settings, Team, standings
from tournaments.choices import Absent

ids = count(1)


def game(home, away, state=GameState.OFFICIAL, **fields):
    over = state in (GameState.OFFICIAL, GameState.PENDING)
    winner = None if home == away or not over else Side.HOME if home > away else Side.AWAY
    fields = {"rotation": 1, "home_pair": 1, "away_pair": 1, "winner": winner} | fields
    return Game(id=next(ids), state=state, score=(home, away), **fields)


def waiting():
    return game(0, 0, GameState.WAITING)


def walkover(absent, score=(200, 0), **fields):
    home, away = {"away": score, "home": score[::-1], "both": (0, 0)}[absent]
    winner = {"away": Side.HOME, "home": Side.AWAY, "both": None}[absent]
    return game(home, away, absent=Absent(absent), winner=winner, **fields)


def match(round, home, away, *games, target=200):
    """A game may be given as its final score."""
    games = tuple(each if isinstance(each, Game) else game(*each) for each in games)
    return Match(id=next(ids), round=round, target=target, home=home, away=away, games=games)


def bye(round, team, target=200):
    return match(round, team, None, target=target)


def results(teams, *matches, adjustments=(), **settings):
    """`teams` is a list, or the number of teams with ids from 1."""
    if isinstance(teams, int):
        teams = [Team(number) for number in range(1, teams + 1)]
    return Results(Settings(**settings), teams, matches, adjustments)


def rows_by_team(event, **options):
    return {row.team: row for row in standings(event, **options)}


def column(event, name, **options):
    return {row.team: row.values[name] for row in standings(event, **options)}


def ranks(rows):
    return [(row.rank, row.team) for row in rows]

"""The standings of pairs and of players, with their names."""

from collections import Counter
from dataclasses import dataclass

from scoring import ranking
from scoring.scoreboard import Scoreboard
from scoring.standings import has_tag, standings_on
from tournaments.models import Player, Team

SAME_IN_BOTH_ROWS = ("rank", "placed", "team", "values", "parted_by", "games_won", "games_drawn", "games_lost")


@dataclass(frozen=True)
class PairStanding:
    team: Team
    players: list[Player]
    row: ranking.PairRow


def pairs_on(board: Scoreboard, *, after_round: int | None = None, tag: str = "") -> list[PairStanding]:
    """A pair has a tag if its team has it, or both its players."""

    def work_out() -> list[PairStanding]:
        pairs = _named(board, ranking.pair_standings(board.results, after_round=after_round))
        return _tagged(board, pairs, tag, 2)

    return board.official(("pairs", after_round, tag), work_out)


def players_on(board: Scoreboard, *, after_round: int | None = None, tag: str = "") -> list[PairStanding]:
    """A player has their team's tags too."""

    def work_out() -> list[PairStanding]:
        if board.tournament.entrant.is_individual:
            return _individuals(board, after_round, tag)
        players = _named(board, ranking.player_standings(board.results, after_round=after_round))
        return _tagged(board, players, tag, 1)

    return board.official(("players", after_round, tag), work_out)


def _individuals(board: Scoreboard, after_round: int | None, tag: str) -> list[PairStanding]:
    """Restates the standings, since a second order of the same people could only contradict the first."""
    matches = {match.id: match for match in board.results.matches}
    pollonas = Counter(
        team
        for won in ranking.pollonas(board.results, after_round=after_round)
        for team in matches[won.match].sides[won.team == matches[won.match].away]
    )
    standings = []
    for each in standings_on(board, after_round=after_round, tag=tag):
        row, players = each.row, board.programme.lineups.get(each.team.pk, [])
        restated = ranking.PairRow(
            **{name: getattr(row, name) for name in SAME_IN_BOTH_ROWS},
            pair=1,
            players=[player.pk for player in players],
            played=row.games_won + row.games_drawn + row.games_lost,
            pollonas=pollonas[row.team],
        )
        standings.append(PairStanding(each.team, players, restated))
    return standings


def _named(board: Scoreboard, rows: list[ranking.PairRow]) -> list[PairStanding]:
    named = board.programme.named
    return [PairStanding(board.teams[row.team], named(row.players), row) for row in rows if row.team in board.teams]


def _tagged(board: Scoreboard, standings: list[PairStanding], tag: str, size: int) -> list[PairStanding]:
    if not tag:
        return standings
    kept = [
        each
        for each in standings
        if has_tag(each.team.tags, tag) or sum(has_tag(player.tags, tag) for player in each.players) == size
    ]
    rows = ranking.ranked_again([each.row for each in kept], board.results.settings)
    return [PairStanding(each.team, each.players, row) for each, row in zip(kept, rows, strict=True)]

"""Who met whom, and how it went."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum

from scoring import ranking
from scoring.champions import bracket_places_on
from scoring.scoreboard import Scoreboard, scoreboard_of
from scoring.standings import Standing, standings_on, tables_on
from tournaments.choices import MatchBy
from tournaments.models import Team, Tournament
from tournaments.systems import system_of


class Result(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    BYE = "bye"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Meeting:
    """A match as one of its teams saw it. The scores are official, and in what wins a match: points or games."""

    match: int
    round: int
    opponent: Team | None
    opponent_place: int | None
    at_home: bool
    result: Result
    scored: int
    conceded: int
    walkover: bool
    annulled: bool


@dataclass(frozen=True, slots=True)
class CrossRow:
    # Unlike a rank, a place is never shared, so it can stand for the team.
    place: int
    standing: Standing
    cells: list[list[Meeting]]
    # By round, and with the byes, which a round robin has no cell for.
    meetings: list[Meeting]


@dataclass(frozen=True, slots=True)
class Crosstable:
    """A round robin has a column for each place; any other system has one for each round."""

    group: int | None
    by_round: bool
    columns: list[int]
    rows: list[CrossRow]


def crosstables_of(tournament: Tournament) -> list[Crosstable]:
    """Gives one crosstable for each group."""
    return crosstables_on(scoreboard_of(tournament))


def crosstables_on(board: Scoreboard) -> list[Crosstable]:
    return board.once("crosstables", lambda: _crosstables(board))


def _crosstables(board: Scoreboard) -> list[Crosstable]:
    tables = tables_on(board)
    by_stage = bracket_places_on(board) if system_of(board.tournament).places_by_stage else ()
    if order := {each.team.pk: at for at, each in enumerate(by_stage)}:
        tables = {None: sorted(standings_on(board), key=lambda each: order.get(each.team.pk, len(order)))}
    places = {each.team.pk: place for table in tables.values() for place, each in enumerate(table, 1)}
    by_round = not system_of(board.tournament).is_scheduled
    cells: dict[tuple[int, int | None], list[Meeting]] = defaultdict(list)
    meetings: dict[int, list[Meeting]] = defaultdict(list)
    for match in board.results.matches:
        counted = replace(match, games=()) if match.id in board.walkovers_ahead else match
        outcome = ranking.match_outcome(counted, board.results.settings)
        for team, other in ((match.home, match.away), (match.away, match.home)):
            if team is not None:
                meeting = _meeting(board, match, outcome, other, places)
                cells[team, match.round if by_round else meeting.opponent_place].append(meeting)
                meetings[team].append(meeting)
    rounds = sorted({match.round for match in board.results.matches})
    crosstables = []
    for group, table in tables.items():
        columns = rounds if by_round else list(range(1, len(table) + 1))
        rows = [
            CrossRow(
                place,
                standing,
                [cells.get((standing.team.pk, column), []) for column in columns],
                meetings[standing.team.pk],
            )
            for place, standing in enumerate(table, 1)
        ]
        crosstables.append(Crosstable(group, by_round, columns, rows))
    return crosstables


def _meeting(
    board: Scoreboard, match: ranking.Match, outcome: ranking.MatchOutcome, opponent: int | None, places: dict[int, int]
) -> Meeting:
    at_home = opponent == match.away
    own, theirs = (outcome.home, outcome.away) if at_home else (outcome.away, outcome.home)
    by_games = board.results.settings.match_by == MatchBy.GAMES
    if opponent is None:
        result = Result.BYE
    elif not outcome.finished:
        result = Result.UNFINISHED
    else:
        result = Result.WON if own.won else Result.DRAWN if own.drawn else Result.LOST
    return Meeting(
        match=match.id,
        round=match.round,
        opponent=board.teams.get(opponent or 0),
        opponent_place=places.get(opponent or 0),
        at_home=at_home,
        result=result,
        scored=own.games_won if by_games else own.points,
        conceded=theirs.games_won if by_games else theirs.points,
        walkover=outcome.walkover,
        annulled=any(board.teams[team].annulled for team in (match.home, match.away) if team in board.teams),
    )

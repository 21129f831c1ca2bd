"""A tournament's standings, with its teams' names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from scoring import ranking
from scoring.scoreboard import Scoreboard, scoreboard_of
from tournaments.models import Adjustment, Team, Tournament
from tournaments.names import name_key

ALWAYS_SHOWN = ("points", "points_against", "games_won", "match_points")
COUNTS = (
    *("played", "won", "drawn", "lost", "games_lost"),
    *("live_points", "games_playing", "games_pending", "matches_without_points"),
)
UNDER_WAY = (ranking.GameState.PLAYING, ranking.GameState.PENDING)


@dataclass(frozen=True)
class Standing:
    team: Team
    row: ranking.Row
    # Those that are in the row's figures.
    adjustments: Sequence[Adjustment] = ()


Tables = dict[int | None, list[Standing]]


def standings_on(board: Scoreboard, *, after_round: int | None = None, tag: str = "") -> list[Standing]:
    """Lists all teams in one order, whatever their groups."""
    return _with_live_figures(board, _official_rows(board, after_round, tag, False), after_round)[None]


def tables_on(board: Scoreboard, *, after_round: int | None = None, tag: str = "") -> Tables:
    """Gives the standings of each group; without groups, the one table under None."""
    return _with_live_figures(board, official_tables(board, after_round, tag), after_round)


def official_tables(
    board: Scoreboard, after_round: int | None = None, tag: str = ""
) -> dict[int | None, list[ranking.Row]]:
    """The rows' live figures are out of date: they are those of the last official result."""
    return _official_rows(board, after_round, tag, in_groups(board))


def in_groups(board: Scoreboard) -> bool:
    return board.programme.memo("in groups", lambda: len({team.group for team in board.teams.values()}) > 1)


def has_tag(tags: list[str], tag: str) -> bool:
    return name_key(tag) in map(name_key, tags)


def tags_of(board: Scoreboard, team: Team) -> list[str]:
    """Lists a team's tags. A pair or an individual also has those that all its players have."""
    entrant = board.tournament.entrant
    players = [] if entrant.has_pairs else board.programme.lineups.get(team.pk, [])[: entrant.size]
    theirs = (tag for player in players for tag in player.tags)
    return [*team.tags, *(tag for tag in theirs if sum(has_tag(each.tags, tag) for each in players) == entrant.size)]


def teams_tagged(board: Scoreboard, tag: str) -> set[int]:
    """Returns every team if there is no tag."""
    return {team.pk for team in board.teams.values() if not tag or has_tag(tags_of(board, team), tag)}


def ranked_rounds(board: Scoreboard) -> list[int]:
    """A playoff changes no standings, and a knockout's earlier rounds are read in its bracket."""
    return [number for number, round in board.programme.rounds.items() if not round.knockout]


def played_after(board: Scoreboard, round: int) -> bool:
    """Says whether the standings take in a game of a later round."""
    later = (match for match in board.results.matches if match.round > round and match.id not in board.walkovers_ahead)
    official = ranking.GameState.OFFICIAL
    return any(match.is_settled or any(game.state == official for game in match.games) for match in later)


def _official_rows(
    board: Scoreboard, after_round: int | None, tag: str, by_group: bool
) -> dict[int | None, list[ranking.Row]]:
    def work_out() -> dict[int | None, list[ranking.Row]]:
        among = teams_tagged(board, tag) if tag else None
        if by_group:
            tables = ranking.group_standings(board.results, after_round=after_round, among=among)
        else:
            tables = {None: ranking.standings(board.results, after_round=after_round, among=among)}
        # A team may have been entered or removed between reading the teams and the results.
        return {
            group: [row for row in rows if row.team in board.teams]
            for group, rows in tables.items()
            if rows or not by_group
        }

    return board.official(("rows", after_round, tag, by_group), work_out)


def _with_live_figures(
    board: Scoreboard, tables: dict[int | None, list[ranking.Row]], after_round: int | None
) -> Tables:
    points, playing, pending = board.once(("live", after_round), lambda: _live_figures(board.results, after_round))

    adjustments = _adjustments(board, after_round)

    def standing(row: ranking.Row) -> Standing:
        now = points[row.team], playing[row.team], pending[row.team]
        if now != (row.live_points, row.games_playing, row.games_pending):
            row = replace(row, live_points=now[0], games_playing=now[1], games_pending=now[2])
        return Standing(board.teams[row.team], row, adjustments.get(row.team, ()))

    return {group: [standing(row) for row in rows] for group, rows in tables.items()}


def _adjustments(board: Scoreboard, after_round: int | None) -> dict[int, list[Adjustment]]:
    by_team: dict[int, list[Adjustment]] = {}
    for each in board.programme.adjustments.values() if board.results.adjustments else ():
        if after_round is None or each.round_number <= after_round:
            by_team.setdefault(each.team_id, []).append(each)
    return by_team


def _live_figures(results: ranking.Results, after_round: int | None) -> tuple[Counter, Counter, Counter]:
    points: Counter[int] = Counter()
    playing: Counter[int] = Counter()
    pending: Counter[int] = Counter()
    annulled = results.annulled_matches
    for match in results.matches:
        if match.id in annulled:
            continue
        is_live = (match.result and not match.result.official) or any(g.state in UNDER_WAY for g in match.games)
        if is_live and (after_round is None or match.round <= after_round):
            outcome = ranking.match_outcome(match, results.settings)
            for side, live in zip(match.sides, outcome.live, strict=True):
                for team in side:
                    points[team] += live
                    playing[team] += outcome.games_playing
                    pending[team] += outcome.games_pending
    return points, playing, pending


def leading_figure(tournament: Tournament) -> ranking.Criterion:
    """Returns the first criterion that is a team's own figure, and no head to head."""
    criteria = (ranking.CRITERIA[name] for name in (*tournament.ranking, "points"))
    return next(each for each in criteria if not each.among_level)


def columns_of(tournament: Tournament) -> list[str]:
    return list(dict.fromkeys([*ALWAYS_SHOWN, *tournament.ranking]))


def standings_as_data(
    tournament: Tournament, *, after_round: int | None = None, tag: str = "", group: int | None = None
) -> list[dict[str, Any]]:
    """Returns the standings as the API and the command line give them."""
    board = scoreboard_of(tournament)
    if group is not None and in_groups(board):
        standings = tables_on(board, after_round=after_round, tag=tag).get(group, [])
    else:
        standings = standings_on(board, after_round=after_round, tag=tag)
    columns, with_clubs = columns_of(board.tournament), board.tournament.entrant.is_individual
    return [
        {"rank": each.row.rank, "team": each.team.pk, "name": each.team.name}
        | ({"club": each.team.club} if with_clubs else {})
        | {column: each.row.values[column] for column in columns}
        | {count: getattr(each.row, count) for count in COUNTS}
        | {"group": each.team.group, "status": each.team.status, "adjusted": bool(each.adjustments)}
        | {"parted_by": each.row.parted_by, "placed": each.row.placed, "annulled": each.team.annulled}
        for each in standings
    ]

"""Where a team sits next, and where it stands."""

from dataclasses import dataclass

from django.utils import timezone

from gameplay.models import SEATS, UNFINISHED_STATES, Game
from scoring.ranking import Row
from scoring.ranking.in_play import ONE_DAY_OF_PLAY
from scoring.scoreboard import GameRow, Scoreboard
from scoring.standings import official_tables
from tournaments.models import Match, Player


@dataclass(frozen=True)
class Seat:
    """A pair's next game, or the one that it is playing. The score is its own first."""

    team: int
    pair: int
    game: GameRow
    players: list[Player]
    opposing_pair: int
    opponents: list[Player]
    score: tuple[int, int]
    later_tables: list[int]
    # Its table or its opponents are still in an earlier game.
    must_wait: bool

    @property
    def key(self) -> tuple[int, int]:
        return self.team, self.pair

    @property
    def stays(self) -> bool:
        return set(self.later_tables) == {self.game.table}


@dataclass(frozen=True)
class Neighbours:
    """A team's row in its own table, with the rows next to it."""

    row: Row
    teams: int
    above: Row | None
    below: Row | None


def next_match(board: Scoreboard, team: int) -> Match | None:
    """Returns the match under way, or else the next to play.

    One that is put off or overdue waits behind the others, unless it has a date still to come before theirs.
    """
    waiting = [match for match in board.programme.matches_of_team.get(team, []) if board.is_open(match.pk)]
    for match in waiting:
        if any(game.state == Game.State.PLAYING for game in board.games[match.pk]):
            return match
    to_play = [
        match for match in waiting if any(game.state in UNFINISHED_STATES for game in board.games[match.pk])
    ] or waiting
    in_play = board.current_round
    if not to_play or in_play is None:
        return None
    on_time = [match for match in to_play if not match.postponed and match.round.number >= in_play.number]
    if on_time and not (on_time[0].starts_at or on_time[0].round.starts_at):
        return on_time[0]
    dates = {match: match.starts_at or match.due for match in on_time}
    lately = timezone.now() - ONE_DAY_OF_PLAY
    dates |= {match: match.starts_at for match in to_play if match.starts_at and match.starts_at > lately}
    return min(((date, match.pk, match) for match, date in dates.items() if date), default=(None, 0, to_play[0]))[2]


def rests_now(board: Scoreboard, team: int) -> bool:
    matches = board.programme.matches_of_team.get(team, [])
    return any(match.is_bye and match.round == board.current_round for match in matches)


def seats_in(board: Scoreboard, match: Match, team: int) -> list[Seat]:
    own = match.side_of(team)
    to_play = [game for game in board.games.get(match.pk, ()) if game.state in UNFINISHED_STATES]
    seats = []
    for pair in range(1, board.tournament.entrant.pairs_per_side + 1):
        if games := [game for game in to_play if (game.home_pair, game.away_pair)[own] == pair]:
            game = next((game for game in games if game.state == Game.State.PLAYING), games[0])
            players = (game.seat_0_id, game.seat_2_id), (game.seat_1_id, game.seat_3_id)
            points = game.home_points, game.away_points
            seats.append(
                Seat(
                    team=team,
                    pair=pair,
                    game=game,
                    players=board.programme.named(players[own]),
                    opposing_pair=(game.away_pair, game.home_pair)[own],
                    opponents=board.programme.named(players[1 - own]),
                    score=(points[own], points[1 - own]),
                    later_tables=[later.table for later in games if later is not game],
                    must_wait=any(_holds_up(other, game) for other in to_play),
                )
            )
    return seats


def reserves_for(board: Scoreboard, match: Match | None, team: int) -> list[Player]:
    """Lists who may play and has no seat in the match or, with no match ahead, in the team's line-up."""
    lineup = board.programme.lineups.get(team, [])
    if match:
        seated = {getattr(game, f"{seat}_id") for game in board.games.get(match.pk, ()) for seat in SEATS}
        unseated = [player for player in lineup if player.pk not in seated]
        return [player for player in unseated if (player.pk, match.round.number) not in board.programme.suspended]
    return lineup[board.tournament.entrant.size :]


def _holds_up(other: GameRow, game: GameRow) -> bool:
    return other.rotation < game.rotation and (other.home_pair == game.home_pair or other.away_pair == game.away_pair)


def neighbours_of(board: Scoreboard, team: int) -> Neighbours | None:
    def work_out() -> dict[int, Neighbours]:
        return {
            row.team: Neighbours(row, placed, above, below)
            for rows in official_tables(board).values()
            for placed in [sum(row.placed for row in rows)]
            for above, row, below in zip([None, *rows], rows, [*rows[1:], None], strict=False)
        }

    return board.official("neighbours", work_out).get(team)

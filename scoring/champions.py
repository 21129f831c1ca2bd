"""Whether a tournament is over, and who is placed where. Every page, print, file and call asks here."""

from dataclasses import dataclass

from django.utils.translation import get_language

from scoring import ranking
from scoring.bracket import Bracket, bracket_of
from scoring.scoreboard import Scoreboard, scoreboard_of
from scoring.standings import teams_tagged
from tournaments.models import Team, Tournament

PODIUM = 3


@dataclass(frozen=True)
class Place:
    team: Team
    # For a team that is still in a knockout, the best that it can reach. None if it is disqualified or annulled.
    best_place: int | None
    # Set where each group has places of its own.
    group: int | None = None
    # The last stage of the knockout that the team was in, if any.
    stage: str = ""
    still_in: bool = False

    @property
    def place(self) -> int | None:
        return None if self.still_in else self.best_place


def places_so_far(board: Scoreboard) -> dict[int, Place]:
    """Gives each team's place as things stand, best first. Those with no place come last."""

    def work_out() -> dict[int, Place]:
        bracket = _bracket_on(board)
        stages = {team: tie.name for team, tie in bracket.last_ties.items()} if bracket else {}
        found = ranking.final_places(board.results, bracket.runs if bracket else {})
        places = {
            each.team: Place(board.teams[each.team], each.place, each.group, stages.get(each.team, ""), each.still_in)
            for each in found
            if each.team in board.teams
        }
        left = [team for team in board.teams.values() if not team.is_placed and team.pk not in places]
        return places | {team.pk: Place(team, None, stage=stages.get(team.pk, "")) for team in left}

    return board.official(("places", get_language()), work_out)


def places_on(board: Scoreboard) -> dict[int, Place]:
    """Gives the places once there are any to announce: when a knockout has begun, or the tournament is over."""
    return places_so_far(board) if board.programme.has_bracket or is_over(board) else {}


def bracket_places_on(board: Scoreboard, tag: str = "") -> list[Place]:
    """Lists the places that a knockout or a playoff gives, which no table of figures shows."""
    places = places_on(board).values() if board.programme.has_bracket else ()
    tagged = teams_tagged(board, tag)
    return [each for each in places if each.team.pk in tagged]


def is_over(board: Scoreboard) -> bool:
    return bool(board.programme.rounds) and (bool(board.tournament.finished_at) or _is_played_out(board))


def is_played_out(tournament: Tournament) -> bool:
    """Tells whether no game is open, no tie undecided and no round left to pair."""
    return _is_played_out(scoreboard_of(tournament))


def final_places_on(board: Scoreboard) -> list[Place]:
    """Lists the teams that have a place, once the tournament is played out or finished."""
    return [each for each in places_so_far(board).values() if each.place] if is_over(board) else []


def final_places_of(tournament: Tournament) -> list[Place]:
    return final_places_on(scoreboard_of(tournament))


def podiums_on(board: Scoreboard) -> dict[int | None, list[Place]]:
    """Gives the one podium under None, or that of each group where no playoff joins them."""
    podiums: dict[int | None, list[Place]] = {}
    for each in sorted(final_places_on(board), key=lambda each: each.group or 0):
        if each.place and each.place <= PODIUM:
            podiums.setdefault(each.group, []).append(each)
    return podiums


def champions_on(board: Scoreboard) -> list[Place]:
    """Lists those in first place. A final gives the title though third place is still being played."""
    return [each for each in places_on(board).values() if each.place == 1]


def _is_played_out(board: Scoreboard) -> bool:
    def work_out() -> bool:
        if any(facts.awaits_confirmation for facts in board.programme.match_facts.values()):
            return False
        if bracket := _bracket_on(board):
            return bracket.decided and not any(map(board.is_open, board.programme.matches))
        games = (game for match in board.results.matches for game in match.games)
        all_published = len(board.programme.rounds) >= max(board.programme.planned_rounds, 1)
        return all_published and all(game.state == ranking.GameState.OFFICIAL for game in games)

    return board.official("played out", work_out)


def _bracket_on(board: Scoreboard) -> Bracket | None:
    """Its scores are those of the last official result."""
    if not board.programme.has_bracket:
        return None
    return board.official(("official bracket", get_language()), lambda: bracket_of(board.tournament))

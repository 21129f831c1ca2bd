"""How far each team of a knockout has gone. There this, and no figure, gives the places."""

from dataclasses import dataclass

from django.utils.translation import get_language

from scoring.bracket import Bracket, bracket_of
from scoring.champions import without_the_disqualified
from scoring.scoreboard import Scoreboard
from scoring.standings import has_tag
from tournaments.models import Team
from tournaments.systems import system_of


@dataclass(frozen=True)
class Progress:
    """A team has no place while it is still in, nor once it is disqualified."""

    team: Team
    place: int | None
    stage: str
    still_in: bool
    # Its place, or else the best that it can still reach.
    best_place: int


def progress_on(board: Scoreboard, tag: str = "") -> list[Progress]:
    """Those still in, and then by place. Empty unless the tournament is a knockout that has begun."""
    return [each for each in progress_by_team(board).values() if not tag or has_tag(each.team.tags, tag)]


def progress_by_team(board: Scoreboard) -> dict[int, Progress]:
    if not system_of(board.tournament).places_by_stage:
        return {}

    def work_out() -> dict[int, Progress]:
        bracket = bracket_of(board.tournament)
        return {each.team.pk: each for each in _progress_in(bracket)} if bracket else {}

    return board.official(("progress", get_language()), work_out)


def _progress_in(bracket: Bracket) -> list[Progress]:
    last_ties = {line.team: tie for tie in bracket.ties for line in tie.lines if line}
    teams = {team.pk: team for team in last_ties}
    places = {each.team: each.place for each in without_the_disqualified(bracket.places, teams)}

    def progress(team: Team) -> Progress:
        place, tie = places.get(team), last_ties[team]
        # The final may be over before the match for third place.
        best_place = place or (3 if tie.third_place else 1)
        return Progress(team, place, tie.name, not (team.pk in bracket.places or team.is_out), best_place)

    def order(each: Progress) -> tuple[bool, int, int, bool, int]:
        struck = each.team.status == Team.Status.DISQUALIFIED
        return struck, each.best_place, -last_ties[each.team].stage, each.place is None, each.team.number

    return sorted(map(progress, last_ties), key=order)

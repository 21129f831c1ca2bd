"""The door by which a league's captains give a match's line-ups, and the home captain its scores."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from gameplay.changes import GameChange, changing_games, side_of
from gameplay.lineups import give_lineup
from gameplay.models import Game, Sides
from gameplay.results import ResultEntry, remove_result, set_result
from gameplay.seating import read_again
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Match, Tournament
from tournaments.systems import system_of


def is_league_match(tournament: Tournament, match: Match) -> bool:
    """Says whether a match has its own date or a venue, or belongs to a round robin ranked by match points.

    Individuals have no captain and no line-up, so theirs never is.
    """
    if tournament.entrant.is_individual:
        return False
    # Release 0.1.0 had no setting for it, and what it let captains report they still may.
    as_a_league = system_of(tournament).is_scheduled and tournament.ranks_by_match_points
    league = tournament.is_league or as_a_league
    return not match.is_bye and bool(league or match.starts_at or match.where or match.postponed)


def may_report(game: Game) -> bool:
    """Says whether a captain may enter the score: never over the table's or the desk's, nor once it is confirmed."""
    is_blank = game.state == Game.State.WAITING or game.awaits_its_sheet
    return is_blank or (bool(game.reported_by) and not game.confirmed_at)


def report_match(
    match: Match,
    by: Actor,
    lineups: Mapping[Sides, Sequence[int | None]],
    results: Mapping[int, ResultEntry | None],
) -> None:
    """Stores all of a captain's report, or nothing. `results` is by game id, and `None` takes a score back.

    The line-ups are for the games without a score, so a reserve comes in by saving again with the later games.
    """
    with changing(match.round.tournament_id) as tournament:
        match = read_again(match)
        side = side_of(by, match)
        if not is_league_match(tournament, match):
            raise Conflict(_("This match is entered at its tables or at the desk."), code="no_league")
        if side != Sides.HOME and (results or Sides.HOME in lineups):
            raise Refusal(_("The home captain enters the scores and the home line-up."), code="not_yours")
        with _games(match, [pk for pk, entry in results.items() if entry is None], by) as changes:
            for change in changes:
                remove_result(change)
        for seated, players in lineups.items():
            with _blamed_on(seated.value):
                give_lineup(match, getattr(match, f"{seated}_id"), players, by)
        entries = {pk: entry for pk, entry in results.items() if entry}
        with _games(match, list(entries), by) as changes:
            for change in changes:
                with _blamed_on(f"game_{change.game.pk}"):
                    set_result(change, entries[change.game.pk])


@contextmanager
def _games(match: Match, ids: Sequence[int], by: Actor) -> Iterator[list[GameChange]]:
    with changing_games(match.round.tournament_id, ids, by) as changes:
        for pk in ids:
            if pk not in changes or changes[pk].game.match_id != match.pk:
                raise Refusal(_("The match has no such game."), field="games")
            if not may_report(changes[pk].game):
                message = _("%(game)s is closed to the captains. Only the director can change it now.")
                raise Conflict(message % {"game": changes[pk].game}, code="confirmed", field=f"game_{pk}")
        yield list(changes.values())


@contextmanager
def _blamed_on(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise

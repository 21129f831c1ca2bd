"""What every door to a whole match does: lock it, and afterwards call its games off or bring them back."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from common.refusals import Conflict
from gameplay.changes import open_games
from gameplay.online.following import follow_sheets
from gameplay.recount import call_off_unneeded_games
from tournaments.changes import changing
from tournaments.models import Match, Tournament


@contextmanager
def changing_match(tournament_id: int, match_id: int) -> Iterator[Match]:
    with changing(tournament_id) as tournament:
        yield (match := match_of(tournament, match_id))
        are_back = call_off_unneeded_games(match, tournament)
        follow_sheets(match.games.all())
        if are_back:
            open_games(match.games.all())


def match_of(tournament: Tournament, match_id: int) -> Match:
    match = Match.objects.filter(round__in=tournament.round_set.published(), pk=match_id).first()
    if match is None:
        raise Conflict(_("This match is no longer in the tournament."), code="deleted")
    if match.is_bye:
        raise Conflict(_("A bye has no games."), code="bye")
    match.round.tournament = tournament
    return match

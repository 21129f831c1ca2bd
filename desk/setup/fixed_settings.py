"""The settings that the rounds already published were built on, and that therefore stay."""

from django.utils.translation import gettext as _

from common.refusals import Conflict
from gameplay.models import OPEN_STATES, Game
from tournaments.models import Tournament
from tournaments.past_rounds import knockout_of
from tournaments.systems import system_of

FIXED_BY_A_ROUND = ("system", "groups", "pairs_per_team", "rotations", "seed")
FIXED_BY_A_KNOCKOUT = ("rounds", "playoff", "legs")


def fixed_settings(tournament: Tournament) -> dict[str, str]:
    """Each setting that cannot change now, with the reason. A draft binds nothing: it notices a change by itself."""
    published = tournament.round_set.published()
    fixed: dict[str, str] = {}
    if published.exists():
        fixed |= dict.fromkeys(FIXED_BY_A_ROUND, _("This cannot be changed once a round has been published."))
    if knockout := knockout_of(tournament):
        fixed |= dict.fromkeys(FIXED_BY_A_KNOCKOUT, _("This cannot be changed once the knockout has begun."))
        if published.filter(knockout=True).count() > knockout.rounds - knockout.legs:
            fixed["third_place"] = _("This cannot be changed once the final has been published.")
    return fixed


def check_fits_the_rounds(stored: Tournament, wanted: Tournament) -> None:
    for name, reason in fixed_settings(stored).items():
        # Three rotations for three pairs are what an empty field meant all along.
        meaning = "rotation_count" if name == "rotations" else name
        if getattr(stored, meaning) != getattr(wanted, meaning):
            raise Conflict(reason, code="fixed", field=name)
    if wanted.rounds and wanted.rounds != stored.rounds and not system_of(wanted).places_by_stage:
        published = stored.round_set.published().count()
        if wanted.rounds < published:
            message = _("Round %(number)s has been published, so the tournament cannot be shorter than that.")
            raise Conflict(message % {"number": published}, code="fixed", field="rounds")
    if wanted.tables and wanted.tables != stored.tables:
        games = Game.objects.filter(match__round__tournament=stored, state__in=OPEN_STATES, table__gt=wanted.tables)
        if game := games.order_by("table").last():
            message = _("Table %(number)s still has a game to play.")
            raise Conflict(message % {"number": game.table}, code="table_in_use", field="tables")

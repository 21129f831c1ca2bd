"""When a setting stops being free, since rounds were built on it. A draft binds nothing: it notices a change itself."""

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.past_rounds import knockout_of
from tournaments.schedule import knockout_has_begun


def a_round(tournament: Tournament) -> str:
    begun = tournament.round_set.published().exists()
    return _("This cannot be changed once a round has been published.") if begun else ""


def the_knockout(tournament: Tournament) -> str:
    begun = knockout_has_begun(tournament)
    return _("This cannot be changed once the knockout has begun.") if begun else ""


def the_final(tournament: Tournament) -> str:
    knockout = knockout_of(tournament)
    published = tournament.round_set.published().filter(knockout=True)
    reached = knockout and published.count() > knockout.rounds - knockout.legs
    return _("This cannot be changed once the final has been published.") if reached else ""

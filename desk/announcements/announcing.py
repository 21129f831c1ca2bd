"""The doors for a director's word to the hall. The log never holds the text, which may name people."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Announcement
from tournaments.names import clean_text

MADE = action("announcement.made", gettext_lazy("Announcement made"))
TAKEN_DOWN = action("announcement.taken_down", gettext_lazy("Announcement taken down"))

# They all stand above every page on every phone.
MOST_AT_ONCE = 10


def announce(tournament_id: int, text: str, by: Actor) -> tuple[Announcement, bool]:
    """Returns the announcement and whether it is new, so a second press of the button is harmless."""
    text = clean_text(text, field="text", longest=limits.REASON_LENGTH, keep_lines=True)
    if not text:
        raise Refusal(_("An announcement cannot be empty."), field="text")
    with changing(tournament_id, even_if_finished=True) as tournament:
        if standing := tournament.announcements.filter(text=text).first():
            return standing, False
        if tournament.announcements.count() >= MOST_AT_ONCE:
            message = _("The limit is %(limit)s announcements at a time. Take one down first.")
            raise Conflict(message % {"limit": MOST_AT_ONCE}, code="limit", field="text")
        log(tournament, by, MADE)
        return tournament.announcements.create(text=text), True


def take_down(tournament_id: int, announcement_id: int, by: Actor) -> None:
    with changing(tournament_id, even_if_finished=True) as tournament:
        deleted, _kinds = tournament.announcements.filter(pk=announcement_id).delete()
        if deleted:
            log(tournament, by, TAKEN_DOWN)

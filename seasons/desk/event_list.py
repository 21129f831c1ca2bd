"""The doors that put a tournament into a season, weigh it, and take it out. The tournament itself is not changed."""

from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from seasons.locking import changing_season, log_season, season_action
from seasons.models import MOST_EVENTS, Event
from tournaments.access import managed_by_actor
from tournaments.actors import Actor
from tournaments.models import Tournament

ADDED = season_action("event.added", gettext_lazy("Event added"))
WEIGHED = season_action("event.weighed", gettext_lazy("An event's weight changed"))
REMOVED = season_action("event.removed", gettext_lazy("Event taken out"))


def put_event(season_id: int, tournament_id: int, by: Actor, weight: Decimal | None = None) -> Event:
    """Adds the tournament unless it is in already. With no `weight`, a new event weighs 1 and an old one as before."""
    with changing_season(season_id) as season:
        tournament = _managed(tournament_id, by)
        event = season.events.filter(tournament=tournament).first() or Event(season=season, tournament=tournament)
        is_new, before = event.pk is None, event.weight
        if is_new and season.events.count() >= MOST_EVENTS:
            raise Refusal(_("A season cannot have more than %(limit)s events.") % {"limit": MOST_EVENTS}, code="limit")
        event.weight = before if weight is None else weight
        try:
            event.clean_fields()
        except ValidationError as error:
            raise Refusal(" ".join(error.messages), field="weight") from error
        event.save()
        after = {"tournament": tournament.name, "weight": float(event.weight)}
        if is_new:
            log_season(season, by, ADDED, after=after)
        elif event.weight != before:
            log_season(season, by, WEIGHED, before={"weight": float(before)}, after=after)
        return event


def remove_event(season_id: int, tournament_id: int, by: Actor) -> None:
    """What was decided about its players is kept, and holds again if it is put back."""
    with changing_season(season_id) as season:
        tournament = _managed(tournament_id, by)
        event = season.events.filter(tournament=tournament).first()
        if event is None:
            raise Conflict(_("This tournament is not in the season."), code="deleted")
        log_season(season, by, REMOVED, before={"tournament": tournament.name, "weight": float(event.weight)})
        event.delete()


def _managed(tournament_id: int, by: Actor) -> Tournament:
    if tournament := managed_by_actor(by).filter(pk=tournament_id).first():
        return tournament
    raise Refusal(_("Only someone who directs both the season and the tournament may do this."), code="not_yours")

"""The doors for a season's directors. Directing a season gives no role in its tournaments."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from seasons.locking import changing_season, log_season, season_action
from tournaments.accounts.credentials import user_named
from tournaments.actors import Actor
from tournaments.models import User
from tournaments.names import clean_name

ADDED = season_action("director.added", gettext_lazy("Director added"))
REMOVED = season_action("director.removed", gettext_lazy("Director removed"))


def add_director(season_id: int, name: str, by: Actor) -> User:
    with changing_season(season_id) as season:
        user = user_named(clean_name(name))
        if user is None:
            raise Refusal(_("There is no account called “%(name)s”.") % {"name": name}, field="name")
        if not season.directors.contains(user):
            season.directors.add(user)
            log_season(season, by, ADDED, after={"user": user.pk})
        return user


def remove_director(season_id: int, user_id: int, by: Actor) -> None:
    with changing_season(season_id) as season:
        if not season.directors.filter(pk=user_id).exists():
            raise Conflict(_("This person no longer directs the season."), code="deleted")
        if not season.directors.filter(is_active=True).exclude(pk=user_id).exists():
            raise Conflict(_("A season needs a director. Add another one first."), code="last_director")
        season.directors.remove(user_id)
        log_season(season, by, REMOVED, before={"user": user_id})

"""Who may see a season and who may manage it, and what asks this for a page or a REST call."""

from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.permissions import SAFE_METHODS
from rest_framework.views import APIView

from common.forms import View
from seasons.models import Season
from tournaments.access import Visitor, after_signing_in, as_director
from tournaments.actors import Actor
from tournaments.models import User


def seasons_directed_by(user: Visitor) -> QuerySet[Season]:
    return user.seasons.all() if isinstance(user, User) else Season.objects.none()


def seasons_visible_to(user: Visitor) -> QuerySet[Season]:
    return Season.objects.filter(Q(public=True) | Q(pk__in=seasons_directed_by(user).values("pk")))


def seasons_of_actor(by: Actor) -> QuerySet[Season]:
    """The command line directs them all."""
    return Season.objects.filter(directors=by.number or 0) if by.is_user else Season.objects.all()


def directs(user: Visitor, season: Season) -> bool:
    return seasons_directed_by(user).filter(pk=season.pk).exists()


def season_page(view: View) -> View:
    """Hands the view its season in place of the slug. A private one does not exist for outsiders."""

    @wraps(view)
    def page(request: HttpRequest, season: str, **arguments: Any) -> HttpResponseBase:
        return view(request, get_object_or_404(seasons_visible_to(request.user), slug=season), **arguments)

    return page


def season_desk_page(view: View) -> View:
    """Works as `season_page` does, for the season's directors alone."""

    @season_page
    def guarded(request: HttpRequest, season: Season, **arguments: Any) -> HttpResponseBase:
        if not directs(request.user, season):
            raise PermissionDenied
        return view(request, season, **arguments)

    return wraps(view)(after_signing_in(guarded))


class SeasonView(APIView):
    """Anyone who may see a season reads it; only its directors change it."""

    # True where even reading is for the season's directors.
    directors_only = False

    def season(self, slug: str) -> Season:
        season = get_object_or_404(seasons_visible_to(self.request.user), slug=slug)
        if (self.directors_only or self.request.method not in SAFE_METHODS) and not directs(self.request.user, season):
            self.permission_denied(self.request, _("Only the season's directors may do this."))
        return season

    @property
    def actor(self) -> Actor:
        return as_director(self.request.user)

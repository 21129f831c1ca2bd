"""Who may see a tournament and who may manage it, and the decorators that ask this for a page."""

from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone

from common.forms import View
from tournaments.actors import Actor, ActorKind
from tournaments.league_words import speak_as
from tournaments.models import Role, Tournament, User

Visitor = User | AnonymousUser


def visible_to(user: Visitor) -> QuerySet[Tournament]:
    if not isinstance(user, User):
        return Tournament.objects.filter(public=True)
    return Tournament.objects.filter(Q(public=True) | Q(pk__in=user.roles.values("tournament")))


def managed_by(user: Visitor) -> QuerySet[Tournament]:
    if not isinstance(user, User):
        return Tournament.objects.none()
    own = Q(pk__in=user.roles.filter(kind=Role.Kind.DIRECTOR).values("tournament"))
    # A demo that nobody owns is there for any director to try things on.
    unowned_demo = Q(demo=True, public=True) & ~Q(pk__in=Role.objects.values("tournament"))
    return Tournament.objects.filter(own | unowned_demo if user.is_director else own)


def managed_by_actor(by: Actor) -> QuerySet[Tournament]:
    """The command line manages them all."""
    user = User.objects.filter(pk=by.number or 0).first() if by.is_user else None
    return managed_by(user) if user else Tournament.objects.all()


def manages(user: Visitor, tournament: Tournament) -> bool:
    return managed_by(user).filter(pk=tournament.pk).exists()


def adopt_if_unowned(tournament: Tournament, by: Actor) -> None:
    """A demo with a role, or a private one, is not any director's. Whoever makes it so must not be shut out."""
    if by.is_user and by.number and not tournament.roles.exists():
        tournament.roles.create(user_id=by.number, kind=Role.Kind.DIRECTOR)


def as_director(user: Visitor) -> Actor:
    return Actor(ActorKind.DIRECTOR, user.pk)


def in_time_zone_of(tournament: Tournament) -> AbstractContextManager[None]:
    return timezone.override(tournament.time_zone or None)


def public_page(view: View) -> View:
    """Hands the view its tournament in place of the slug. A private one does not exist for outsiders."""

    @wraps(view)
    def page(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        tournament = get_object_or_404(visible_to(request.user), slug=slug)
        speak_as(tournament)
        with in_time_zone_of(tournament):
            return view(request, tournament, **arguments)

    return page


def desk_page(view: View) -> View:
    """Works as `public_page` does, for the tournament's directors alone."""

    @public_page
    def guarded(request: HttpRequest, tournament: Tournament, **arguments: Any) -> HttpResponseBase:
        if not manages(request.user, tournament):
            raise PermissionDenied
        return view(request, tournament, **arguments)

    return wraps(view)(after_signing_in(guarded))


def after_signing_in(view: View) -> View:
    """Asks before anything is looked up, so that the answer does not tell whether it exists."""

    def page(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return view(request, **arguments)

    return page

"""The pages that belong to no tournament."""

from django.db import DatabaseError, connection
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.http import require_POST, require_safe

from desk.demo import play_demo
from tournaments.access import managed_by, visible_to
from tournaments.accounts import needs_setup


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    tournaments = visible_to(request.user).annotate(team_count=Count("teams")).order_by("-created_at")
    managed = set(managed_by(request.user).values_list("pk", flat=True))
    return render(request, "home.html", {"tournaments": tournaments, "managed": managed, "needs_setup": needs_setup()})


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    """Anyone may ask, so a demo is played only where the home page has nothing to show."""
    return redirect(visible_to(request.user).first() or play_demo(under_way=True))


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503)
    return JsonResponse({"database": "up"})


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": _("There is no such route.")}, status=404)
    return defaults.page_not_found(request, exception)

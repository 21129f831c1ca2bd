"""The pages that belong to no tournament."""

from collections import Counter

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common.long_work import progress_of
from files.demo import play_demo
from scoring.in_play import rounds_in_play
from tournaments.access import managed_by, visible_to
from tournaments.accounts.credentials import needs_setup


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    tournaments = visible_to(request.user).annotate(team_count=Count("teams")).order_by("-created_at")
    in_play = rounds_in_play([each for each in tournaments if not each.finished_at])
    context = {
        "tournaments": [(each, in_play.get(each.pk)) for each in tournaments],
        "shared_names": {name for name, times in Counter(each.name for each in tournaments).items() if times > 1},
        "managed": set(managed_by(request.user).values_list("pk", flat=True)),
        "needs_setup": needs_setup(),
    }
    return render(request, "home.html", context)


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    """Anyone may ask, so a demo is played only where there is nothing to show, and on a server only for a director."""
    shown = visible_to(request.user).first()
    if settings.PUBLIC_URL and not shown and not getattr(request.user, "is_director", False):
        return redirect_to_login("/")
    return redirect(shown or play_demo(under_way=True))


@never_cache
@require_safe
def language(request: HttpRequest, code: str) -> HttpResponse:
    """A link, where Django's own view wants a form: a page that a phone has kept has no valid CSRF token."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    back = request.GET.get("next") or request.headers.get("Referer", "")
    response = HttpResponseRedirect(back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": "not_found", "detail": _("There is no such route.")}, status=404)
    return defaults.page_not_found(request, exception)


@never_cache
@require_safe
@login_required
def progress(request: HttpRequest) -> HttpResponse:
    """Tells a page how far the long work that it is waiting for has got."""
    return JsonResponse({"progress": progress_of(request, request.GET.get("path", ""))})

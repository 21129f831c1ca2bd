"""An address that a tournament once had leads to the one that it has now, as on posters and in shared links."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin

from tournaments.access import visible_to
from tournaments.models import LogEntry


class OldAddressMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Only for reading: a change that was meant for a deleted tournament must not reach another.
        if response.status_code != 404 or request.method not in ("GET", "HEAD") or not request.resolver_match:
            return response
        old, visible = request.resolver_match.kwargs.get("slug"), visible_to(request.user)
        if not old or visible.filter(slug=old).exists():
            return response
        changes = LogEntry.objects.filter(tournament__in=visible, game_uuid=None, before__slug=old)
        new = changes.values_list("tournament__slug", flat=True).first()
        if new is None:
            return response
        start = request.resolver_match.route.partition("<slug:slug>")[0]
        # Not permanent, as a new tournament may take the address.
        return HttpResponseRedirect(request.get_full_path().replace(start + old, start + new, 1))

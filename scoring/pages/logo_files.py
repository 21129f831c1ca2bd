"""The pictures of the event's logo and its sponsors'."""

from datetime import timedelta
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from tournaments.access import public_page
from tournaments.models import Tournament

KEPT_SECONDS = int(timedelta(days=365).total_seconds())


@require_safe
@public_page
def logo_file(request: HttpRequest, tournament: Tournament, logo_id: UUID) -> HttpResponse:
    response = HttpResponse(get_object_or_404(tournament.logos, uuid=logo_id).jpeg, content_type="image/jpeg")
    # A phone asks once. A proxy may not keep it, since the tournament may be made private.
    patch_cache_control(response, private=True, max_age=KEPT_SECONDS, immutable=True)
    return response

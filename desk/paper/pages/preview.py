"""The page that shows any paper before it is printed."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tournaments.models import Tournament


def printed(request: HttpRequest, tournament: Tournament, template: str, title: str, **context: Any) -> HttpResponse:
    """`nothing` is the sentence that stands in place of the paper when there is none."""
    form = context.get("form")
    if form is not None and form.errors:
        context["nothing"] = _("Correct the choice above.")
    return render(request, f"paper/{template}.html", {"tournament": tournament, "title": title, **context})

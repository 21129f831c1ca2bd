"""The pad's pages: typing a code, a referee's tables, and the pad itself."""

from typing import Any, cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.forms import posted, refusals_on, with_wait
from common.sendings import repeatable
from gameplay.pad.codes import table_with
from gameplay.pad.league_texts import league_texts
from gameplay.pad.referees import tables_of
from gameplay.pad.state import shell_version
from gameplay.pad.texts import TEXTS
from tournaments.models import User

SHELL_SECONDS = 30 * 24 * 3600


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The table's code"),
        max_length=40,
        help_text=_("It is on the table's card, under the QR code."),
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false", "autofocus": True}
        ),
    )


@repeatable
def type_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("pad", table_with(form.cleaned_data["code"], request).code)
    return with_wait(render(request, "pad/code.html", {"form": form}), form)


@login_required
@require_safe
def referee_tables(request: HttpRequest) -> HttpResponse:
    # The pad's page is shared by all, so the cookie for its calls has to come from here.
    get_token(request)
    return render(request, "pad/tables.html", {"tables": tables_of(cast(User, request.user))})


@require_safe
@cache_control(private=True, max_age=SHELL_SECONDS)
def pad(request: HttpRequest, **address: Any) -> HttpResponse:
    """Serves the pad's page. It reads no table or session, so a phone can keep it and open it offline."""
    by_code = "code" in address
    setup = {
        "api": reverse("api_pad" if by_code else "api_referee_pad", kwargs=address),
        "tables": reverse("pad_code" if by_code else "referee_tables"),
        "by_code": by_code,
        "shell": shell_version(),
        "texts": TEXTS,
        "league_texts": league_texts(),
    }
    return render(request, "pad/pad.html", {"setup": setup})

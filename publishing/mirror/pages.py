"""The desk's page for a tournament's mirror."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from common.forms import posted, refusals_as_messages, refusals_on
from publishing.mirror.lag import Lag
from publishing.mirror.setting_up import change_mirror, mirror_of, remove_mirror, start_mirror
from tournaments.access import as_director, desk_page
from tournaments.accounts.owner import is_owner
from tournaments.models import Tournament

CHANGES = {
    "stop": {"stopped": True},
    "resume": {"stopped": False},
    "links_there": {"links": True},
    "links_here": {"links": False},
}


class MirrorForm(forms.Form):
    url = forms.CharField(
        label=gettext_lazy("Address of the other Capicúa"),
        widget=forms.TextInput({"inputmode": "url", "placeholder": "https://", "autocapitalize": "off"}),
    )
    token = forms.CharField(
        label=gettext_lazy("Token"),
        help_text=gettext_lazy("A director of that Capicúa makes one on their Account page. It is not kept here."),
        # Not a password's field, which a browser would offer to keep, or fill with the director's own.
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}),
    )


@never_cache
@sensitive_post_parameters("token")
@desk_page
def mirror(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    found = mirror_of(tournament)
    form = MirrorForm(**posted(request, "start"), initial={"url": found and found.url})
    if form.is_valid():
        with refusals_on(form):
            start_mirror(tournament, user=request.user, **form.cleaned_data)
            return redirect("desk_mirror", tournament.slug)
    elif request.method == "POST" and not form.is_bound:
        with refusals_as_messages(request):
            _press(request, tournament)
        return redirect("desk_mirror", tournament.slug)
    context = {
        "tournament": tournament,
        "lag": found and Lag.of(found),
        "form": form,
        "is_owner": is_owner(request.user),
    }
    return render(request, "mirror/mirror.html", context)


def _press(request: HttpRequest, tournament: Tournament) -> None:
    by = as_director(request.user)
    if pressed := next((button for button in CHANGES if button in request.POST), None):
        change_mirror(tournament.pk, by, **CHANGES[pressed])
    elif "remove" in request.POST:
        remove_mirror(tournament, by)
        messages.success(request, _("The mirror has been removed."))
    elif "forget" in request.POST:
        remove_mirror(tournament, by, only_here=True)
        messages.success(
            request, _("The mirror has been forgotten here. A director of the other Capicúa can delete it.")
        )

"""The keeper's page: every account, and which of them may make tournaments."""

from typing import cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.forms import posted, refusals_as_messages
from tournaments.keeper import all_accounts, is_keeper, let_make_tournaments
from tournaments.models import User


class RightForm(forms.Form):
    allow = forms.ModelChoiceField(User.objects.all(), required=False)
    forbid = forms.ModelChoiceField(User.objects.all(), required=False)


@login_required
def accounts(request: HttpRequest) -> HttpResponse:
    if not is_keeper(request.user):
        raise PermissionDenied
    form = RightForm(**posted(request))
    if form.is_valid() and (user := form.cleaned_data["allow"] or form.cleaned_data["forbid"]):
        with refusals_as_messages(request):
            let_make_tournaments(user, user == form.cleaned_data["allow"], cast(User, request.user))
        return redirect("accounts")
    return render(request, "people/accounts.html", {"accounts": all_accounts()})

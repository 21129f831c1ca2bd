"""The page behind the set-up link."""

from django import forms
from django.contrib.auth import login, password_validation
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from tournaments.accounts import create_first_director, is_setup_key
from tournaments.forms import posted, refusals_on


class AccountForm(forms.Form):
    username = forms.CharField(
        label=_("Your name"),
        max_length=150,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "username"}),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


@never_cache
def setup(request: HttpRequest, key: str) -> HttpResponse:
    if not is_setup_key(key):
        return render(request, "accounts/link_used.html", status=404)
    form = AccountForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            director = create_first_director(key, form.cleaned_data["username"], form.cleaned_data["password"])
            login(request, director, backend="django.contrib.auth.backends.ModelBackend")
            return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})

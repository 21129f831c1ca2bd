"""Signing in, the page behind the set-up link, a user's own page, and the owner's list of all accounts."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth import login, password_validation, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from common.forms import posted, refusals_as_messages, refusals_on, with_wait
from common.rate_limits import client_ip
from tournaments import limits
from tournaments.accounts.credentials import (
    PASSWORD_FLOOD,
    change_password,
    create_first_director,
    is_setup_key,
    new_token,
    revoke_token,
    user_named,
)
from tournaments.accounts.owner import all_accounts, is_owner, let_make_tournaments
from tournaments.models import User


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        """Returns the name as it is stored, so that every way to type it signs in, and counts towards one lock-out."""
        typed: str = self.cleaned_data["username"]
        user = user_named(typed)
        return user.username if user else typed


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def post(self, request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        if PASSWORD_FLOOD.is_exceeded(client_ip(request)):
            return with_wait(render(request, "accounts/locked_out.html"), PASSWORD_FLOOD.refusal())
        return super().post(request, *arguments, **options)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        # Somebody who keeps pressing the button while locked out is not trying passwords.
        if not getattr(self.request, "axes_locked_out", False):
            PASSWORD_FLOOD.count(client_ip(self.request))
        return super().form_invalid(form)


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


class PasswordForm(forms.Form):
    old_password = forms.CharField(
        label=_("Current password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    password = forms.CharField(
        label=_("New password"),
        help_text=_("At least 8 characters."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What it is for"), required=False, max_length=limits.NAME_LENGTH)


class TokenChoice(forms.Form):
    revoke = forms.IntegerField()


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


@never_cache
def setup(request: HttpRequest, key: str) -> HttpResponse:
    if not is_setup_key(key):
        return render(request, "accounts/link_used.html", status=404)
    form = AccountForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            director = create_first_director(key, form.cleaned_data["username"], form.cleaned_data["password"])
            sign_in(request, director)
            return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = PasswordForm(**posted(request, "change_password"))
    if form.is_valid():
        with refusals_on(form):
            change_password(user, form.cleaned_data["old_password"], form.cleaned_data["password"])
            update_session_auth_hash(request, user)
            messages.success(request, _("The password is changed. Your other devices are signed out."))
            return redirect("account")
    choice = TokenChoice(**posted(request, "revoke"))
    if choice.is_valid():
        revoke_token(user, choice.cleaned_data["revoke"])
        messages.success(request, _("The token is revoked."))
        return redirect("account")
    # Shown in the answer itself: a redirect would have to keep the token somewhere on the way.
    token_form, made, token = TokenForm(**posted(request, "make_token")), None, None
    if token_form.is_valid():
        with refusals_on(token_form):
            made, token = new_token(user, token_form.cleaned_data["label"])
            token_form = TokenForm()
    context = {
        "form": form,
        "token_form": token_form,
        "is_owner": is_owner(user),
        "made": made,
        "token": token,
        "tokens": user.api_tokens.order_by("pk"),
        "roles": user.roles.select_related("tournament").order_by("-tournament__created_at"),
    }
    return with_wait(render(request, "accounts/account.html", context), form)


class RightForm(forms.Form):
    allow = forms.ModelChoiceField(User.objects.all(), required=False)
    forbid = forms.ModelChoiceField(User.objects.all(), required=False)


@login_required
def accounts(request: HttpRequest) -> HttpResponse:
    if not is_owner(request.user):
        raise PermissionDenied
    form = RightForm(**posted(request))
    if form.is_valid() and (user := form.cleaned_data["allow"] or form.cleaned_data["forbid"]):
        with refusals_as_messages(request):
            let_make_tournaments(user, user == form.cleaned_data["allow"], cast(User, request.user))
        return redirect("accounts")
    return render(request, "accounts/accounts.html", {"accounts": all_accounts()})

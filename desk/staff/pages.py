from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from common.forms import posted, refusals_as_messages, refusals_on
from common.network import is_reachable, shareable_url
from common.qr_codes import qr_svg
from desk.staff import roles as doors
from tournaments.access import as_director, desk_page, manages
from tournaments.accounts.pages import AccountForm, sign_in
from tournaments.models import Role, Tournament, User


class PeopleButtons(forms.Form):
    """One is pressed at a time."""

    invite = forms.ChoiceField(choices=Role.Kind.choices, required=False)
    withdraw = forms.IntegerField(required=False)
    make_director = forms.IntegerField(required=False)
    make_referee = forms.IntegerField(required=False)
    remove = forms.IntegerField(required=False)


@never_cache
@desk_page
def staff(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    buttons = PeopleButtons(**posted(request))
    context: dict[str, Any] = {"tournament": tournament}
    if buttons.is_valid():
        with refusals_as_messages(request):
            if kind := buttons.cleaned_data["invite"]:
                # Shown in the answer itself: a redirect would have to keep the key somewhere on the way.
                made, key = doors.invite(tournament.pk, kind, as_director(request.user))
                link = shareable_url(request, reverse("join", args=[key]))
                context |= {"made": made, "link": link, "qr": qr_svg(link), "reachable": is_reachable(request)}
            else:
                _press(request, tournament, buttons.cleaned_data)
        if "made" not in context:
            return redirect("desk_staff", tournament.slug) if manages(request.user, tournament) else redirect("home")
    roles = list(tournament.roles.select_related("user").order_by("kind", "pk"))
    invitations = doors.open_invitations().filter(tournament=tournament)
    context |= {
        "roles": roles,
        "one_director": sum(role.kind == Role.Kind.DIRECTOR for role in roles) == 1,
        "invitations": [(invitation, doors.expiry_of(invitation)) for invitation in invitations],
        "days": doors.INVITATION_LASTS.days,
    }
    return render(request, "staff/staff.html", context)


def _press(request: HttpRequest, tournament: Tournament, pressed: dict[str, Any]) -> None:
    by = as_director(request.user)
    if pressed["withdraw"]:
        doors.withdraw_invitation(tournament.pk, pressed["withdraw"], by)
    elif pressed["make_director"]:
        doors.change_role(tournament.pk, pressed["make_director"], Role.Kind.DIRECTOR, by)
    elif pressed["make_referee"]:
        doors.change_role(tournament.pk, pressed["make_referee"], Role.Kind.REFEREE, by)
    elif pressed["remove"]:
        doors.remove_person(tournament.pk, pressed["remove"], by)


@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    """Opening the link uses nothing up: a chat program opens it too, for its preview."""
    invitation = doors.invitation_at(key)
    if invitation is None:
        return render(request, "staff/invitation_used.html", status=404)
    form = AccountForm(**posted(request))
    if isinstance(request.user, User):
        if request.method == "POST":
            with refusals_as_messages(request):
                return _welcome(request, doors.join(key, request.user))
    elif form.is_valid():
        with refusals_on(form):
            role = doors.join_with_new_account(key, form.cleaned_data["username"], form.cleaned_data["password"])
            sign_in(request, role.user)
            return _welcome(request, role)
    return render(request, "staff/join.html", {"invitation": invitation, "form": form})


def _welcome(request: HttpRequest, role: Role) -> HttpResponse:
    if role.kind == Role.Kind.DIRECTOR:
        messages.success(request, _("You are now a director of this tournament."))
        return redirect("desk", role.tournament.slug)
    messages.success(request, _("You are now a referee of this tournament. A director gives you your tables."))
    return redirect("referee_tables")

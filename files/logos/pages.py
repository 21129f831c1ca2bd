"""The desk's page for the logo and the sponsors."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on, takes_files
from common.images import MOST_MEGAPIXELS
from files.logos.forms import PictureForm, SponsorForm
from files.logos.logo_changes import add_sponsor, put_first, remove_logo, set_logo
from tournaments import limits
from tournaments.access import as_director, desk_page
from tournaments.models import Tournament


@takes_files(limits.PICTURE_BYTES)
@desk_page
def logos(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    by = as_director(request.user)
    logo_form = PictureForm(auto_id="logo_%s", **posted(request, "set_logo"))
    if logo_form.is_valid():
        with refusals_on(logo_form):
            set_logo(tournament.pk, logo_form.picture(), by, seen=request.POST.get("seen", ""))
            messages.success(request, _("The logo is saved."))
            return redirect(request.path)
    sponsor_form = SponsorForm(auto_id="sponsor_%s", **posted(request, "add_sponsor"))
    if sponsor_form.is_valid():
        with refusals_on(sponsor_form):
            add_sponsor(tournament.pk, sponsor_form.cleaned_data["name"], sponsor_form.picture(), by)
            messages.success(request, _("The sponsor is saved."))
            return redirect(request.path)
    for button, door in (("remove", remove_logo), ("first", put_first)):
        if button in request.POST:
            for logo in tournament.shown_logos:
                if str(logo.uuid) == request.POST[button]:
                    door(tournament.pk, logo.uuid, by)
            return redirect(request.path)
    context = {
        "tournament": tournament,
        "logo_form": logo_form,
        "sponsor_form": sponsor_form,
        "megabytes": limits.PICTURE_BYTES // limits.MEGABYTE,
        "megapixels": MOST_MEGAPIXELS,
    }
    return render(request, "logos/logos.html", context)

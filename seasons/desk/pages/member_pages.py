"""One person of the register: their details, their players, and erasing them."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_as_messages, refusals_on
from desk.erasure.pages import EraseForm
from seasons.desk.forms import MemberForm
from seasons.desk.pages.register_pages import DecisionButtons, event_names, search
from seasons.locking import saving_season
from seasons.models import Season
from seasons.register.decisions import part_person
from seasons.register.forgetting import erase_person
from seasons.register.gathering import register_of
from seasons.register.members import change_member, follow_events
from seasons.register.people import Person
from seasons.rights import season_desk_page
from tournaments import limits
from tournaments.access import as_director

MOST_FOUND = 10


class PartForm(forms.Form):
    players = forms.Field(widget=forms.CheckboxSelectMultiple, required=False)

    def clean_players(self) -> list[int]:
        """Whose they are is for the door to say."""
        return [forms.IntegerField().clean(each) for each in self.cleaned_data["players"]]


def _person_or_404(season: Season, key: str) -> Person:
    if person := register_of(season).find(key):
        return person
    raise Http404


@season_desk_page
def member(request: HttpRequest, season: Season, person: str) -> HttpResponse:
    found, by = _person_or_404(season, person), as_director(request.user)
    again = redirect("season_member", season.slug, person)
    form = MemberForm(season, person, **posted(request, "save"))
    part, join = PartForm(**posted(request, "part")), DecisionButtons(**posted(request, "join"))
    if form.is_valid():
        with refusals_on(form), saving_season(form, season.pk):
            change_member(season.pk, person, form.cleaned_data, by)
            messages.success(request, _("Saved."))
            return again
    if "reset" in request.POST:
        with refusals_as_messages(request):
            follow_events(season.pk, person, by)
        return again
    if part.is_valid():
        with refusals_on(part):
            part_person(season.pk, person, part.cleaned_data["players"], by)
            messages.success(request, _("They now count as two people."))
            return redirect("season_questions", season.slug)
    if join.is_valid():
        join.press(request, season)
        return again
    sought = request.GET.get("q", "")[: limits.NAME_LENGTH].strip()
    others = [each for each in search(register_of(season), sought) if each.key != found.key] if sought else []
    stored = season.members.filter(number__in=found.members)
    context = {
        "season": season,
        "person": found,
        "form": form,
        "part": part,
        "may_part": len(found.appearances) + stored.exclude(inherited={}).exists() > 1,
        "is_typed": stored.exclude(typed={}).exists(),
        "event_names": event_names(season),
        "sought": sought,
        "others": [each for each in others if not each.erased][:MOST_FOUND],
    }
    return render(request, "seasons/desk/member.html", context)


@season_desk_page
def erase(request: HttpRequest, season: Season, person: str) -> HttpResponse:
    """Nothing is erased that has not been shown: new nicknames, or another player, bring the page up once more."""
    found, by = _person_or_404(season, person), as_director(request.user)
    form, reach, seen = EraseForm(data=request.POST), None, ""
    if form.is_valid():
        also = form.cleaned_data["also"]
        seen = "|".join([*(str(each.player_id) for each in found.appearances), found.key, *also])
        with refusals_on(form):
            is_seen = request.POST.get("seen") == seen
            reach = erase_person(season.pk, person, by, also, dry_run=not is_seen)
            if is_seen:
                messages.success(request, _("The details are erased. Every result stays."))
                if reach.still_stands:
                    messages.warning(request, "\n".join([_("The name still stands in:"), *reach.still_stands]))
                return redirect("season_register", season.slug)
    context = {"season": season, "person": found, "form": form, "reach": reach, "seen": seen}
    return render(request, "seasons/desk/erase.html", context)

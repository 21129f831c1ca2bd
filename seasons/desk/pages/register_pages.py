"""The register as a list, and its questions with the decisions that answered earlier ones."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.forms import posted, refusals_as_messages
from seasons.models import Decision, Season
from seasons.register import decisions
from seasons.register.gathering import register_of
from seasons.register.likeness import plain
from seasons.register.people import Person, Register
from seasons.register.questions import open_questions
from seasons.rights import season_desk_page
from tournaments import limits
from tournaments.access import as_director
from tournaments.names import sort_key

PEOPLE_ON_A_PAGE = 100
QUESTIONS_SHOWN = 20
DECISIONS_ON_A_PAGE = 20
TWO_KEYS = r"^\w+ \w+$"


class DecisionButtons(forms.Form):
    """One is pressed at a time."""

    join = forms.RegexField(TWO_KEYS, required=False)
    apart = forms.RegexField(TWO_KEYS, required=False)
    confirm = forms.CharField(required=False)
    undo = forms.IntegerField(required=False)

    def press(self, request: HttpRequest, season: Season) -> None:
        pressed, by = self.cleaned_data, as_director(request.user)
        with refusals_as_messages(request):
            if pressed["join"]:
                kept, other = pressed["join"].split()
                decisions.join_people(season.pk, kept, other, by)
                messages.success(request, _("They now count as one person."))
            elif pressed["apart"]:
                one, other = pressed["apart"].split()
                decisions.keep_apart(season.pk, one, other, by)
                messages.success(request, _("They stay two people."))
            elif pressed["confirm"]:
                decisions.confirm_person(season.pk, pressed["confirm"], by)
                messages.success(request, _("They stay one person."))
            elif pressed["undo"]:
                decisions.undo_decision(season.pk, pressed["undo"], by)
                messages.success(request, _("The decision is undone."))


def search(register: Register, text: str) -> list[Person]:
    words = plain(text).split()

    def fits(person: Person) -> bool:
        known = plain(" ".join([person.name, *person.names, person.licence, person.club, *person.tags]))
        return all(word in known for word in words)

    return sorted(filter(fits, register.people), key=lambda person: sort_key(person.name))


def event_names(season: Season) -> dict[int, str]:
    return dict(season.events.values_list("tournament", "tournament__name"))


@require_safe
@season_desk_page
def register(request: HttpRequest, season: Season) -> HttpResponse:
    everyone, sought = register_of(season), request.GET.get("q", "")[: limits.NAME_LENGTH]
    context = {
        "season": season,
        "sought": sought,
        "page": Paginator(search(everyone, sought), PEOPLE_ON_A_PAGE).get_page(request.GET.get("page")),
        "question_count": len(open_questions(season, everyone)),
    }
    return render(request, "seasons/desk/register.html", context)


@season_desk_page
def questions(request: HttpRequest, season: Season) -> HttpResponse:
    buttons = DecisionButtons(**posted(request))
    if buttons.is_valid():
        buttons.press(request, season)
        return redirect("season_questions", season.slug)
    everyone = register_of(season)
    asked = open_questions(season, everyone)
    made = season.decisions.select_related("member", "other").order_by("-id")
    page = Paginator(made, DECISIONS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "season": season,
        "questions": asked[:QUESTIONS_SHOWN],
        "more": len(asked[QUESTIONS_SHOWN:]),
        "event_names": event_names(season),
        "page": page,
        "decisions": [(decision, _people_of(decision, everyone)) for decision in page],
    }
    return render(request, "seasons/desk/questions.html", context)


def _people_of(decision: Decision, register: Register) -> list[Person]:
    people = (register.by_member.get(member.number) for member in (decision.member, decision.other) if member)
    return list({person.key: person for person in people if person}.values())

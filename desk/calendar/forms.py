from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.edit_forms import EditForm
from desk.calendar.cadence import MOST_SKIPPED, MOST_WEEKS, Cadence
from desk.calendar.dating import no_round_on
from desk.calendar.shared_venues import may_alternate
from desk.calendar.typed_dates import as_typed, read_spans
from desk.rounds.forms import TIME_OF_DAY
from tournaments import limits
from tournaments.models import Tournament
from tournaments.models.checks import check_year

EVERY = (_("Every week"), _("Every two weeks"), _("Every three weeks"), _("Every four weeks"))


class CalendarForm(EditForm, forms.Form):
    """Opens on the cadence of the rounds still to come, so that one more holiday is all there is to type."""

    merges = False

    first = forms.DateField(
        label=_("First date"),
        help_text=_("The other rounds fall on the same day of the week."),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        validators=[check_year],
    )
    time = forms.TimeField(label=_("Time of day"), widget=TIME_OF_DAY)
    every = forms.TypedChoiceField(
        label=_("How often"), coerce=int, choices=list(zip(range(1, MOST_WEEKS + 1), EVERY, strict=True))
    )
    from_round = forms.IntegerField(
        label=_("From round"), help_text=_("Earlier rounds keep their dates."), min_value=1, max_value=limits.ROUNDS
    )
    skipped = forms.CharField(
        label=_("Except these dates"),
        help_text=_("The day and then the month, with commas between dates: 26/3, 30/4, 20/12 - 7/1"),
        required=False,
        max_length=12 * MOST_SKIPPED,
    )
    alternate = forms.BooleanField(
        label=_("Teams that share a venue take turns at home"),
        help_text=_("This changes the order of the seeds."),
        required=False,
    )

    def __init__(self, tournament: Tournament, **options: Any) -> None:
        super().__init__(**options)
        self.tournament = tournament
        if may_alternate(tournament):
            # An order that the director chose or drew is not given up unasked.
            self.fields["alternate"].initial = not tournament.teams.exclude(seed=None).exists()
        else:
            del self.fields["alternate"]

    def stored(self) -> dict[str, Any]:
        dates = dict(self.tournament.round_set.values_list("number", "starts_at"))
        passed = max((number for number, date in dates.items() if date and date <= timezone.now()), default=0)
        start = passed + 1 if passed + 1 in dates else 1
        ahead = [date.astimezone(self.tournament.zone) for number, date in dates.items() if date and number >= start]
        stored: dict[str, Any] = {"first": None, "time": None, "every": 1, "from_round": start, "skipped": ""}
        if dates.get(start):
            stored |= {"first": ahead[0].date(), "time": ahead[0].time()}
            if cadence := Cadence.behind([date.date() for date in ahead], ahead[0].time()):
                stored |= {"every": cadence.every, "skipped": ", ".join(map(as_typed, sorted(cadence.skipped)))}
        return stored

    def cadence(self) -> Cadence:
        """Refuses an exception that cannot be read, or that skips nothing."""
        typed = self.cleaned_data
        unbroken = Cadence(typed["first"], typed["time"], typed["every"])
        skipped = set()
        for start, end in read_spans(typed["skipped"], typed["first"]):
            if not (days := unbroken.between(start, end)):
                raise no_round_on(start)
            skipped.update(days)
            if len(skipped) > MOST_SKIPPED:
                break
        return Cadence(typed["first"], typed["time"], typed["every"], frozenset(skipped))

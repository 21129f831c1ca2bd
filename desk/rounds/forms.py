"""The forms for a round, its draft, its matches and the seeds."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from common.edit_forms import EditForm, RowEditForm
from common.forms import RowForm
from gameplay.lineups import lineup_in
from gameplay.suspended import lineup_choices
from tournaments import limits
from tournaments.models import Match, Round, Team, Tournament
from tournaments.names import sort_key

MOMENT = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
TIME_OF_DAY = forms.TimeInput({"type": "time"}, "%H:%M")


def reason_field(*, required: bool = False) -> forms.CharField:
    return forms.CharField(label=_("Reason"), required=required, max_length=limits.REASON_LENGTH)


def seat_field(label: Any, choices: list[Any], initial: int | None = None) -> forms.Field:
    """Offers `lineup_choices` for one seat, which may stay empty."""
    return forms.TypedChoiceField(
        label=label, choices=choices, initial=initial, coerce=int, empty_value=None, required=False
    )


def lineup_fields(match: Match, team: Team) -> list[forms.Field]:
    """Gives a field for each of the team's seats in the match, in pair order."""
    choices, label = lineup_choices(team.lineup, match.round.number), _("Pair %(pair)s, player %(place)s")
    return [
        seat_field(label % {"pair": place // 2 + 1, "place": place % 2 + 1}, choices, player)
        for place, player in enumerate(lineup_in(match, team.pk))
    ]


class RoundTermsForm(RowEditForm):
    class Meta(RowForm.Meta):
        model = Round
        fields = ["target", "time_limit", "starts_at"]
        widgets = {"starts_at": MOMENT}

    def __init__(self, tournament: Tournament, **options: Any) -> None:
        super().__init__(**options)
        self.fields["target"].widget.attrs["placeholder"] = tournament.game_rules.target
        self.fields["time_limit"].widget.attrs["placeholder"] = tournament.time_limit or ""


class TeamChoice(forms.TypedChoiceField):
    def __init__(self, label: Any, teams: Sequence[Team], *, required: bool = True) -> None:
        by_name = sorted(teams, key=lambda team: sort_key(team.name))
        choices = [("", "—"), *((team.pk, team.name) for team in by_name)]
        super().__init__(label=label, choices=choices, coerce=int, empty_value=None, required=required)


class RearrangeForm(forms.Form):
    def __init__(self, tournament: Tournament, teams: Sequence[Team], *, needs_other: bool, **options: Any) -> None:
        super().__init__(**options)
        self.fields["one"] = TeamChoice(tournament.entrant.desk_words.first, teams)
        self.fields["other"] = TeamChoice(tournament.entrant.desk_words.other, teams, required=needs_other)


class SeatChangeForm(RearrangeForm):
    """Says beside each player where they are in the round."""

    reason = reason_field()

    def __init__(self, round: Round, **options: Any) -> None:
        teams = list(round.tournament.teams.all())
        super().__init__(round.tournament, teams, **options)
        self.names = {team.pk: team.name for team in teams}
        places: dict[int, object] = dict.fromkeys(self.names, _("In no match"))
        for match in round.matches.all():
            place = _("Rests") if match.is_bye else _("Table %(number)s") % {"number": match.first_table}
            places |= dict.fromkeys(match.team_ids, place)
        for field in self.fields.values():
            if isinstance(field, TeamChoice):
                choices = cast("list[tuple[int, str]]", field.choices)
                field.choices = [(pk, f"{name} · {places[pk]}" if pk else name) for pk, name in choices]


class MoveForm(forms.Form):
    first_table = forms.IntegerField(label=_("First table"), min_value=1)
    sitting = forms.IntegerField(label=_("Sitting"), min_value=1, initial=1)

    def __init__(self, teams: Sequence[Team], **options: Any) -> None:
        super().__init__(**options)
        self.fields = {"team": TeamChoice(_("The match of"), teams), **self.fields}


class MatchPlanForm(RowEditForm):
    class Meta(RowForm.Meta):
        model = Match
        fields = ["starts_at", "venue", "postponed"]
        widgets = {"starts_at": MOMENT}
        labels = {"postponed": _("The match is put off")}


class TeamAbsentForm(forms.Form):
    absent = forms.ChoiceField(label=_("Who is absent"), widget=forms.RadioSelect)
    reason = reason_field()

    def __init__(self, match: Match, **options: Any) -> None:
        super().__init__(**options)
        both = match.round.tournament.entrant.desk_words.both_absent
        sides = [("home", str(match.home_side)), ("away", str(match.away_side)), ("both", both)]
        self.fields["absent"].choices = sides  # type: ignore[attr-defined]


class DecidingPairsForm(forms.Form):
    def __init__(self, tournament: Tournament, match: Match, **options: Any) -> None:
        super().__init__(**options)
        for name, side in ("home_pair", match.home_side), ("away_pair", match.away_side):
            lineup = side.lineup
            choices = [
                (pair, " · ".join([str(pair), *map(str, lineup[2 * pair - 2 : 2 * pair])]))
                for pair in range(1, tournament.entrant.pairs_per_side + 1)
            ]
            label = _("Pair of %(team)s") % {"team": side}
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=int)


class SeedsForm(EditForm, forms.Form):
    """A number beside each team. A team whose number was changed takes that place, and the others close up."""

    def __init__(self, read_teams: Callable[[], Sequence[Team]], groups: int, **options: Any) -> None:
        super().__init__(**options)
        self.read_teams, self.teams, self.group_count = read_teams, read_teams(), groups
        for team in self.teams:
            label = _("Seed of %(team)s") % {"team": team}
            self.fields[f"seed_{team.pk}"] = forms.IntegerField(label=label, min_value=1, required=False)
            if groups > 1:
                self.fields[f"group_{team.pk}"] = forms.IntegerField(
                    label=_("Group of %(team)s") % {"team": team},
                    min_value=1,
                    max_value=groups,
                    required=False,
                )

    def stored(self) -> dict[str, Any]:
        self.teams = [team for team in self.read_teams() if f"seed_{team.pk}" in self.fields]
        seeds = {f"seed_{team.pk}": seed for seed, team in enumerate(self.teams, 1)}
        return seeds | {
            f"group_{team.pk}": team.group if team.group and team.group <= self.group_count else None
            for team in self.teams
        }

    def rows(self) -> list[tuple[Team, forms.BoundField, forms.BoundField | None]]:
        return [
            (team, self[f"seed_{team.pk}"], self[name] if (name := f"group_{team.pk}") in self.fields else None)
            for team in self.teams
        ]

    def order(self) -> list[int]:
        typed = {team.pk: self.cleaned_data[f"seed_{team.pk}"] for team in self.teams}
        moved = {team: seed for old, (team, seed) in enumerate(typed.items(), 1) if seed not in (old, None)}
        order = [team for team in typed if team not in moved]
        place = -1
        for team in sorted(moved, key=moved.__getitem__):
            place = min(max(moved[team] - 1, place + 1), len(order))
            order.insert(place, team)
        return order

    def groups(self) -> dict[int, int]:
        return {team.pk: group for team in self.teams if (group := self.cleaned_data.get(f"group_{team.pk}"))}


class LateMatchForm(forms.Form):
    one = forms.IntegerField()
    other = forms.IntegerField()
    one_partner = forms.IntegerField(required=False)
    other_partner = forms.IntegerField(required=False)

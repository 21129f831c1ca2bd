"""A league match as its captains enter it."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.edit_forms import EditForm
from desk.captains.access import own_match
from desk.captains.team_matches import Dispute, TeamMatch
from desk.rounds.forms import lineup_fields, reason_field
from gameplay.forms import check_not_both, number_field
from gameplay.hands import Rare
from gameplay.models import FinalScore, Game, Sides
from gameplay.reports import may_report
from gameplay.results import ResultEntry
from gameplay.suspended import barred
from tournaments.choices import Absent

TIME_UP = "time_up"


class ReportForm(EditForm, forms.Form):
    """Every field carries what it showed, so only what the captain changed is sent on."""

    def __init__(self, shown: TeamMatch, **options: Any) -> None:
        super().__init__(**options)
        self.match, self.team = shown.match, getattr(shown.match, shown.side)
        self.games = [each.game for each in shown.games]
        self.disputes = {each.game.pk: each.disputes for each in shown.games}
        at_home = shown.side == Sides.HOME
        self.sides = list(Sides) if at_home else [Sides.AWAY]
        # A game that was closed while the captain typed keeps its fields, so that the door can say so.
        self.open = [game for game in self.games if at_home and (may_report(game) or f"game_{game.pk}" in self.data)]
        for side in self.sides:
            self.fields |= zip(self._places(side), lineup_fields(self.match, getattr(self.match, side)), strict=False)
        timed_out = FinalScore.objects.current().filter(game__in=self.open, time_up=True)
        ended_by_the_clock = set(timed_out.values_list("game", flat=True))
        for game in self.open:
            self._add_game(game, game.pk in ended_by_the_clock)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def stored(self) -> dict[str, Any]:
        return {name: field.initial for name, field in ReportForm(own_match(self.team, self.match.pk)).fields.items()}

    def _add_game(self, game: Game, time_up: bool) -> None:
        for side, points in zip(Sides, game.score, strict=True):
            label = _("%(team)s, pair %(pair)s") % {
                "team": getattr(self.match, side),
                "pair": getattr(game, f"{side}_pair"),
            }
            field = self.fields[f"{side}_{game.pk}_points"] = number_field(label)
            field.initial = points if game.finished and not game.absent else None
        self.fields[f"game_{game.pk}"] = forms.ChoiceField(
            label=_("How it ended"),
            required=False,
            initial=TIME_UP if time_up else game.absent,
            choices=[
                ("", _("Played to the target")),
                (TIME_UP, _("The clock ended the game")),
                (Absent.HOME, _("The home pair did not come")),
                (Absent.AWAY, _("The away pair did not come")),
                (Absent.BOTH, _("Neither pair came")),
            ],
        )

    def _places(self, side: Sides) -> list[str]:
        return [f"{side}_{place + 1}" for place in range(self.match.round.tournament.entrant.size)]

    def _names(self, game: Game) -> tuple[str, str, str]:
        return f"home_{game.pk}_points", f"away_{game.pk}_points", f"game_{game.pk}"

    def lineup_fields(self) -> list[tuple[Any, list[forms.BoundField]]]:
        return [(getattr(self.match, side), [self[name] for name in self._places(side)]) for side in self.sides]

    def game_fields(self) -> list[tuple[Game, list[forms.BoundField], list[Dispute]]]:
        return [
            (game, [self[name] for name in self._names(game) if game in self.open], self.disputes[game.pk])
            for game in self.games
        ]

    def clean(self) -> dict[str, Any]:
        self._refuse_the_suspended()
        self.results: dict[int, ResultEntry | None] = {}
        for game in self.open:
            names = self._names(game)
            if set(names) & set(self.errors) or not set(names) & set(self.changed_data):
                continue
            try:
                self.results[game.pk] = self._result_of(game)
            except forms.ValidationError as error:
                self.add_error(names[2], error)
        return self.cleaned_data

    def _refuse_the_suspended(self) -> None:
        """Reads what was sent, since a page from before the suspension still shows the player in the seat."""
        suspended = barred(player__team__in=self.match.team_ids)
        by_sent = {str(pk): each for (pk, number), each in suspended.items() if number == self.match.round.number}
        for name in (name for side in self.sides for name in self._places(side)):
            if (suspension := by_sent.get(self.data.get(name, ""))) and self[name].initial != suspension.player_id:
                self.add_error(name, forms.ValidationError(str(suspension), code="suspended"))

    def _result_of(self, game: Game) -> ResultEntry | None:
        names = self._names(game)
        home, away, ending = (self.cleaned_data[name] for name in names)
        check_not_both(ending in Absent.values, (self[name] for name in names[:2]))
        if ending in Absent.values:
            return ResultEntry(absent=ending)
        if home is None and away is None and not (ending and names[2] in self.changed_data):
            return None
        if home is None or away is None:
            raise forms.ValidationError(_("Type both scores."))
        meant = self._figures_of(game) in self.data.get("meant", "").split()
        return ResultEntry([home, away], ending == TIME_UP, ask_if_rare=not meant)

    def _figures_of(self, game: Game) -> str:
        return ":".join([str(game.pk), *(self.data.get(name, "").strip() for name in self._names(game)[:2])])

    def meant(self) -> str:
        """Lists the rare scores that have been asked about. Sent again as they are, they are taken as meant."""
        refusal = getattr(self, "refusal", None)
        asked = [game for game in self.open if isinstance(refusal, Rare) and refusal.field == f"game_{game.pk}"]
        return " ".join([*self.data.get("meant", "").split(), *map(self._figures_of, asked)])

    def lineups(self) -> dict[Sides, list[int | None]]:
        places = {side: self._places(side) for side in self.sides}
        return {
            side: [self.cleaned_data[name] for name in names]
            for side, names in places.items()
            if set(names) & set(self.changed_data)
        }


class AnswerForm(forms.Form):
    """The visitors' answer to a result in games, with the result that they saw."""

    seen = forms.CharField(widget=forms.HiddenInput)
    reason = reason_field()

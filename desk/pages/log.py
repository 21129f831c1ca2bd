from typing import Any

import django_tables2 as tables
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from desk.logbook import actor_names, in_words
from gameplay.models import Game
from tournaments.access import desk_page
from tournaments.changes import ACTIONS
from tournaments.models import LogEntry, Tournament

ENTRIES_A_PAGE = 50
LONGEST_CELL = 160


class LogTable(tables.Table):
    label = _("Log")

    at = tables.DateTimeColumn(verbose_name=_("When"), format="j M, H:i:s")
    actor = tables.Column(verbose_name=_("Who"))
    action = tables.Column(verbose_name=_("What"))
    about = tables.Column(verbose_name=_("Where"), empty_values=())
    before = tables.Column(verbose_name=_("Before"))
    after = tables.Column(verbose_name=_("After"))
    reason = tables.Column(verbose_name=_("Reason"))

    class Meta:
        orderable = False

    def look_up_names(self, tournament: Tournament) -> None:
        entries = [row.record for row in self.paginated_rows]
        games = Game.objects.filter(match__round__tournament=tournament, uuid__in=[e.game_uuid for e in entries])
        self.slug = tournament.slug
        self.actors = actor_names(tournament, [entry.actor for entry in entries])
        self.teams = dict(tournament.teams.values_list("number", "name"))
        self.games = {game.uuid: game for game in games.select_related("match__round")}

    def render_actor(self, value: str) -> str:
        return self.actors[value]

    def render_action(self, value: str) -> Any:
        return ACTIONS.get(value, value)

    def render_about(self, record: LogEntry) -> str:
        if record.game_uuid and (game := self.games.get(record.game_uuid)):
            return format_html('<a href="{}">{}</a>', reverse("desk_game", args=[self.slug, game.pk]), game)
        if record.team_number:
            return self.teams.get(record.team_number, "—")
        return _("Round %(number)s") % {"number": record.round_number} if record.round_number else "—"

    def render_before(self, value: Any) -> str:
        words = in_words(value)
        if len(words) <= LONGEST_CELL:
            return words
        return format_html("<details><summary>{}</summary>{}</details>", Truncator(words).chars(40), words)

    render_after = render_before


@desk_page
def log(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    table = LogTable(tournament.log.all())
    tables.RequestConfig(request, paginate={"per_page": ENTRIES_A_PAGE}).configure(table)
    table.look_up_names(tournament)
    return render(request, "desk/log.html", {"tournament": tournament, "table": table})

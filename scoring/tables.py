"""The standings as a table on a page."""

from typing import Any

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from scoring.ranking import CRITERIA
from scoring.standings import Standing, columns_of
from tournaments.models import Tournament

# A phone has room for this many figures beside a team's name.
FIGURES_ON_A_PHONE = 3


def cells_of_class(name: str) -> dict[str, Any]:
    return {"th": {"class": name}, "td": {"class": name}}


class StandingsTable(tables.Table):
    label = _("Standings")

    rank = tables.Column(verbose_name="#", accessor="row__rank", attrs=cells_of_class("rank"))
    team = tables.Column(verbose_name=_("Team"), order_by="team__name_key", linkify=True, attrs=cells_of_class("name"))
    played = tables.Column(verbose_name=_("Played"), accessor="row__played", attrs=cells_of_class("figure wide-only"))

    class Meta:
        row_attrs = {"id": lambda record: f"team-{record.team.pk}"}


class PointsColumn(tables.Column):
    def render(self, value: int, record: Standing) -> Any:
        if not record.row.live_points:
            return value
        live = _("+%(points)s live") % {"points": record.row.live_points}
        return format_html('{}<span class="live-points">{}</span>', value, live)


def standings_table(tournament: Tournament, standings: list[Standing]) -> StandingsTable:
    """The criteria stand in the order in which they rank. Head to head is shown only where it parted teams."""
    parting = {standing.row.parted_by for standing in standings}
    names = dict.fromkeys([*tournament.ranking, *columns_of(tournament)])
    columns = []
    for place, criterion in enumerate(CRITERIA[name] for name in names):
        if criterion.among_level and criterion.name not in parting:
            continue
        on_a_phone = place < FIGURES_ON_A_PHONE or criterion.name in parting
        column = (PointsColumn if criterion.name == "points" else tables.Column)(
            verbose_name=format_html(
                '<abbr title="{}"><span class="wide-only">{}</span><span class="narrow-only">{}</span></abbr>',
                *(criterion.help, criterion.label, criterion.heading),
            ),
            accessor=f"row__values__{criterion.name}",
            initial_sort_descending=not criterion.fewer_is_better,
            attrs=cells_of_class("figure" + (" lead" if place == 0 else "" if on_a_phone else " wide-only")),
        )
        columns.append((criterion.name, column))
    return StandingsTable(standings, extra_columns=columns)

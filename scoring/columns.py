"""The columns of the standings on a page."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.missing_points import figure_shown
from scoring.ranking import CRITERIA, Criterion, Settings, club_ranking, pair_ranking
from scoring.standings import columns_of
from tournaments.choices import MatchBy
from tournaments.models import Tournament

# A phone has room for this many figures beside a name.
FIGURES_ON_A_PHONE = 3


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    heading: str
    value: Callable[[Any], int]
    on_a_phone: bool = True
    leads: bool = False
    fewer_is_better: bool = False

    def shown(self, row: Any) -> str:
        return figure_shown(row, self.name, self.value(row))

    @property
    def classes(self) -> str:
        return "figure" + (" lead" if self.leads else "") + ("" if self.on_a_phone else " wide-only")


def team_columns(tournament: Tournament, parting: Iterable[str | None]) -> list[Column]:
    """The criteria stand in the order in which they rank. Head to head is shown only where it parted teams."""
    if tournament.is_league:
        return _league_columns(tournament, set(parting))
    criteria = [CRITERIA[name] for name in dict.fromkeys([*tournament.ranking, *columns_of(tournament)])]
    criteria = [each for each in criteria if not each.among_level or each.name in parting]
    if not tournament.ranks_by_match_points:
        return [_played(on_a_phone=False), *_ranking(criteria, FIGURES_ON_A_PHONE)]
    record = _record(tournament)
    return [*record, *_ranking([each for each in criteria if each.name not in (c.name for c in record)], 1)]


def _league_columns(tournament: Tournament, parting: Set[str | None]) -> list[Column]:
    """What decides comes first, and the first tie-break last. A later one is shown only where it parted teams."""
    lead, *others = (CRITERIA[name] for name in tournament.ranking)
    *counts, scored, against = _record(tournament)
    record = [*counts, replace(scored, on_a_phone=False), replace(against, on_a_phone=False)]
    usual = [each for each in others[:1] if not each.among_level]
    tie_breaks = [_criterion(each, each in usual) for each in others if each in usual or each.name in parting]
    ranked = {column.name for column in tie_breaks} | {lead.name}
    return [_criterion(lead, True, leads=True), *(each for each in record if each.name not in ranked), *tie_breaks]


def _record(tournament: Tournament) -> list[Column]:
    """Lists the matches played, won, drawn and lost, then for and against in whatever wins a match."""
    by_games = tournament.match_by == MatchBy.GAMES
    if by_games:
        scored = Column("games_won", _("Games for"), pgettext("heading: for", "F"), attrgetter("games_won"))
        against = Column(
            "games_lost",
            _("Games against"),
            pgettext("heading: against", "A"),
            attrgetter("games_lost"),
            fewer_is_better=True,
        )
    else:
        scored, against = (_criterion(CRITERIA[name], False) for name in ("points", "points_against"))
    return [
        _played(on_a_phone=True),
        Column("won", pgettext("matches", "Won"), pgettext("heading: won", "W"), attrgetter("won")),
        Column("drawn", pgettext("matches", "Drawn"), pgettext("heading: drawn", "D"), attrgetter("drawn")),
        Column(
            "lost",
            pgettext("matches", "Lost"),
            pgettext("heading: lost", "L"),
            attrgetter("lost"),
            fewer_is_better=True,
        ),
        scored,
        against,
    ]


def pair_columns(settings: Settings) -> list[Column]:
    return [
        _played(on_a_phone=False),
        *_ranking([CRITERIA[name] for name in pair_ranking(settings)], FIGURES_ON_A_PHONE),
        Column("pollonas", _("Pollonas"), _("Pollonas"), attrgetter("pollonas"), on_a_phone=False),
    ]


def club_columns(tournament: Tournament) -> list[Column]:
    criteria = [CRITERIA[name] for name in club_ranking([*tournament.ranking, *columns_of(tournament)])]
    return [_played(on_a_phone=False), *_ranking(criteria, FIGURES_ON_A_PHONE)]


def _played(*, on_a_phone: bool) -> Column:
    return Column("played", _("Played"), pgettext("heading: played", "P"), attrgetter("played"), on_a_phone)


def _ranking(criteria: list[Criterion], on_a_phone: int) -> list[Column]:
    return [_criterion(each, place < on_a_phone, leads=place == 0) for place, each in enumerate(criteria)]


def _criterion(criterion: Criterion, on_a_phone: bool, leads: bool = False) -> Column:
    name, label, heading = criterion.name, str(criterion.label), str(criterion.heading)
    return Column(name, label, heading, lambda row: row.values[name], on_a_phone, leads, criterion.fewer_is_better)

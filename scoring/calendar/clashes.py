"""Finds the matches still to be played that cannot all go ahead as they are dated."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.utils.translation import gettext as _

from scoring.match_cards import card_on
from scoring.scoreboard import Scoreboard
from tournaments.models import Match, Team
from tournaments.names import without_accents

# Matches that start this far apart can take turns in one venue.
TIME_FOR_A_MATCH = timedelta(hours=3)


@dataclass(frozen=True)
class Clash:
    matches: list[Match]
    # The team that has them all on one day. Without one, they share a venue.
    team: Team | None = None

    @property
    def code(self) -> str:
        return "same_day" if self.team else "shared_venue"

    def __str__(self) -> str:
        if self.team:
            return _("%(team)s has more than one match on the same day.") % {"team": self.team}
        teams = ", ".join(dict.fromkeys(str(match.home_side) for match in self.matches))
        return _("At home together in %(venue)s: %(teams)s.") % {"venue": self.matches[0].where, "teams": teams}


def clashes_on(board: Scoreboard) -> list[Clash]:
    if board.tournament.finished_at:
        return []
    matches = board.programme.matches.values()
    to_play = [match for match in matches if not match.is_bye and not card_on(board, match).begun]
    clashes = [*_in_one_venue(to_play), *_on_one_day(board, to_play)]
    return sorted(clashes, key=lambda clash: clash.matches[0].round.number)


def venue_key(venue: str) -> str:
    """Two captains write one bar in two ways: “Bar O'Día” and “bar o dia”."""
    return "".join(filter(str.isalnum, without_accents(venue)))


def _in_one_venue(matches: Iterable[Match]) -> Iterator[Clash]:
    venues: dict[str, list[Match]] = defaultdict(list)
    for match in matches:
        if venue := venue_key(match.where):
            venues[venue].append(match)
    for hosted in venues.values():
        for together in (*_at_one_time(hosted), *_undated_in_one_round(hosted)):
            # A director who gave each of them that venue meant them to share it.
            if len(together) > 1 and not all(match.venue for match in together):
                yield Clash(together)


def _at_one_time(matches: list[Match]) -> list[list[Match]]:
    runs: list[list[Match]] = []
    free_from = None
    for when, _id, match in sorted((when, match.pk, match) for match in matches if (when := match.when)):
        if free_from is None or when >= free_from:
            runs.append([])
        runs[-1].append(match)
        free_from = when + TIME_FOR_A_MATCH
    # One team's rounds may follow each other closely, as they do in a hall.
    return [run for run in runs if len({match.home_id for match in run}) > 1]


def _undated_in_one_round(matches: list[Match]) -> Iterable[list[Match]]:
    rounds: dict[Hashable, list[Match]] = defaultdict(list)
    for match in matches:
        if not match.when and not match.postponed:
            usual = match.host and (match.host.usual_day, match.host.usual_time)
            rounds[match.round_id, match.sitting, usual].append(match)
    return rounds.values()


def _on_one_day(board: Scoreboard, matches: Iterable[Match]) -> Iterator[Clash]:
    days: dict[tuple[Team, Hashable], list[Match]] = defaultdict(list)
    for match in matches:
        if when := match.when:
            for team in match.teams:
                days[team, when.astimezone(board.tournament.zone).date()].append(match)
    for (team, _day), own in days.items():
        # Rounds that are meant for one day are no clash.
        dates = [match.round.starts_at for match in own if match.round.starts_at]
        if len({date.astimezone(board.tournament.zone).date() for date in dates}) > 1:
            yield Clash(own, team)

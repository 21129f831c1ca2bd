"""Finds a team, a name or a person that is entered already."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.refusals import Conflict
from desk.models import SignUp
from desk.sign_ups.details import Details, Person, name_likeness
from desk.sign_ups.waiting_list import Application
from tournaments.models import Tournament
from tournaments.names import without_accents

# Of the other places where one person stands. A flood could otherwise fill the page.
MOST_NAMED = 3


class Twice(NamedTuple):
    player: str
    also_in: list[str]


def same_entry(tournament: Tournament, details: Details) -> SignUp | None:
    """Returns the standing entry that has this name and these players."""
    likeness = name_likeness(details.name)
    playing = tournament.sign_ups.filter(team__in=tournament.teams.playing()).select_related("team")
    for entry in (*tournament.sign_ups.filter(status=SignUp.Status.OPEN), *playing):
        sent = Details.as_sent(entry)
        if (
            name_likeness(sent.name) == likeness
            and sent.people == details.people
            and not sent.has_namesakes_in(details)
        ):
            return entry
    return None


def check_name_is_free(tournament: Tournament, name: str, own: SignUp | None = None) -> None:
    teams = tournament.teams.all()
    entries = tournament.sign_ups.filter(status=SignUp.Status.OPEN) | tournament.sign_ups.filter(
        changed=True, team__isnull=False
    )
    if own:
        teams, entries = teams.exclude(pk=own.team_id or 0), entries.exclude(pk=own.pk)
    taken = [*teams.values_list("name", flat=True), *entries.values_list("name", flat=True)]
    if name_likeness(name) in map(name_likeness, taken):
        message = _("“%(name)s” is entered already. If that is not you, add something that tells you apart.")
        raise Conflict(message % {"name": name}, code="name_taken", field="name")


def entered_twice(tournament: Tournament, listed: Sequence[Application]) -> dict[int, list[Twice]]:
    """Returns, by the id of each standing entry, its players whose name or licence is also in another, or in a team."""
    standing = {each.entry.pk: each for each in listed if each.stands}
    with_entry = {each.entry.team_id for each in standing.values()}
    others = [team for team in tournament.teams.playing().prefetch_related("players") if team.pk not in with_entry]
    rosters = [*(each.details for each in standing.values()), *map(Details.of_team, others)]
    holders: dict[tuple[str, str], list[Details]] = defaultdict(list)
    for roster in rosters:
        for mark in {mark for player in roster.players for mark in _marks(player)}:
            holders[mark].append(roster)

    def twice(own: Details) -> Iterator[Twice]:
        for player in own.players:
            found = [roster for mark in _marks(player) for roster in holders[mark][: MOST_NAMED + 1]]
            if names := list(dict.fromkeys(roster.name for roster in found if roster is not own)):
                yield Twice(player.name, names[:MOST_NAMED])

    return {pk: list(twice(each.details)) for pk, each in standing.items()}


def _marks(player: Person) -> Iterator[tuple[str, str]]:
    yield "name", without_accents(player.name)
    if player.licence_key:
        yield "licence", player.licence_key

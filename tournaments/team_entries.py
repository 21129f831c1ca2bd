"""Stores a team and its players. The doors that call this are the desk's, since games and rounds follow from it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import time
from typing import Any, Literal

from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments import limits
from tournaments.models import Player, Team, Tournament
from tournaments.models.checks import check_fields
from tournaments.names import clean_name, clean_text, licence_key, name_key, without_accents

# No player has this number.
SOMEONE_ELSE = 0


@dataclass(frozen=True)
class PlayerEntry:
    """`None` leaves what is stored as it is."""

    name: str
    licence: str | None = None
    tags: Sequence[str] | None = None
    # For a name that the team does not know: the number of the player whose name it corrects, or `SOMEONE_ELSE`.
    corrects: int | None = None


@dataclass(frozen=True)
class TeamEntry:
    """`None` leaves what is stored as it is."""

    name: str | None = None
    players: Sequence[PlayerEntry] | None = None
    club: str | None = None
    tags: Sequence[str] | None = None
    checked_in: bool | None = None
    # 0 takes the pin away.
    pinned_table: int | None = None
    venue: str | None = None
    # 1 is Monday, and 0 takes the day away.
    usual_day: int | None = None
    usual_time: time | Literal[""] | None = None

    def at_home_of(self, team: Team) -> "TeamEntry":
        return replace(self, venue=team.venue, usual_day=team.usual_day, usual_time=team.usual_time)


# What tells that two records are of one person, the surest first.
SAME_PERSON: tuple[Callable[[PlayerEntry | Player], str], ...] = (
    lambda person: name_key(person.name),
    lambda person: without_accents(person.name),
    lambda person: licence_key(person.licence or ""),
)


def save_team(team: Team, entry: TeamEntry) -> None:
    if team.tournament.entrant.is_individual:
        entry = _as_one_person(team, entry)
    if entry.name is not None:
        team.name = clean_name(entry.name)
    team.name_key = name_key(team.name)
    if entry.club is not None:
        team.club = clean_text(entry.club, field="club")
    if entry.tags is not None:
        team.tags = clean_tags(entry.tags)
    if entry.checked_in is not None:
        team.checked_in = entry.checked_in
    if entry.pinned_table is not None and entry.pinned_table != team.pinned_table:
        if not 0 <= entry.pinned_table <= (team.tournament.tables or limits.TABLES):
            message = _("The hall has no table %(table)s.")
            raise Refusal(message % {"table": entry.pinned_table}, code="no_such_table", field="pinned_table")
        team.pinned_table = entry.pinned_table or None
    _set_home(team, entry)
    check_name_is_free(team, team.name)
    if team.pk is None and team.tournament.teams.count() >= most_teams_in(team.tournament):
        raise too_many_teams(team.tournament)
    team.save()
    if entry.players is not None:
        _save_players(team, entry.players)


def check_name_is_free(team: Team, name: str) -> None:
    if team.tournament.teams.filter(name_key=name_key(name)).exclude(pk=team.pk).exists():
        message = team.tournament.entrant.desk_words.name_taken
        raise Refusal(message % {"name": name}, code="name_taken", field="name")


def _as_one_person(team: Team, entry: TeamEntry) -> TeamEntry:
    """An individual is one player, who stays the same person. A new name for either is the other's too."""
    given = list(entry.players or ())
    if len(given) > 1:
        message = _("In an individual event each player is entered alone, with no partner and no reserves.")
        raise Refusal(message, code="individual_event", field="players")
    stored = next(iter(team.lineup), None) if team.pk else None
    was = stored.name if stored else ""
    player = given[0] if given else PlayerEntry(was)
    name = team.name if entry.name is None else entry.name
    # An entry that was given a name of its own, to tell two namesakes apart, keeps it.
    if team.name == was and name == was:
        name = player.name
    elif team.name == was and player.name == was:
        player = replace(player, name=name)
    return replace(entry, name=name, players=[replace(player, corrects=stored.number if stored else None)])


def save_player(player: Player, entry: PlayerEntry) -> None:
    name = clean_name(entry.name)
    others = player.team.players.exclude(pk=player.pk).values_list("name", flat=True)
    if name != player.name and name_key(name) in map(name_key, others):
        raise _named_twice(name, "name")
    player.name = name
    _save_details(player, entry, "licence")


def reserve_named(team: Team, name: str) -> Player:
    """Returns the team's player of this name. Someone who is not in the team joins it as its last reserve."""
    entry = PlayerEntry(clean_name(name))
    [known] = recognise([entry], list(team.players.all()))
    if known and known.position:
        return known
    _save_players(team, [*(PlayerEntry(player.name) for player in team.lineup), entry])
    return team.lineup[-1]


def for_the_log(team: Team) -> dict[str, Any]:
    """Players are there by number alone, so that a person can be erased."""
    return {"name": team.name, "club": team.club, "tags": team.tags, "players": [p.number for p in team.lineup]}


def most_teams_in(tournament: Tournament) -> int:
    return 2 if tournament.is_single_match else limits.TEAMS


def too_many_teams(tournament: Tournament) -> Refusal:
    if tournament.is_single_match:
        return Refusal(_("A single match has only two teams."), code="single_match")
    return Refusal(tournament.entrant.desk_words.too_many % {"limit": limits.TEAMS}, code="limit")


def _set_home(team: Team, entry: TeamEntry) -> None:
    if team.tournament.entrant.is_individual and (entry.venue or entry.usual_day or entry.usual_time):
        message = _("Where partners change, nobody plays at home. Give the venue and the date to the match.")
        raise Refusal(message, code="no_home", field="venue")
    if entry.venue is not None:
        team.venue = clean_text(entry.venue, field="venue")
    if entry.usual_day is not None:
        team.usual_day = entry.usual_day or None
    if entry.usual_time is not None:
        team.usual_time = entry.usual_time.replace(second=0, microsecond=0) if entry.usual_time else None
    check_fields(team, ["usual_day"])


def _save_players(team: Team, entries: Sequence[PlayerEntry]) -> None:
    names = clean_player_names(entries)
    stored = list(team.players.all())
    last_number = max((player.number for player in stored), default=0)
    known = recognise(entries, stored)
    for position, (name, entry, player) in enumerate(zip(names, entries, known, strict=True), 1):
        if player is None:
            last_number += 1
            player = Player(team=team, number=last_number)
        player.name, player.position = name, position
        _save_details(player, entry, "players")
    team.players.filter(pk__in=[player.pk for player in stored if player not in known]).update(position=None)


def _save_details(player: Player, entry: PlayerEntry, field: str) -> None:
    if entry.licence is not None:
        player.licence = clean_text(entry.licence, field=field)
    if entry.tags is not None:
        player.tags = clean_tags(entry.tags)
    player.save()


def _named_twice(name: str, field: str) -> Refusal:
    message = _("“%(name)s” is in the team twice. If they are two people, add something that tells them apart.")
    return Refusal(message % {"name": name}, code="name_taken", field=field)


def clean_player_names(entries: Sequence[PlayerEntry]) -> list[str]:
    if len(entries) > limits.PLAYERS_PER_TEAM:
        message = _("A team cannot have more than %(limit)s players.")
        raise Refusal(message % {"limit": limits.PLAYERS_PER_TEAM}, code="limit", field="players")
    names: dict[str, str] = {}
    for entry in entries:
        name = clean_name(entry.name, field="players")
        if name_key(name) in names:
            raise _named_twice(name, "players")
        names[name_key(name)] = name
    return list(names.values())


def recognise(entries: Sequence[PlayerEntry], stored: Sequence[Player]) -> list[Player | None]:
    """Finds each entry's player: by the name but for case and accents, by the licence, or as the entry says.

    A name that only looks like another proves nothing. Nor does a key that two people share.
    """
    known: list[Player | None] = [None] * len(entries)
    for key_of in SAME_PERSON:
        sought, free = defaultdict(list), defaultdict(list)
        for place, entry in enumerate(entries):
            if known[place] is None:
                sought[key_of(entry)].append(place)
        for player in stored:
            if player not in known:
                free[key_of(player)].append(player)
        for key, places in sought.items():
            # Of two namesakes, the one who is still in the team is meant.
            players = [player for player in free[key] if player.position] or free[key]
            if key and len(places) == len(players) == 1:
                known[places[0]] = players[0]
    for place, entry in enumerate(entries):
        if known[place] is None and entry.corrects:
            known[place] = next((each for each in stored if each.number == entry.corrects and each not in known), None)
            if known[place] is None:
                message = _("“%(name)s” cannot correct the name of a player who is already on the list.")
                raise Refusal(message % {"name": entry.name}, field="players")
    return known


def clean_tags(tags: Sequence[str]) -> list[str]:
    tidy = (clean_text(tag, field="tags").lower() for tag in tags)
    return list(dict.fromkeys(filter(None, tidy)))

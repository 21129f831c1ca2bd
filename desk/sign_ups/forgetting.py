"""Takes personal details out of the entries. The doors that finish a tournament and erase a player call this."""

from collections.abc import Callable

from django.db import transaction

from desk.models import SignUp
from desk.sign_ups.details import Details, Person
from desk.write_ahead_log import clear_write_ahead_log
from tournaments import limits
from tournaments.models import Player, Tournament


def forget_contacts(tournament: Tournament) -> None:
    if tournament.sign_ups.exclude(contact="").update(contact=""):
        leave_no_trace()


def names_in_entries(tournament: Tournament) -> list[str]:
    return [name for entry in tournament.sign_ups.all() for name in Details.as_sent(entry).names]


def forget_person(erased: Player, licence: str, without_name: Callable[[str], str]) -> None:
    """Any entry that names the person loses its contact too, since that may be theirs."""
    known_by = Person(erased.name, licence).licence_key

    def cleaned(player: Person) -> Person:
        is_them = without_name(player.name) != player.name or (known_by and player.licence_key == known_by)
        return Person(erased.name) if is_them else player

    for entry in SignUp.objects.filter(tournament=erased.team.tournament_id).select_related("team"):
        sent = Details.as_sent(entry)
        name = without_name(sent.name)[: limits.NAME_LENGTH]
        details = Details(name, tuple(map(cleaned, sent.players)), sent.club)
        is_own = entry.team_id == erased.team_id
        if entry.team and is_own:
            # What was sent may spell the name in a way that has since been corrected.
            details, entry.changed = Details.of_team(entry.team), False
        if is_own or details != sent or without_name(entry.contact) != entry.contact:
            details.put_on(entry)
            entry.contact = ""
            entry.save()


def leave_no_trace() -> None:
    transaction.on_commit(clear_write_ahead_log, robust=True)

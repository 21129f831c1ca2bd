"""Starts a season's register from an earlier one's. The two share nothing afterwards."""

from dataclasses import replace

from seasons.models import Decision, Member, Season
from seasons.ranking.current import shown_events
from seasons.register.gathering import register_among, register_of
from seasons.register.people import Person, Register
from seasons.register.questions import pairs_apart


def inherit_register(season: Season, earlier: Season) -> int:
    """Returns how many people it took. Their other spellings come too, and so does who is not who."""
    register = register_of(earlier)
    shown = register_among(earlier, [event.tournament for event in shown_events(earlier)])
    people = [person for person in register.people if not person.erased]
    members = {
        person.key: Member(season=season, number=number, inherited=_inheritance(person, _as_shown(person, shown)))
        for number, person in enumerate(people, 1)
    }
    Member.objects.bulk_create(members.values())
    Decision.objects.bulk_create(
        Decision(season=season, kind=Decision.Kind.APART, member=members[one], other=members[other])
        for one, other in sorted(sorted(pair) for pair in pairs_apart(earlier, register) if len(pair) == 2)
        if one in members and other in members
    )
    return len(people)


def _inheritance(person: Person, shown: Person) -> dict[str, object]:
    names = list(dict.fromkeys([shown.name, *person.names]))
    return {"names": names, "licence": person.licence, "club": shown.club, "tags": list(shown.tags)}


def _as_shown(person: Person, shown: Register) -> Person:
    """What the earlier season kept from the public, since a private event gave it, must not show in the next."""
    for key in (person.key, *(f"p{each.player_id}" for each in person.appearances)):
        if (found := shown.find(key)) and not found.erased:
            return found
    clubs = {each.club for each in person.appearances}
    tags = {tag for each in person.appearances for tag in each.tags}
    club = "" if person.club in clubs else person.club
    return replace(person, club=club, tags=tuple(tag for tag in person.tags if tag not in tags))

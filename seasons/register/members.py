"""Stores a person as a member, and the door that changes their details."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict
from seasons.locking import changing_season, log_season, season_action
from seasons.models import Decision, Member, Season, Tie
from seasons.register.gathering import register_of, standing_ties
from seasons.register.people import Appearance, Person, Register
from tournaments.actors import Actor
from tournaments.names import clean_name, clean_text, licence_key
from tournaments.team_entries import clean_tags

CHANGED = season_action("member.changed", gettext_lazy("A person's details changed"))
RESET = season_action("member.reset", gettext_lazy("A person's details follow the events again"))

DETAILS = ("name", "licence", "club", "tags")


def person_in(register: Register, key: str, field: str | None = None) -> Person:
    if person := register.find(key):
        return person
    raise Conflict(_("This person is no longer in the register."), code="deleted", field=field)


def new_member(season: Season) -> Member:
    last = season.members.aggregate(last=Max("number"))["last"] or 0
    return season.members.create(number=last + 1)


def member_of(season: Season, person: Person) -> Member:
    return season.members.get(number=person.members[0]) if person.members else new_member(season)


def tie_players(person: Person, member: Member, decision: Decision | None = None) -> None:
    """Ties the person's players as they stand. Each stays with their own member, so that a join can be undone."""
    own = set(member.season.members.filter(number__in=person.members).values_list("pk", flat=True))
    ties = standing_ties(member.season, person.appearances)
    tied_to = {player: tie.member_id for player, tie in ties.items() if tie.member_id in own}
    Tie.objects.bulk_create(
        tie_of(each, tied_to.get(each.player_id, member.pk), decision) for each in person.appearances
    )


def tie_of(player: Appearance, member_id: int, decision: Decision | None) -> Tie:
    seen = {} if player.erased else {"name": player.name, "licence": player.licence}
    return Tie(member_id=member_id, player_id=player.player_id, decision=decision, **seen)


def details_of(person: Person) -> dict[str, Any]:
    return {"name": person.name, "licence": person.licence, "club": person.club, "tags": list(person.tags)}


def change_member(season_id: int, key: str, details: Mapping[str, Any], by: Actor) -> Person:
    """What differs from the register overrides the events from now on. The events themselves are left as they are."""
    with changing_season(season_id) as season:
        register = register_of(season)
        person = person_in(register, key)
        was = details_of(person)
        typed = {name: value for name, value in clean_details(details).items() if value != was[name]}
        if not typed:
            return person
        if person.erased:
            raise Conflict(_("This person's details have been erased."), code="erased")
        if "licence" in typed:
            _check_licence(register, person, typed["licence"])
        member = member_of(season, person)
        tie_players(person, member)
        member.typed |= typed
        member.save()
        log_season(season, by, CHANGED, after={"members": [member.number], "details": sorted(typed)})
        return person_in(register_of(season), str(member.number))


def follow_events(season_id: int, key: str, by: Actor) -> None:
    """Forgets what directors typed of a person."""
    with changing_season(season_id) as season:
        person = person_in(register_of(season), key)
        if season.members.filter(number__in=person.members).exclude(typed={}).update(typed={}):
            log_season(season, by, RESET, after={"members": [person.members[0]]})


def clean_details(details: Mapping[str, Any]) -> dict[str, Any]:
    clean: dict[str, Any] = {
        name: clean_text(details[name], field=name) for name in ("licence", "club") if name in details
    }
    if "name" in details:
        clean["name"] = clean_name(details["name"])
    if "tags" in details:
        clean["tags"] = clean_tags(details["tags"])
    return clean


def _check_licence(register: Register, person: Person, licence: str) -> None:
    if any(licence_key(each.licence) for each in person.appearances):
        message = _("This licence comes from an event. Correct it there, and the register follows.")
        raise Conflict(message, code="licence_of_event", field="licence")
    for other in register.people:
        if other != person and licence_key(licence) and licence_key(other.licence) == licence_key(licence):
            message = _("%(name)s has this licence. If they are one person, join them.")
            raise Conflict(message % {"name": other.name}, code="licence_taken", field="licence")

"""Stores the members, decisions and ties of an archive, and refuses those that could not have been made here."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.archive.values import faulty, not_in_the_archive
from seasons.models import Decision, Member, Season, Tie
from seasons.register.members import clean_details
from tournaments.models import Player, Tournament
from tournaments.names import clean_name


def store_register(season: Season, document: dict[str, Any], tournaments: list[Tournament]) -> None:
    members = _members(season, document["members"])
    decisions = dict(enumerate(_decisions(season, document["decisions"], members), 1))
    players = {
        (place, team, number): pk
        for place, tournament in enumerate(tournaments, 1)
        for pk, team, number in Player.objects.filter(team__tournament=tournament).values_list(
            "pk", "team__number", "number"
        )
    }
    ties = [
        Tie(
            member=_found(members, tie["member"], f"$.ties[{at}].member"),
            player_id=_found(players, tuple(tie["player"]), f"$.ties[{at}].player"),
            decision=tie["decision"] and _found(decisions, tie["decision"], f"$.ties[{at}].decision"),
            name=tie["name"],
            licence=tie["licence"],
        )
        for at, tie in enumerate(document["ties"])
    ]
    Tie.objects.bulk_create(ties)


def _members(season: Season, given: list[dict[str, Any]]) -> dict[int, Member]:
    members: dict[int, Member] = {}
    for at, each in enumerate(given):
        if each["number"] in members:
            raise faulty(f"$.members[{at}]", _("This is given twice."))
        try:
            typed, inherited = clean_details(each["typed"]), clean_details(each["inherited"])
            if "names" in each["inherited"]:
                inherited["names"] = [clean_name(name) for name in each["inherited"]["names"]]
        except Refusal as refusal:
            raise faulty(f"$.members[{at}]", refusal.message) from refusal
        members[each["number"]] = Member(season=season, number=each["number"], typed=typed, inherited=inherited)
    Member.objects.bulk_create(members.values())
    return members


def _decisions(season: Season, given: list[dict[str, Any]], members: dict[int, Member]) -> list[Decision]:
    decisions = []
    # Someone who was joined to another is spoken of only through that other from then on.
    standing = dict(members)
    for at, each in enumerate(given):
        member, other = _found(standing, each["member"], f"$.decisions[{at}].member"), None
        if each["kind"] != Decision.Kind.CONFIRMED:
            other = _found(standing, each["other"], f"$.decisions[{at}].other")
        if other is member:
            raise faulty(f"$.decisions[{at}].other", _("This is given twice."))
        if each["kind"] == Decision.Kind.JOINED:
            del standing[each["other"]]
        decisions.append(Decision(season=season, kind=each["kind"], member=member, other=other))
    return Decision.objects.bulk_create(decisions)


def _found(known: Mapping[Any, Any], key: Any, path: str) -> Any:
    if key not in known:
        raise not_in_the_archive(path, key)
    return known[key]

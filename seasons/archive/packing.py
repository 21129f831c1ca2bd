"""Writes a season's archive."""

import json
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext as _

from common.long_work import step_aside
from common.refusals import Refusal
from files.archive import archive_in_pieces
from files.archive.parts import VERSION
from files.archive.saving import zipped_texts
from files.archive.values import as_json_value
from files.writing.downloads import attachment
from seasons.archive.document import DOCUMENT, FORMAT, event_file
from seasons.desk.lifecycle import season_settings
from seasons.models import Event, Season, SeasonLogEntry, Tie
from tournaments.access import managed_by_actor
from tournaments.actors import Actor
from tournaments.snapshot import snapshot_of


def archive_download(season: Season, by: Actor) -> HttpResponse:
    """It holds each event whole, so it is only for someone who directs them all."""
    if foreign := season.events.exclude(tournament__in=managed_by_actor(by)).select_related("tournament"):
        message = _("The archive holds every event whole, and you do not direct these: %(names)s.")
        raise Refusal(message % {"names": ", ".join(map(str, foreign))}, code="not_yours")
    step_aside(_("Writing the file…"))
    return attachment(pack_season(season), f"{season.slug}-season.zip")


def pack_season(season: Season) -> bytes:
    first = season.events.first()
    # One tournament's snapshot shows the whole database at that moment.
    with snapshot_of(first.tournament_id) if first else nullcontext():
        season.refresh_from_db()
        events = list(season.events.all())
        archives = {event_file(number): archive_in_pieces(each.tournament_id) for number, each in enumerate(events, 1)}
        return zipped_texts({DOCUMENT: [json.dumps(_document(season, events), ensure_ascii=False)], **archives})


def _document(season: Season, events: list[Event]) -> dict[str, Any]:
    decisions = list(season.decisions.select_related("member", "other"))
    decision_places = {decision.pk: place for place, decision in enumerate(decisions, 1)}
    event_places = {event.tournament_id: place for place, event in enumerate(events, 1)}
    ties = Tie.objects.filter(member__season=season, player__team__tournament__in=event_places)
    return {
        "format": FORMAT,
        "version": VERSION,
        "program": settings.VERSION,
        "season": season_settings(season),
        "events": [{"weight": str(event.weight)} for event in events],
        "members": list(season.members.values("number", "typed", "inherited")),
        "decisions": [
            {"kind": each.kind, "member": each.member.number, "other": each.other and each.other.number}
            for each in decisions
        ],
        "ties": [
            {
                "member": tie.member.number,
                "player": [event_places[tie.player.team.tournament_id], tie.player.team.number, tie.player.number],
                "decision": decision_places.get(tie.decision_id or 0),
                "name": tie.name,
                "licence": tie.licence,
            }
            for tie in ties.select_related("member", "player__team")
        ],
        "log": [_entry(entry) for entry in season.log.order_by("id")],
    }


def _entry(entry: SeasonLogEntry) -> dict[str, Any]:
    """Accounts belong to an installation, so their ids are left out."""
    before, after = (
        facts and {key: value for key, value in facts.items() if key != "user"} for facts in (entry.before, entry.after)
    )
    at, actor = as_json_value(entry.at), Actor.parse(entry.actor).kind.value
    return {"at": at, "actor": actor, "action": entry.action, "before": before, "after": after}

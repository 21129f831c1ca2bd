"""What a new tournament can start from: a common format, or an earlier tournament."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from common.refusals import Refusal
from desk.rounds.seeding import seed_teams
from desk.setup.settings.applying import settings_of
from desk.setup.settings.declared import SETTINGS
from desk.setup.tournaments import create_tournament
from desk.teams.entering import add_team
from desk.teams.many_entries import one_by_one, step_aside_to_enter
from scoring.champions import final_places_of
from tournaments.actors import Actor
from tournaments.models import Tournament
from tournaments.team_entries import PlayerEntry, TeamEntry

FEDERATION_RANKING = ["games_won", "effectiveness", "points"]


@dataclass(frozen=True)
class StartingPoint:
    label: StrOrPromise
    summary: StrOrPromise
    settings: Mapping[str, Any]


STARTING_POINTS = {
    "internacional_teams": StartingPoint(
        _("Internacional teams"),
        _("Teams of three pairs, all against all. A match is nine games to 200, and most points wins."),
        {},
    ),
    "federation_teams": StartingPoint(
        _("Federation teams"),
        _("Teams of three pairs, all against all. The lead goes round; games won rank first, then effectiveness."),
        {"rules": "federacion", "match_by": "games", "ranking": FEDERATION_RANKING},
    ),
    "pairs_swiss": StartingPoint(
        _("Pairs Swiss"),
        _("Single pairs play one game in each of five Swiss rounds. Games won rank first, then effectiveness."),
        {"system": "swiss", "rounds": 5, "pairs_per_team": 1, "match_by": "games", "ranking": FEDERATION_RANKING},
    ),
    "individual": StartingPoint(
        _("Individual"),
        _("Each player enters alone, and has a new partner in each of five Swiss rounds. Games won rank first."),
        {
            "partners": "changing",
            "system": "swiss",
            "rounds": 5,
            "match_by": "games",
            "bye": "win",
            "ranking": FEDERATION_RANKING,
        },
    ),
    "patio_knockout": StartingPoint(
        _("Patio knockout"),
        _("Single pairs play one game to 200 under patio rules, with their bonuses. The losers are out."),
        {
            "rules": "patio",
            "system": "knockout",
            "pairs_per_team": 1,
            "match_by": "games",
            "ranking": FEDERATION_RANKING,
        },
    ),
    "club_league": StartingPoint(
        _("Club league"),
        _("Teams of three pairs, home and away. More games win a match, for 3, 1 or 0 points; then game difference."),
        {
            "league": True,
            "system": "double_round_robin",
            "match_by": "games",
            "match_points": [3, 1, 0],
            "ranking": ["match_points", "game_difference", "head_to_head", "difference"],
        },
    ),
    "single_match": StartingPoint(
        _("A single match"),
        _("Two teams of three pairs meet once. They play nine games to 200, and most points wins."),
        {"single_match": True},
    ),
}
USUAL_START = "internacional_teams"


def settings_to_copy(source: Tournament) -> dict[str, Any]:
    return {name: value for name, value in settings_of(source).items() if SETTINGS[name].copied}


@transaction.atomic
def copy_tournament(
    source: Tournament, settings: Mapping[str, Any], by: Actor, *, with_teams: bool = False, final_order: bool = False
) -> Tournament:
    """`settings` override the source's. No result, code, link or role is copied.

    With `final_order`, the copied teams are seeded by the source's final places.
    """
    order = _final_order_of(source, with_teams=with_teams) if final_order else []
    if with_teams:
        step_aside_to_enter(source.teams.count())
    copied = settings_to_copy(source)
    options = ({} if "rules" in settings else source.options) | (settings.get("options") or {})
    if "highest" in (settings.get("options") or ()) and "tiles" not in settings["options"]:
        options.pop("tiles", None)
    # Made-up teams stay marked as such.
    demo = source.demo and with_teams
    tournament = create_tournament(copied | dict(settings) | {"options": options}, by, demo=demo)
    if with_teams and source.entrant.is_individual != tournament.entrant.is_individual:
        message = _("Teams cannot be copied into an individual event, nor its players into an event for teams.")
        raise Refusal(str(message), code="other_entrants", field="with_teams")
    for logo in source.logos.values("sponsor", "name", "position", "jpeg"):
        tournament.logos.create(**logo)
    copies = {}
    if with_teams:
        for team in one_by_one(source.teams.prefetch_related("players")):
            players = [PlayerEntry(player.name, player.licence, player.tags) for player in team.lineup]
            entry = TeamEntry(team.name, players, team.club, team.tags).at_home_of(team)
            copies[team.pk] = add_team(tournament.pk, entry, by).pk
    if order:
        seed_teams(tournament.pk, [copies[team] for team in order if team in copies], {}, by)
    return tournament


def _final_order_of(source: Tournament, *, with_teams: bool) -> list[int]:
    if not with_teams:
        message = _("The final order can be kept only if the entries are copied too.")
        raise Refusal(str(message), field="final_order")
    if not (places := final_places_of(source)):
        message = _("“%(tournament)s” has no final places yet.")
        raise Refusal(message % {"tournament": source}, code="no_places", field="final_order")
    return [each.team.pk for each in places]

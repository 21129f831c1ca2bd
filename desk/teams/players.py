"""The doors for one player: a reserve comes in, or details change."""

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refusal
from desk.teams.entering import team_of
from gameplay.models import UNBEGUN_STATES, Game
from gameplay.seating import SEATS_OF, seat_lineup
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Player, Team
from tournaments.team_entries import PlayerEntry, reserve_named, save_player

SUBSTITUTED = action("team.substitution", gettext_lazy("Reserve brought in"))
CHANGED = action("player.changed", gettext_lazy("Player's details changed"))


def substitute(tournament_id: int, team_id: int, leaving_id: int, coming: int | str, by: Actor) -> Player:
    """Returns who comes in: a reserve by id, or anyone by name. They play every game that has not begun."""
    with changing(tournament_id) as tournament:
        team = team_of(tournament, team_id)
        seats = tournament.entrant.size
        leaving = _player_of(team, leaving_id, "leaving")
        if leaving not in team.lineup[:seats]:
            raise Refusal(_("%(player)s is not in a pair.") % {"player": leaving}, field="leaving")
        reserve = reserve_named(team, coming) if isinstance(coming, str) else _player_of(team, coming, "reserve")
        if reserve not in team.lineup[seats:]:
            raise Refusal(_("%(player)s is not a reserve.") % {"player": reserve}, field="reserve")
        leaving.position, reserve.position = reserve.position, leaving.position
        Player.objects.bulk_update([leaving, reserve], ["position"])
        _take_named_seats(team, leaving, reserve)
        seat_lineup(team)
        facts = {"before": {"player": leaving.number}, "after": {"player": reserve.number}}
        log(tournament, by, SUBSTITUTED, reason="", team_number=team.number, **facts)
        return reserve


def change_player(tournament_id: int, team_id: int, player_id: int, entry: PlayerEntry, by: Actor) -> Player:
    """It is still the same person, in past games too."""
    with changing(tournament_id) as tournament:
        team = team_of(tournament, team_id)
        player = _player_of(team, player_id, None)
        before = player.name, player.licence, player.tags
        save_player(player, entry)
        if before != (player.name, player.licence, player.tags):
            log(tournament, by, CHANGED, team_number=team.number, after={"player": player.number})
        return player


def _player_of(team: Team, player_id: int, field: str | None) -> Player:
    if player := team.players.filter(pk=player_id).first():
        return player
    raise Refusal(_("%(team)s has no such player.") % {"team": team}, field=field)


def _take_named_seats(team: Team, leaving: Player, reserve: Player) -> None:
    """In matches with a line-up of their own, unless the reserve is in it already."""
    for side, seats in SEATS_OF.items():
        games = Game.objects.filter(state__in=UNBEGUN_STATES, **{f"match__{side}": team, f"{side}_named": True})
        seated = games.filter(Q(**{seats[0]: reserve}) | Q(**{seats[1]: reserve})).values_list("match", flat=True)
        games = games.exclude(match__in=set(seated))
        for seat in seats:
            games.filter(**{seat: leaving}).update(**{seat: reserve})

"""The doors for one player: a reserve comes in, or details change."""

from typing import NamedTuple

from django.db.models import Min, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from desk.rounds.walkovers import first_round_ahead, games_of_team
from desk.teams.entering import change_team, team_of
from desk.teams.pair_names import name_following_players
from gameplay.match_facts import IN_GAMES, SETTLED
from gameplay.models import UNBEGUN_STATES, Game, Sides
from gameplay.seating import SEATS_OF, replace_pair, seat_lineup
from gameplay.suspended import UNPLAYED, barred, check_may_play, fill_emptied_seats
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Player, Team, Tournament, any_of
from tournaments.names import clean_name, licence_key, name_key, without_accents
from tournaments.team_entries import SOMEONE_ELSE, PlayerEntry, TeamEntry, recognise, reserve_named, save_player

SUBSTITUTED = action("team.substitution", gettext_lazy("Reserve brought in"))
CHANGED = action("player.changed", gettext_lazy("Player's details changed"))


class Step(NamedTuple):
    """Names the games that a team plays at one time."""

    round: int
    rotation: int = 1


def substitute(
    tournament_id: int,
    team_id: int,
    leaving_id: int,
    coming: int | str,
    by: Actor,
    start: Step | None = None,
    licence: str = "",
) -> Player:
    """Returns who comes in: a reserve by id, or anyone by name.

    They play from `start` on, whether or not those games are entered yet. Without it, they play all that has not begun.
    """
    with changing(tournament_id) as tournament, name_following_players(team := team_of(tournament, team_id), by):
        _check_has_reserves(tournament)
        seats = tournament.entrant.size
        leaving = player_of(team, leaving_id, "leaving")
        if leaving not in team.lineup[:seats]:
            raise Refusal(_("%(player)s is not in a pair.") % {"player": leaving}, field="leaving")
        reserve = reserve_named(team, coming) if isinstance(coming, str) else player_of(team, coming, "reserve")
        if reserve not in team.lineup[seats:]:
            raise Refusal(_("%(player)s is not a reserve.") % {"player": reserve}, field="reserve")
        _give_licence(reserve, licence, by)
        check_may_play([reserve], start.round if start else _first_round_to_play(team), "reserve")
        leaving.position, reserve.position = reserve.position, leaving.position
        Player.objects.bulk_update([leaving, reserve], ["position"])
        if start:
            _check_start(tournament, start)
        for side in Sides:
            games = Game.objects.filter(**{f"match__{side}": team})
            if start:
                games = _keep_earlier_seats(games, side, start)
                _take_played_seats(games, side, leaving, reserve)
            else:
                games = games.filter(~IN_GAMES)
            _take_named_seats(games, side, leaving, reserve, start.round if start else first_round_ahead(tournament))
            _take_emptied_seats(games if start else games.filter(UNPLAYED), leaving, reserve)
        seat_lineup(team)
        facts = {"before": {"player": leaving.number}, "after": {"player": reserve.number}}
        if start:
            facts["after"] |= {"from_round": start.round, "rotation": start.rotation}
        log(tournament, by, SUBSTITUTED, reason="", team_number=team.number, **facts)
        return reserve


def add_reserve(tournament_id: int, team_id: int, entry: PlayerEntry, by: Actor) -> Player:
    """Puts someone at the end of the team's list. In a team that is short, that is a seat."""
    with changing(tournament_id) as tournament:
        _check_has_reserves(tournament)
        team, name = team_of(tournament, team_id), clean_name(entry.name)
        if (known := recognise([PlayerEntry(name)], team.lineup)[0]) is not None:
            message = _("%(player)s is already on the list.")
            raise Conflict(message % {"player": known}, code="name_taken", field="name")
        _check_licence_is_free(team, entry.licence or "", name)
        listed = [PlayerEntry(player.name) for player in team.lineup]
        new = PlayerEntry(name, entry.licence or None, entry.tags, SOMEONE_ELSE)
        change_team(tournament_id, team_id, TeamEntry(players=[*listed, new]), by)
        return team.lineup[-1]


def change_player(tournament_id: int, team_id: int, player_id: int, entry: PlayerEntry, by: Actor) -> Player:
    """Changes the details of a player who stays the same person, in past games too."""
    with changing(tournament_id) as tournament, name_following_players(team := team_of(tournament, team_id), by):
        player = player_of(team, player_id, None)
        before = player.name, player.licence, player.tags
        save_player(player, entry)
        if before != (player.name, player.licence, player.tags):
            log(tournament, by, CHANGED, team_number=team.number, after={"player": player.number})
        return player


def player_of(team: Team, player_id: int, field: str | None) -> Player:
    if player := team.players.filter(pk=player_id).first():
        return player
    raise Refusal(_("%(team)s has no such player.") % {"team": team}, field=field)


def _check_has_reserves(tournament: Tournament) -> None:
    if tournament.entrant.is_individual:
        message = _("An individual event has no reserves. Enter the new player, and give them the seat.")
        raise Conflict(message, code="individual_event")


def _give_licence(player: Player, licence: str, by: Actor) -> None:
    if not licence or name_key(licence) == name_key(player.licence):
        return
    if player.licence:
        message = _("%(player)s already has the licence %(licence)s. To change it, press the player's name.")
        raise Refusal(message % {"player": player, "licence": player.licence}, code="other_licence", field="licence")
    _check_licence_is_free(player.team, licence, player.name)
    save_player(player, PlayerEntry(player.name, licence))
    log(player.team.tournament, by, CHANGED, team_number=player.team.number, after={"player": player.number})


def _check_licence_is_free(team: Team, licence: str, name: str) -> None:
    """A teammate's licence under another name is a slip, or someone who is in the team already."""
    key = licence_key(licence)
    for other in team.players.all():
        if key and licence_key(other.licence) == key and without_accents(other.name) != without_accents(name):
            message = _("That is the licence of %(player)s.")
            raise Refusal(message % {"player": other}, code="licence_taken", field="licence")


def _first_round_to_play(team: Team) -> int:
    waiting = games_of_team(team).filter(state=Game.State.WAITING, match__postponed=False)
    first: int | None = waiting.aggregate(first=Min("match__round__number"))["first"]
    return first or team.tournament.round_set.published().count() + 1


def _take_emptied_seats(games: QuerySet[Game], leaving: Player, reserve: Player) -> None:
    """Seats the reserve where the one who leaves is suspended, and so has no seat to hand over."""
    suspended = barred(player__in=[leaving, reserve])
    rounds = [number for pk, number in suspended if pk == leaving.pk and (reserve.pk, number) not in suspended]
    # The two have changed places on the list by now.
    fill_emptied_seats(games.filter(match__round__number__in=rounds), leaving, reserve.position, reserve)


def _check_start(tournament: Tournament, start: Step) -> None:
    """A round that is still to be paired takes the line-up as it then is, so a change cannot wait for a part of it."""
    if start > Step(tournament.round_set.published().count() + 1):
        raise Refusal(_("Round %(number)s has not been paired yet.") % {"number": start.round}, field="from_round")
    if start.rotation > tournament.rotation_count + 1:
        raise Refusal(_("The tournament has no such game."), field="from_rotation")


def _keep_earlier_seats(games: QuerySet[Game], side: Sides, start: Step) -> QuerySet[Game]:
    """Fixes who sat in the games before `start`, since their sheets may still be on paper. Returns the other games."""
    earlier = Q(match__round__number__lt=start.round) | Q(match__round__number=start.round, rotation__lt=start.rotation)
    still_to_come = Q(match__postponed=True, state=Game.State.WAITING) | Q(~SETTLED, state=Game.State.UNNEEDED)
    games.filter(earlier, absent="").exclude(still_to_come).update(**{f"{side}_named": True})
    return games.filter(~earlier | still_to_come)


def _take_played_seats(games: QuerySet[Game], side: Sides, leaving: Player, reserve: Player) -> None:
    seats = SEATS_OF[side]
    awaits_its_sheet = Q(IN_GAMES, **{f"{side}_named": False})
    for game in games.filter(any_of(seats, [leaving.pk]), ~Q(state__in=UNBEGUN_STATES) | awaits_its_sheet):
        if clash := games.filter(any_of(seats, [reserve.pk]), match=game.match, rotation=game.rotation).first():
            message = _("%(player)s already sat in this game: %(game)s.")
            raise Refusal(message % {"player": reserve, "game": clash}, field="from_round")
        check_may_play([reserve], game.match.round.number, "reserve")
        pair = [getattr(game, f"{seat}_id") for seat in seats]
        replace_pair(game, side, [reserve.pk if pk == leaving.pk else pk for pk in pair])


def _take_named_seats(games: QuerySet[Game], side: Sides, leaving: Player, reserve: Player, ahead: int) -> None:
    """Seats the reserve in matches with a line-up of their own, unless the reserve is in it already.

    A walkover from round `ahead` on counts as not begun, since it may yet be lifted.
    """
    unplayed = Q(state__in=UNBEGUN_STATES) | (~Q(absent="") & Q(match__round__number__gte=ahead, hands=None))
    named = games.filter(unplayed, **{f"{side}_named": True})
    seated = named.filter(any_of(SEATS_OF[side], [reserve.pk])).values_list("match", flat=True)
    named = named.exclude(match__in=set(seated))
    for seat in SEATS_OF[side]:
        named.filter(**{seat: leaving}).update(**{seat: reserve})

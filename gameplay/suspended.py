"""Keeps suspended players off their seats. The seat stays empty, since only the team can say who takes it."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refusal
from gameplay.match_facts import with_match_facts
from gameplay.models import SEATS, UNBEGUN_STATES, Game
from tournaments.actors import PROGRAM
from tournaments.changes import action, log
from tournaments.models import Player, Suspension, Team, any_of

SEAT_EMPTIED = action("seat.emptied", gettext_lazy("Suspended player taken out of a line-up"))

# A walkover with no hands counts too: nobody sat down, and it would still go to its players' figures.
UNPLAYED = Q(state__in=UNBEGUN_STATES) | (~Q(absent="") & Q(hands=None))
# Whose each of the `SEATS` is.
HOME_AND_AWAY = ("home", "away", "home", "away")

# By the player's id and the round's number.
Barred = dict[tuple[int, int], Suspension]


def barred(**chosen: object) -> Barred:
    """Returns who may not play when, by the standing suspensions that this filter selects."""
    suspensions = Suspension.objects.current().filter(**chosen).select_related("player")
    return {(each.player_id, number): each for each in suspensions for number in each.rounds}


def check_may_play(players: Iterable[Player | None], round_number: int, field: str) -> None:
    ids = [player.pk for player in players if player]
    suspended = barred(player__in=ids)
    for pk in ids:
        if suspension := suspended.get((pk, round_number)):
            raise Refusal(str(suspension), code="suspended", field=field)


def lineup_choices(players: Iterable[Player], round_number: int) -> list[tuple[int | str, str]]:
    """Offers a suspended player too, so that whoever looks for the name learns why it cannot be chosen."""
    names = {player.pk: player.name for player in players}
    for pk, number in barred(player__in=names):
        if number == round_number:
            names[pk] = _("%(player)s (suspended)") % {"player": names[pk]}
    return [("", "—"), *names.items()]


def empty_named_seats(games: QuerySet[Game], suspended: Barred) -> None:
    """Takes suspended players out of the unplayed games that do not follow their team's line-up."""
    emptied = {}
    players = {player for player, _round in suspended}
    for game in with_match_facts(games).filter(UNPLAYED, any_of(SEATS, players)).select_related("match__round"):
        for seat, side in zip(SEATS, HOME_AND_AWAY, strict=True):
            suspension = suspended.get((getattr(game, f"{seat}_id"), game.match.round.number))
            if suspension and (game.absent or game.in_games or getattr(game, f"{side}_named")):
                Game.objects.filter(pk=game.pk).update(**{seat: None})
                emptied[suspension.player, game.match.round] = getattr(game, f"{side}_pair")
    for (player, round), pair in emptied.items():
        facts = {"player": player.number, "pair": pair}
        log(
            round.tournament,
            PROGRAM,
            SEAT_EMPTIED,
            round_number=round.number,
            team_number=player.team.number,
            before=facts,
        )


def fill_emptied_seats(games: QuerySet[Game], owner: Player, position: int | None, taker: Player) -> None:
    """Gives `taker` the seats in these games that stand empty for `owner`, who has `position` on the team's list."""
    team = owner.team
    pairs = _pairs_left(team, owner)
    games = games.select_related("match__round")
    for game in games.filter(Q(*((seat, None) for seat in SEATS), _connector=Q.OR)):
        side = game.match.side_of(team.pk)
        pair = pairs.get(game.match.round.number, ((position or 0) + 1) // 2)
        empty = [seat for seat in SEATS[side::2] if getattr(game, f"{seat}_id") is None]
        elsewhere = game.match.games.filter(any_of(SEATS, [taker.pk]), rotation=game.rotation)
        if empty and pair == (game.home_pair, game.away_pair)[side] and not elsewhere.exists():
            Game.objects.filter(pk=game.pk).update(**{empty[((position or 1) - 1) % len(empty)]: taker})


def _pairs_left(team: Team, player: Player) -> dict[int | None, int]:
    """Returns, for each round, the pair of a match's own line-up that the player was last taken out of."""
    entries = team.tournament.log.filter(action=SEAT_EMPTIED, team_number=team.number, before__player=player.number)
    return dict(entries.order_by("pk").values_list("round_number", "before__pair"))

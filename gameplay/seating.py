"""Makes the games of a round, and puts the players on their seats."""

from collections.abc import Sequence
from uuid import UUID, uuid5

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.bulk_inserts import insert_all, new_rows
from common.refusals import Conflict, Refusal
from gameplay.match_facts import IN_GAMES, with_match_facts
from gameplay.models import SEATS, UNBEGUN_STATES, Game, Sides
from gameplay.suspended import Barred, barred, empty_named_seats
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import GAME_TEAMS, MATCH_TEAMS, Match, Player, Round, Team, Tournament, any_of
from tournaments.pairing import SeatedGame, games_of_match

DECIDING_GAME_ADDED = action("game.deciding", gettext_lazy("Deciding game added"))

SEATS_OF = {Sides.HOME: ("seat_0", "seat_2"), Sides.AWAY: ("seat_1", "seat_3")}


def create_games(round: Round) -> None:
    """Makes the games of those of the round's matches that have none."""
    tournament = round.tournament
    teams = tournament.teams.prefetch_related("players")
    lineups, numbers = {team.pk: team.lineup for team in teams}, {team.pk: team.number for team in teams}
    games, suspended = [], barred(player__team__tournament=tournament)
    for match in round.matches.filter(games=None):
        if match.is_bye or match.first_table is None:
            continue
        sides = [[player for team in side for player in lineups[team]] for side in match.side_ids]
        meeting = round.number, *(numbers[team] for team in match.team_ids)
        for seated in games_of_match(tournament.entrant.pairs_per_side, tournament.rotation_count, match.first_table):
            game = vars(seated) | {"match_id": match.pk, "uuid": _lasting_uuid(tournament, meeting, seated)}
            for seats, lineup, pair in zip(SEATS_OF.values(), sides, (seated.home_pair, seated.away_pair), strict=True):
                for seat, player in zip(seats, pair_of(lineup, pair), strict=True):
                    game[f"{seat}_id"] = player.pk if player and (player.pk, round.number) not in suspended else None
            games.append(game)
    # On a laptop every pad waits for this, so it makes no objects.
    insert_all(Game, new_rows(Game, games))


def _lasting_uuid(tournament: Tournament, meeting: Sequence[int], game: SeatedGame) -> UUID:
    """Derives a game's UUID, so that a round published again after a restore has the games that the pads know."""
    name = *meeting, game.rotation, game.home_pair, game.away_pair, game.table
    return uuid5(tournament.uuid, "/".join(map(str, name)))


def seat_lineup(team: Team) -> None:
    """Seats a team's changed line-up in its games."""
    seat_games(Game.objects.filter(any_of(GAME_TEAMS, [team])))


def seat_games(games: QuerySet[Game]) -> None:
    """Seats the teams' line-ups as they are now. A game that has begun keeps who played it.

    So does a match with a line-up of its own, unless one of those players has left the team, and a match that
    was played and has only its result in games. A suspended player's seat is left empty in each.
    """
    if suspended := barred(player__team__tournament__in=games.values("match__round__tournament")):
        empty_named_seats(games, suspended)
    unbegun = games.filter(state__in=UNBEGUN_STATES)
    for side, seats in SEATS_OF.items():
        gone = Q(*(Q(**{f"{seat}__isnull": False, f"{seat}__position": None}) for seat in seats), _connector=Q.OR)
        broken = set(unbegun.filter(gone, ~IN_GAMES).values_list("match", flat=True))
        Game.objects.filter(match__in=broken, state__in=UNBEGUN_STATES).update(**{f"{side}_named": False})
        unbegun |= Game.objects.filter(match__in=broken, state__in=UNBEGUN_STATES)
    moved = []
    for game in with_match_facts(unbegun).prefetch_related(
        "match__round", *(f"{team}__players" for team in GAME_TEAMS)
    ):
        was = seat_ids(game)
        _seat(game, [side.lineup for side in game.match.sides], suspended)
        if seat_ids(game) != was:
            moved.append(game)
    Game.objects.bulk_update(moved, SEATS, batch_size=100)


def _seat(game: Game, lineups: Sequence[Sequence[Player]], suspended: Barred) -> None:
    for (side, seats), lineup in zip(SEATS_OF.items(), lineups, strict=True):
        has_played = any(getattr(game, f"{seat}_id") for seat in seats) and game.in_games
        if not (has_played or getattr(game, f"{side}_named")):
            for seat, player in zip(seats, pair_of(lineup, getattr(game, f"{side}_pair")), strict=True):
                setattr(game, seat, None if player and (player.pk, game.match.round.number) in suspended else player)


def seat_ids(game: Game) -> list[int | None]:
    return [getattr(game, f"{seat}_id") for seat in SEATS]


def replace_pair(game: Game, side: Sides, player_ids: Sequence[int | None]) -> None:
    """Puts other players on a side's two seats. A card goes to whoever really sat where it was shown."""
    was = [getattr(game, f"{seat}_id") for seat in SEATS_OF[side]]
    left, came = [pk for pk in was if pk not in player_ids], [pk for pk in player_ids if pk not in was]
    for old, new in zip(left, came, strict=False):
        if old:
            game.penalties.current().filter(player=old).update(player=new)
    for seat, pk in zip(SEATS_OF[side], player_ids, strict=True):
        setattr(game, f"{seat}_id", pk)
    game.save(update_fields=SEATS_OF[side])


def trade_seats(games: QuerySet[Game], one: Player, other: Player) -> None:
    """Puts each of two players in the other's seat, with any card that was shown there."""
    trade: dict[int | None, int] = {one.pk: other.pk, other.pk: one.pk}
    for game in games:
        for penalty in game.penalties.current().filter(player__in=trade):
            game.penalties.filter(pk=penalty.pk).update(player=trade[penalty.player_id])
        games.filter(pk=game.pk).update(
            **{seat: trade.get(pk, pk) for seat, pk in zip(SEATS, seat_ids(game), strict=True)}
        )


def add_deciding_game(match: Match, by: Actor, home_pair: int = 1, away_pair: int = 1) -> tuple[Game, bool]:
    """Returns the deciding game and whether it is new. The caller checks that the tie is level."""
    with changing(match.round.tournament_id) as tournament:
        match = read_again(match)
        if game := match.games.filter(deciding=True).first():
            return game, False
        if match.is_bye or match.first_table is None:
            raise Conflict(_("A bye has no games."), code="bye")
        for field, pair in ("home_pair", home_pair), ("away_pair", away_pair):
            if not 1 <= pair <= tournament.entrant.pairs_per_side:
                raise Refusal(_("A team has no pair %(number)s.") % {"number": pair}, field=field)
        rotation = (match.games.aggregate(last=Max("rotation"))["last"] or 0) + 1
        game = Game(match=match, rotation=rotation, home_pair=home_pair, away_pair=away_pair, deciding=True)
        game.table, game.changed_at = match.first_table + home_pair - 1, timezone.now()
        game.revision = tournament.revision
        _seat(game, [side.lineup for side in match.sides], barred(player__team__in=match.team_ids))
        game.save()
        log(tournament, by, DECIDING_GAME_ADDED, round_number=match.round.number, game_uuid=game.uuid)
        return game, True


def read_again(match: Match) -> Match:
    if found := Match.objects.select_related("round", *MATCH_TEAMS).filter(pk=match.pk).first():
        return found
    raise Conflict(_("This match is no longer in the tournament."), code="deleted")


def pair_of(lineup: Sequence[Player], pair: int) -> tuple[Player | None, Player | None]:
    """Returns the two players of a pair, with None for those that a short team lacks."""
    first, second, *_rest = [*lineup[2 * pair - 2 : 2 * pair], None, None]
    return first, second

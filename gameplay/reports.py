"""The door by which a league's captains give a match's line-ups, and the home captain its scores."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from gameplay.changes import GameChange, changing_games, side_of, still_there
from gameplay.models import UNBEGUN_STATES, Game, Sides
from gameplay.results import ResultEntry, remove_result, set_result
from gameplay.seating import SEATS_OF, seat_players
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import MATCH_TEAMS, Match, Tournament
from tournaments.systems import system_of


def is_league_match(tournament: Tournament, match: Match) -> bool:
    """Says whether a match has its own date or a venue, or belongs to a round robin ranked by match points.

    Individuals have no captain and no line-up, so theirs never is.
    """
    if tournament.entrant.is_individual:
        return False
    # Release 0.1.0 had no setting for it, and what it let captains report they still may.
    as_a_league = system_of(tournament).is_scheduled and tournament.ranking[:1] == ["match_points"]
    league = tournament.is_league or as_a_league
    return not match.is_bye and bool(league or match.starts_at or match.where or match.postponed)


def may_report(game: Game) -> bool:
    """Says whether a captain may enter the score: never over the table's or the desk's, nor once it is confirmed."""
    is_blank = game.state == Game.State.WAITING or game.awaits_its_sheet
    return is_blank or (bool(game.reported_by) and not game.confirmed_at)


def report_match(
    match: Match,
    by: Actor,
    lineups: Mapping[Sides, Sequence[int | None]],
    results: Mapping[int, ResultEntry | None],
) -> None:
    """Stores all of a captain's report, or nothing. `results` is by game id, and `None` takes a score back.

    The line-ups are for the games without a score, so a reserve comes in by saving again with the later games.
    """
    with changing(match.round.tournament_id) as tournament:
        match = still_there(Match.objects.select_related("round", *MATCH_TEAMS).filter(pk=match.pk).first())
        side = side_of(by, match)
        if not is_league_match(tournament, match):
            raise Conflict(_("This match is entered at its tables or at the desk."), code="no_league")
        if side != Sides.HOME and (results or Sides.HOME in lineups):
            raise Refusal(_("The home captain enters the scores and the home line-up."), code="not_yours")
        with _games(match, [pk for pk, entry in results.items() if entry is None], by) as changes:
            for change in changes:
                remove_result(change)
        for seated, players in lineups.items():
            with _blamed_on(seated.value):
                check_a_game_is_left(match, seated, players)
                seat_players(match, getattr(match, f"{seated}_id"), players, by)
        entries = {pk: entry for pk, entry in results.items() if entry}
        with _games(match, list(entries), by) as changes:
            for change in changes:
                with _blamed_on(f"game_{change.game.pk}"):
                    set_result(change, entries[change.game.pk])


def check_a_game_is_left(match: Match, side: Sides, players: Sequence[int | None]) -> None:
    """A change to a pair that has played all its games would be stored nowhere."""
    games: dict[int, list[Game]] = defaultdict(list)
    for game in match.games.order_by("rotation"):
        games[getattr(game, f"{side}_pair")].append(game)
    for pair, own in games.items():
        given, seated = players[2 * pair - 2 : 2 * pair], [getattr(own[-1], f"{seat}_id") for seat in SEATS_OF[side]]
        if len(given) == 2 and list(given) != seated and all(game.state not in UNBEGUN_STATES for game in own):
            message = _("Every game of pair %(pair)s has a score, so only the director can change who played them.")
            raise Conflict(message % {"pair": pair}, code="no_game_left")


@contextmanager
def _games(match: Match, ids: Sequence[int], by: Actor) -> Iterator[list[GameChange]]:
    with changing_games(match.round.tournament_id, ids, by) as changes:
        for pk in ids:
            if pk not in changes or changes[pk].game.match_id != match.pk:
                raise Refusal(_("The match has no such game."), field="games")
            if not may_report(changes[pk].game):
                message = _("%(game)s is closed to the captains. Only the director can change it now.")
                raise Conflict(message % {"game": changes[pk].game}, code="confirmed", field=f"game_{pk}")
        yield list(changes.values())


@contextmanager
def _blamed_on(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise

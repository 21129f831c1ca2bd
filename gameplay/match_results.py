"""The doors for a match's result in games alone, as leagues publish it. It has no points, and none are made up."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from gameplay.changes import side_of
from gameplay.match_facts import MatchFacts, log_match
from gameplay.models import Game, MatchResult, Sides
from gameplay.reports import is_league_match
from gameplay.results import clear_result, given_for_leaving
from gameplay.sheet_check import SheetSoFar
from gameplay.whole_matches import changing_match
from tournaments.actors import PROGRAM, Actor
from tournaments.changes import action
from tournaments.choices import Confirmation, MatchBy
from tournaments.models import Match, Tournament
from tournaments.names import clean_reason

ENTERED = action("match.result_entered", gettext_lazy("Result in games entered"))
CORRECTED = action("match.result_corrected", gettext_lazy("Result in games corrected"))
REMOVED = action("match.result_removed", gettext_lazy("Result in games removed"))
CONFIRMED = action("match.result_confirmed", gettext_lazy("Result in games confirmed"))
DISPUTED = action("match.result_disputed", gettext_lazy("Result in games disputed"))


def takes_results_in_games(tournament: Tournament) -> bool:
    return tournament.match_by == MatchBy.GAMES


def check_games(tournament: Tournament, games: Sequence[int]) -> None:
    """Refuses a result that no match of the tournament can have. Fewer games than a match has may have been played."""
    if not takes_results_in_games(tournament):
        message = _("Matches here are won by points, so games alone cannot say who won. Enter the score of each game.")
        raise Conflict(message, code="by_points", field="games")
    if sum(games) > tournament.games_per_match:
        message = _("%(home)s–%(away)s is more games than the match has: %(count)s.")
        facts = {"home": games[0], "away": games[1], "count": tournament.games_per_match}
        raise Refusal(message % facts, code="too_many_games", field="games")
    if min(games) < 0 or not any(games):
        raise Refusal(_("A result needs at least one game won."), code="no_games", field="games")


def enter_match_result(tournament_id: int, match_id: int, games: Sequence[int], by: Actor, reason: str = "") -> bool:
    """Enters or corrects it. Returns False if the match already has just that result, or a whole sheet that gives it.

    The desk's counts at once, and the home captain's when it is confirmed.
    """
    with changing_match(tournament_id, match_id) as match:
        facts, (home, away) = MatchFacts.of(match), games
        check_games(match.round.tournament, games)
        if (old := facts.result) and old.games == (home, away):
            return by.is_desk and _confirm(match, old, by, reason)
        _check_may_report(match, facts, by)
        if SheetSoFar.of(match).is_whole(games, match) and not old:
            return False
        if old:
            old.retire(by)
        match.results.create(
            home_games=home,
            away_games=away,
            confirmed_at=timezone.now() if by.is_desk else None,
            entered_by=str(by),
            reason=clean_reason(reason),
        )
        before, after = old and {"games": old.games}, {"games": (home, away)}
        log_match(match, by, CORRECTED if old else ENTERED, before=before, after=after, reason=reason)
        if by.is_desk:
            _lift_walkovers_for_leaving(match)
        _check_fits_the_sheet(match, games, is_new=not old)
        return True


def remove_match_result(tournament_id: int, match_id: int, by: Actor, reason: str = "") -> None:
    """The match goes back to what its games add up to."""
    with changing_match(tournament_id, match_id) as match:
        if result := (facts := MatchFacts.of(match)).result:
            _check_may_report(match, facts, by)
            result.retire(by)
            log_match(match, by, REMOVED, before={"games": result.games}, reason=reason)


def set_match_result(tournament_id: int, match_id: int, games: Sequence[int] | None, by: Actor) -> None:
    """Stores what two boxes say. If they are empty, the result is removed."""
    if games is None:
        remove_match_result(tournament_id, match_id, by)
    else:
        enter_match_result(tournament_id, match_id, games, by)


def confirm_match_result(tournament_id: int, match_id: int, by: Actor, seen: Sequence[int] | None = None) -> None:
    """Confirms the result that was `seen`, which also ends a dispute."""
    with changing_match(tournament_id, match_id) as match:
        result = _as_seen(match, seen)
        if not by.is_desk and not result.confirmed_at:
            _check_is_visitor(match, by)
            if match.round.tournament.confirmation == Confirmation.DESK:
                raise Refusal(_("Only the desk can confirm this result."), code="not_yours")
        _confirm(match, result, by)


def dispute_match_result(
    tournament_id: int, match_id: int, by: Actor, reason: str = "", seen: Sequence[int] | None = None
) -> None:
    """The visitors say that the home captain's result is wrong. It then waits for a correction, or for the desk."""
    with changing_match(tournament_id, match_id) as match:
        result = _as_seen(match, seen)
        _check_is_visitor(match, by)
        if result.confirmed_at:
            raise _closed()
        note = clean_reason(reason) or result.note
        if (result.disputed, result.note) != (True, note):
            result.disputed, result.note = True, note
            result.save(update_fields=["disputed", "note"])
            log_match(match, by, DISPUTED, before={"games": result.games}, reason=reason)


def is_open_to_captains(facts: MatchFacts) -> bool:
    return not facts.award and not (facts.result and facts.result.confirmed_at)


def _confirm(match: Match, result: MatchResult, by: Actor, reason: str = "") -> bool:
    if result.confirmed_at:
        return False
    result.confirmed_at, result.disputed = timezone.now(), False
    result.save(update_fields=["confirmed_at", "disputed"])
    log_match(match, by, CONFIRMED, after={"games": result.games}, reason=reason)
    return True


def _as_seen(match: Match, seen: Sequence[int] | None) -> MatchResult:
    result = MatchFacts.of(match).result
    if result is None:
        raise Conflict(_("This match has no result in games now."), code="no_result")
    if seen is not None and tuple(seen) != result.games:
        raise Conflict(_("The result is now %(result)s. Look at it again.") % {"result": result}, code="changed")
    return result


def _check_may_report(match: Match, facts: MatchFacts, by: Actor) -> None:
    if by.is_desk:
        return
    side = side_of(by, match)
    if not is_league_match(match.round.tournament, match):
        raise Conflict(_("This match is entered at its tables or at the desk."), code="no_league")
    if side != Sides.HOME:
        raise Refusal(_("The home captain enters the result."), code="not_yours")
    if not is_open_to_captains(facts):
        raise _closed()


def _check_is_visitor(match: Match, by: Actor) -> None:
    if side_of(by, match) != Sides.AWAY:
        raise Refusal(_("The visitors confirm or dispute the result."), code="not_yours")


def _closed() -> Conflict:
    return Conflict(_("This result is closed. Only the director can change it now."), code="confirmed")


def _lift_walkovers_for_leaving(match: Match) -> None:
    """A result can come in after one of its teams has left, and shows that the match was played after all."""
    given = match.games.filter(given_for_leaving(), deciding=False, hands=None)
    for game in list(given.values_list("pk", flat=True)):
        clear_result(game, PROGRAM)


def _check_fits_the_sheet(match: Match, games: Sequence[int], *, is_new: bool) -> None:
    sheet = SheetSoFar.of(match)
    if is_new and any(state == Game.State.PLAYING for state, _winner in sheet.games):
        message = _("A game of this match is under way. Give it its final score first.")
        raise Conflict(message, code="under_way", field="games")
    if not sheet.can_end(games):
        message = _("The sheet of this match stands at %(sheet)s in games, so the match cannot have ended %(result)s.")
        facts = {"sheet": "–".join(map(str, sheet.won())), "result": "–".join(map(str, games))}
        raise Conflict(message % facts, code="differs_from_sheet", field="games")

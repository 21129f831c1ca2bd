"""The doors for one match: its date and venue, a team that does not come, the deciding game of a level tie."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict
from gameplay.changes import changing_game, open_games
from gameplay.clocks import has_missed_its_clock
from gameplay.match_facts import SETTLED, log_match
from gameplay.models import UNFINISHED_STATES, Game
from gameplay.results import ResultEntry, clear_result, set_result
from gameplay.seating import add_deciding_game
from gameplay.whole_matches import match_of
from scoring.bracket import Tie, bracket_of
from tournaments.actors import Actor
from tournaments.changes import action, changing, differences, log
from tournaments.choices import Absent
from tournaments.models import Match, Tournament
from tournaments.models.checks import check_fields
from tournaments.names import clean_text

PLANNED = action("match.planned", gettext_lazy("Date or venue of a match changed"))
DECIDING_GAME_DROPPED = action("game.deciding_dropped", gettext_lazy("Deciding game removed"))

PLAN = ("starts_at", "venue", "postponed")


def plan_match(tournament_id: int, match_id: int, plan: Mapping[str, Any], by: Actor) -> None:
    """`plan` holds any of `PLAN`."""
    with changing(tournament_id) as tournament:
        match = match_of(tournament, match_id)
        before = {name: getattr(match, name) for name in PLAN}
        after = before | {name: plan[name] for name in PLAN if name in plan}
        after["venue"] = clean_text(after["venue"], field="venue")
        if changed := differences(before, after):
            for name, value in after.items():
                setattr(match, name, value)
            check_fields(match, PLAN)
            is_moved = match.starts_at != before["starts_at"] and match.starts_at and match.starts_at > timezone.now()
            if before["postponed"] or is_moved:
                match.left_behind = has_missed_its_clock(match)
            match.save(update_fields=[*PLAN, "left_behind"])
            log_match(match, by, PLANNED, **changed)


def mark_absent(tournament_id: int, match_id: int, absent: Absent, by: Actor, reason: str = "") -> None:
    """Every unfinished game becomes a walkover. In a match that is all walkovers, it corrects who was absent."""
    with changing(tournament_id) as tournament:
        games = match_of(tournament, match_id).games.filter(deciding=False)
        if games.filter(SETTLED).exists():
            raise Conflict(_("This match has a result in games or an award. Remove that first."), code="settled")
        if correcting := not games.filter(state__in=UNFINISHED_STATES).exists():
            results = set(games.exclude(state=Game.State.UNNEEDED).values_list("absent", flat=True))
            if results - {""} == {absent}:
                return
            if "" in results:
                raise Conflict(_("Every game of this match has a result. Correct them one by one."), code="game_over")
            _clear_walkovers(games, by, reason)
        for game in list(games.values_list("pk", flat=True)):
            with changing_game(game, by) as change:
                # The games of a team that has left became walkovers again as soon as they were cleared.
                if change.game.state in UNFINISHED_STATES or (correcting and change.game.absent):
                    set_result(change, ResultEntry(absent=absent), reason)


def mark_present(tournament_id: int, match_id: int, by: Actor, reason: str = "") -> None:
    """Lifts the match's walkovers. Those of a team that has left stay until it returns."""
    with changing(tournament_id) as tournament:
        games = match_of(tournament, match_id).games.filter(deciding=False)
        _clear_walkovers(games, by, reason)


def start_deciding_game(
    tournament_id: int, match_id: int, by: Actor, home_pair: int = 1, away_pair: int = 1
) -> tuple[Game, bool]:
    """Returns the game and whether it is new."""
    with changing(tournament_id) as tournament:
        match = match_of(tournament, match_id)
        tie = tie_of(tournament, match)
        is_due = tie and tie.needs_deciding_game and tie.match_ids[-1] == match.pk
        if not is_due and not match.games.filter(deciding=True).exists():
            raise Conflict(_("A deciding game follows the last match of a level knockout match-up."), code="not_level")
        game, is_new = add_deciding_game(match, by, home_pair, away_pair)
        open_games(match.games.all())
        game.refresh_from_db()
        return game, is_new


def drop_deciding_game(tournament_id: int, match_id: int, by: Actor) -> None:
    """Removes the game, so that other pairs can play it or because a correction has made it needless."""
    with changing(tournament_id) as tournament:
        match = match_of(tournament, match_id)
        if game := match.games.filter(deciding=True).first():
            if game.state != Game.State.WAITING:
                raise Conflict(_("The deciding game has begun."), code="has_results")
            game.delete()
            log(tournament, by, DECIDING_GAME_DROPPED, round_number=match.round.number, team_number=match.home.number)


def tie_of(tournament: Tournament, match: Match) -> Tie | None:
    bracket = bracket_of(tournament) if match.round.knockout else None
    return next((tie for tie in bracket.ties if match.pk in tie.match_ids), None) if bracket else None


def _clear_walkovers(games: QuerySet[Game], by: Actor, reason: str) -> None:
    for game in list(games.exclude(absent="").values_list("pk", flat=True)):
        clear_result(game, by, reason)

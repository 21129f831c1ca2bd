"""What every door to a game does: lock it, load its facts, and count them again after the change."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import F, Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.prepared import prepared
from common.refusals import Conflict
from gameplay.facts import Facts, for_loading, load_facts
from gameplay.models import UNBEGUN_STATES, UNFINISHED_STATES, Alert, FinalScore, Game, Sides
from gameplay.online.following import follow_sheets
from gameplay.recount import call_off_unneeded_games, recount
from gameplay.rescoring import Ahead, Terms, recount_round, terms_of
from gameplay.seating import seat_games
from gameplay.sheet_check import check_against_result
from tournaments.actors import PROGRAM, Actor, ActorKind
from tournaments.changes import action, changing, check_not_finished, log
from tournaments.choices import Absent
from tournaments.models import GAME_TEAMS, Match, Team, Tournament, any_of

RESULT_ENTERED = action("result.entered", gettext_lazy("Final score entered"))
WHO_IS_ABSENT = {(True, False): Absent.HOME, (False, True): Absent.AWAY, (True, True): Absent.BOTH}

Found = TypeVar("Found")


@dataclass
class GameChange:
    """Holds a locked game. A door changes its rows and `facts` alike, sets `changed`, and logs what it did."""

    facts: Facts
    by: Actor
    # Only a game that has changed is counted again when its door closes.
    changed: bool = False
    # False for a door that says what is thought of the sheet, and leaves the sheet alone.
    rewrites: bool = True

    @property
    def game(self) -> Game:
        return self.facts.game

    @property
    def on_screen(self) -> bool:
        return vars(self.game).get("online_id") is not None

    @property
    def is_called_off(self) -> bool:
        """The full sheet of a match that has a result in games comes from the desk or a captain, and not by a pad."""
        brings_the_sheet = self.game.awaits_its_sheet and (self.by.is_desk or self.by.kind == ActorKind.TEAM)
        return self.game.state == Game.State.UNNEEDED and not brings_the_sheet

    def log(self, action: str, **facts: Any) -> None:
        game = self.game
        log(game.tournament, self.by, action, round_number=game.match.round.number, game_uuid=game.uuid, **facts)

    def check_open(self) -> None:
        """Refuses a change to a closed game, unless the desk makes it."""
        if not self.by.is_desk and not open_to_the_table(self.game):
            raise Conflict(_("This game is closed. Only the director can change it now."), code="confirmed")

    def check_seen(self, score: Sequence[int] | None) -> None:
        """Refuses a change if the score is no longer the one that its sender was looking at."""
        if score is not None and tuple(score) != self.game.score:
            message = _("The score is now %(home)s–%(away)s. Look at it again.")
            raise Conflict(message % dict(zip(Sides.values, self.game.score, strict=True)), code="changed")

    def end_dispute(self, outcome: Alert.Outcome) -> None:
        disputes = self.game.alerts.filter(kind=Alert.Kind.DISPUTE, settled_at=None)
        disputes.update(settled_at=timezone.now(), settled_by=str(self.by), outcome=outcome)
        self.game.disputed = False


def open_to_the_table(game: Game, reached: Mapping[int, int] | None = None) -> bool:
    """Says whether the table may still change a game, which it may until the game is confirmed.

    Where nobody confirms, it may until a game of a later round has begun at that table.
    Whoever asks about many games passes their `rounds_reached`.
    """
    if game.confirmed_at:
        return False
    if game.state != Game.State.OFFICIAL:
        return True
    round = game.match.round
    if reached is None:
        reached = rounds_reached(round.tournament_id, [game.table])
    return reached.get(game.table, 0) <= round.number


def rounds_reached(tournament_id: int, tables: Collection[int]) -> dict[int, int]:
    """Returns, for each table, the latest round in which a game has begun there."""
    return dict(_rounds_reached(tournament_id, list(tables)))


@prepared
def _rounds_reached(tournament_id: int, tables: list[int]) -> QuerySet[Game, Any]:
    games = Game.objects.filter(match__round__tournament=tournament_id, table__in=tables)
    # A withdrawal's walkovers are written ahead of time, and say nothing of where the hall has got to.
    begun = games.filter(absent="").exclude(state__in=UNBEGUN_STATES)
    return begun.order_by().values_list("table").annotate(Max("match__round__number"))


def side_of(by: Actor, match: Match) -> Sides:
    """Returns the side of the team that acts by its link, and refuses anybody else."""
    if side := _side_if_any(by, match):
        return side
    raise Conflict(_("This is not one of the team's matches."), code="not_yours")


def _side_if_any(by: Actor, match: Match) -> Sides | None:
    own = (team for team in match.teams if by == Actor(ActorKind.TEAM, team.number))
    return next((Sides.of(team.pk, match) for team in own), None)


@contextmanager
def changing_game(game_id: int, by: Actor, tournament_id: int | None = None) -> Iterator[GameChange]:
    """Locks the game's tournament and yields the game. A caller who gives `tournament_id` saves a query."""
    with changing_games(tournament_id or tournament_of(game_id), [game_id], by) as changes:
        yield still_there(changes.get(game_id))


@contextmanager
def changing_games(tournament_id: int, game_ids: Collection[int], by: Actor) -> Iterator[dict[int, GameChange]]:
    """Locks the tournament and yields these games by id, leaving out those that are not in it."""
    with (
        changing(tournament_id) as tournament,
        changing_locked_games(tournament, _games(tournament_id, list(game_ids)), by) as changes,
    ):
        yield changes


@contextmanager
def changing_locked_games(tournament: Tournament, games: list[Game], by: Actor) -> Iterator[dict[int, GameChange]]:
    """Yields games that were read with `for_changing` under the lock, and then recounts those that have changed."""
    check_not_finished(tournament)
    changes = {game.pk: GameChange(Facts.of(game), by) for game in load_facts(games, tournament)}
    yield changes
    changed = [change for change in changes.values() if change.changed]
    reopened = [change.game.match_id for change in changed if _close_and_see_if_reopened(change)]
    for match in {change.game.match for change in changed if change.game.in_games}:
        scored = (change.rewrites and change.game.finished for change in changed if change.game.match == match)
        check_against_result(match, by, has_new_score=any(scored))
    may_call_off = tournament.stop_when_decided or any(each.game.in_games or each.game.awarded for each in changed)
    if may_call_off and (matches := {change.game.match for change in changed}):
        for match in matches:
            if call_off_unneeded_games(match, tournament):
                reopened.append(match.pk)
        follow_sheets(Game.objects.filter(match__in=matches))
    elif on_screen := [change.game for change in changed if change.on_screen]:
        follow_sheets(on_screen)
    if reopened:
        open_games(Game.objects.filter(match__in=reopened))


def open_games(games: QuerySet[Game]) -> None:
    """Seats those that have not begun, and makes walkovers of the unfinished ones that have a team that is out.

    It is the one rule for a game that is new and for one that is open again. The caller holds the lock.
    Individuals get no walkover, which would punish a partner: the desk gives their seats away.
    """
    seat_games(games)
    give_walkovers(games)


def give_walkovers(games: QuerySet[Game]) -> None:
    """Makes walkovers of the unfinished games that have a team that is out. They must be seated already."""
    out = Team.objects.exclude(status=Team.Status.ACTIVE)
    given = games.filter(any_of(GAME_TEAMS, out), state__in=UNFINISHED_STATES, match__home_partner=None)
    for game in list(given.select_related(*GAME_TEAMS)):
        home_is_out, away_is_out = (side.is_out for side in game.match.sides)
        with changing_game(game.pk, PROGRAM) as change:
            # The walkovers before this one may have decided the match.
            if change.game.state in UNFINISHED_STATES:
                _give_walkover(change, WHO_IS_ABSENT[home_is_out, away_is_out])


def _give_walkover(change: GameChange, absent: Absent) -> None:
    game, facts = change.game, change.facts
    facts.final = FinalScore.objects.create(game=game, absent=absent, entered_by=str(change.by))
    change.changed = True
    change.log(RESULT_ENTERED, before={"score": game.score} if facts.hands else None, after={"absent": absent})


def rescore(tournament: Tournament, before: Mapping[int, Terms], ahead: Ahead) -> None:
    """Counts again the rounds whose terms are no longer as `before`, which may open some of their games again."""
    for round in tournament.round_set.published():
        if terms_of(round) != before[round.pk]:
            recount_round(round, before[round.pk], ahead)
            # A game that opens again has begun, and one that is called back has stayed seated.
            give_walkovers(Game.objects.filter(match__round=round))


def tournament_of(game_id: int) -> int:
    return still_there(Game.objects.filter(pk=game_id).values_list("match__round__tournament", flat=True).first())


def for_changing(games: QuerySet[Game]) -> QuerySet[Game]:
    return for_loading(games.select_related("match__round")).annotate(online_id=F("online"))


@prepared
def _games(tournament_id: int, ids: list[int]) -> QuerySet[Game]:
    return for_changing(Game.objects.filter(match__round__tournament=tournament_id, pk__in=ids))


def _close_and_see_if_reopened(change: GameChange) -> bool:
    game = change.game
    had_finished, had_begun = game.finished, game.state not in UNBEGUN_STATES
    _close(change)
    return (had_finished and not game.finished) or (had_begun and game.state in UNBEGUN_STATES)


def _close(change: GameChange) -> None:
    game, final, sheet = change.game, change.facts.final, change.facts.sheet()
    game.changed_at, game.revision = timezone.now(), game.tournament.revision
    if change.rewrites:
        game.confirmed_at = game.changed_at if sheet.finished and change.by.is_desk else None
        author = final and Actor.parse(final.entered_by)
        # An individual who reported the score may since have been swapped out of the game.
        game.reported_by = (_side_if_any(author, game.match) or "") if author and author.kind == ActorKind.TEAM else ""
        is_blank = not (change.facts.hands or change.facts.penalties or final)
        if game.disputed and (game.confirmed_at or is_blank):
            change.end_dispute(Alert.Outcome.CORRECTED)
    marks = ("changed_at", "revision", "confirmed_at", "disputed", "reported_by")
    recount(change.facts, sheet, {name: getattr(game, name) for name in marks})


def still_there(found: Found | None) -> Found:
    if found is None:
        raise Conflict(_("This game is no longer in the tournament."), code="deleted")
    return found

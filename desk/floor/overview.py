"""How the hall stands: each table of a round, its clocks, and what is still to be done before the next round."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Prefetch, Q, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.refusals import Refusal
from desk.rounds.next_round import next_round_of, number_due
from desk.rounds.table_plan import pads_in_use
from gameplay.alerts import open_alerts
from gameplay.clocks import AnyClock, clock_among, clocks_in
from gameplay.facts import IN_CONFLICT
from gameplay.match_facts import with_match_facts
from gameplay.models import UNBEGUN_STATES, UNFINISHED_STATES, Alert, Game, Hand
from gameplay.online.arrangements import games_on_screen
from tournaments.actors import ActorKind
from tournaments.models import GAME_TEAMS, MATCH_TEAMS, Match, Round, Tournament

# A hand takes three to five minutes.
SILENT_AFTER = timedelta(minutes=10)

Clocks = list[AnyClock]


class Status(TextChoices):
    """The most pressing first. A table shows the first that is true of it."""

    CALLING = "calling", _("Calling")
    DISPUTED = "disputed", _("Disputed")
    SILENT = "silent", _("Silent")
    PLAYING = "playing", _("Under way")
    PENDING = "pending", _("To confirm")
    WAITING = "waiting", _("Not begun")
    FINISHED = "finished", _("Finished")


@dataclass(frozen=True)
class TableState:
    number: int
    status: Status
    # The game that the status is about.
    game: Game
    games: list[Game]
    silent_minutes: int | None = None


@dataclass(frozen=True)
class RotationClock:
    sitting: int
    rotation: int
    # Only for a match's own clock.
    match: Match | None
    clock: AnyClock | None


@dataclass(frozen=True)
class Floor:
    round: Round
    tables: list[TableState]
    clocks: list[RotationClock]
    games: list[Game]

    @property
    def counts(self) -> list[tuple[Status, int]]:
        counted = Counter(table.status for table in self.tables)
        return [(status, counted[status]) for status in Status if counted[status]]

    @property
    def unfinished(self) -> list[Game]:
        return [game for game in self.games if game.state in UNFINISHED_STATES]

    @property
    def unfinished_tables(self) -> dict[int, set[int]]:
        """Lists them by rotation. Until the last one, nearly every table has some game to play."""
        tables = defaultdict(set)
        for game in self.unfinished:
            tables[game.rotation].add(game.table)
        return dict(sorted(tables.items()))

    @property
    def unconfirmed(self) -> list[Game]:
        return [game for game in self.games if game.state == Game.State.PENDING and not game.disputed]

    @property
    def disputed(self) -> list[Game]:
        return [game for game in self.games if game.disputed]

    @property
    def official(self) -> int:
        return sum(game.state == Game.State.OFFICIAL for game in self.games)

    @property
    def has_sittings(self) -> bool:
        return any(game.match.sitting > 1 for game in self.games)


def games_of(round: Round, *, with_sheets_due: bool = False) -> list[Game]:
    """Lists each table's games in the order of play, with their matches and teams.

    Those of a match that has a result in games are listed only `with_sheets_due`.
    """
    games, listed = [], with_match_facts(Game.objects.all()) if with_sheets_due else Game.objects.all()
    for match in round.matches.select_related(*MATCH_TEAMS).prefetch_related(Prefetch("games", listed)):
        games += [game for game in match.games.all() if game.state != Game.State.UNNEEDED or game.awaits_its_sheet]
    return sorted(games, key=lambda game: (game.match.sitting, game.table, game.rotation))


def floor_of(round: Round) -> Floor:
    games = games_of(round)
    clocks = clocks_in(round)
    calling = set(open_alerts(round.tournament).filter(kind=Alert.Kind.CALL).values_list("table", flat=True))
    at_table = defaultdict(list)
    for game in games:
        at_table[game.table].append(game)
    on_screen = games_on_screen(round)
    with_pads = _tables_with_pads(round) if clocks else set()
    tables = [
        _table(at_table[number], clocks, on_screen, calling=number in calling, has_pad=number in with_pads)
        for number in sorted(at_table)
    ]
    return Floor(round, tables, _clocks_to_show(round, games, clocks), games)


def further_obstacle(floor: Floor) -> str:
    """Says why the next round cannot be paired though every game is official, as after a level knockout tie."""
    tournament = floor.round.tournament
    if floor.official == len(floor.games) and number_due(tournament) == floor.round.number + 1:
        try:
            next_round_of(tournament, floor.round.number + 1)
        except Refusal as refusal:
            return refusal.message
    return ""


def games_to_confirm(tournament: Tournament) -> list[Game]:
    """Finds the games that wait for confirmation, in every round."""
    games = Game.objects.filter(match__round__tournament=tournament, state=Game.State.PENDING, disputed=False)
    related = games.exclude(IN_CONFLICT).prefetch_related("match__round", *GAME_TEAMS)
    return list(related.order_by("match__round__number", "match__sitting", "table", "rotation"))


def tables_new_to(round: Round) -> list[int]:
    """Where pads are in use: the tables that no earlier round had, as after a late team, until play begins at them."""
    if round.number == 1 or not pads_in_use(round.tournament):
        return []
    games = Game.objects.filter(match__round__tournament=round.tournament_id)
    used = games.filter(Q(match__round__number__lt=round.number) | ~Q(state=Game.State.WAITING)).values("table")
    return sorted(set(games.filter(match__round=round).exclude(table__in=used).values_list("table", flat=True)))


def _tables_with_pads(round: Round) -> set[int]:
    """Finds the tables whose latest game, in this round or the one before, came from a phone."""
    from_a_pad = Q(entered_by__startswith=ActorKind.TABLE) | Q(entered_by__startswith=ActorKind.REFEREE)
    played = Game.objects.filter(
        match__round__tournament=round.tournament_id,
        match__round__number__in=[round.number - 1, round.number],
        absent="",
    ).exclude(state__in=UNBEGUN_STATES)
    by_pad = Exists(Hand.objects.filter(from_a_pad, game=OuterRef("pk")))
    latest = dict(played.order_by("match__round__number", "match__sitting", "rotation").values_list("table", by_pad))
    return {table for table, has_pad in latest.items() if has_pad}


def _table(games: list[Game], clocks: Clocks, on_screen: set[int], *, calling: bool, has_pad: bool) -> TableState:
    def where(state: Game.State) -> list[Game]:
        return [game for game in games if game.state == state]

    playing, waiting, pending = where(Game.State.PLAYING), where(Game.State.WAITING), where(Game.State.PENDING)
    # A game on screen is under way before its first hand is on the sheet.
    playing += [game for game in waiting if game.pk in on_screen][:1]
    current = (playing[-1:] or waiting or games[-1:])[0]
    silence = _silence(current, clock_among(clocks, current), has_pad)
    candidates = {
        Status.CALLING: [current] if calling else [],
        Status.DISPUTED: [game for game in games if game.disputed],
        Status.SILENT: [current] if silence >= SILENT_AFTER else [],
        Status.PLAYING: playing[-1:],
        Status.PENDING: pending,
        Status.WAITING: waiting,
        Status.FINISHED: [current],
    }
    status = next(status for status in Status if candidates[status])
    minutes = silence // timedelta(minutes=1) if status == Status.SILENT else None
    return TableState(current.table, status, candidates[status][0], games, minutes)


def _silence(game: Game, clock: AnyClock | None, has_pad: bool) -> timedelta:
    """Returns the time since the game's last entry or its clock's start. Nobody plays during a pause."""
    if game.state not in UNFINISHED_STATES or (clock.paused_at if clock else game.match.postponed):
        return timedelta()
    # From a table that keeps paper, nothing is due before the game's end.
    is_heard = has_pad or game.state == Game.State.PLAYING
    moments: list[datetime] = [clock.started_at] if clock and is_heard else []
    if game.state == Game.State.PLAYING and game.changed_at:
        moments.append(game.changed_at)
    return timezone.now() - max(moments) if moments else timedelta()


def _clocks_to_show(round: Round, games: list[Game], clocks: Clocks) -> list[RotationClock]:
    """Picks the clocks that have been started and still have games, and the next one to start.

    Those of the round come first, and then those of each match that has its own.
    """
    rotations: dict[Match | None, dict[tuple[int, int], Game]] = {None: {}}
    for game in games:
        if game.state in UNFINISHED_STATES:
            owner = game.match if game.match.has_own_clock else None
            rotations.setdefault(owner, {})[game.match.sitting, game.rotation] = game
    shown = []
    for owner, open_games in rotations.items():
        found = [RotationClock(*key, owner, clock_among(clocks, open_games[key])) for key in sorted(open_games)]
        to_start = [each for each in found if not each.clock][:1] if round.minutes else []
        shown += [each for each in found if each.clock or each in to_start]
    return shown

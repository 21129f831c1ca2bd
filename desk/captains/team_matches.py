"""What a team sees by its link: its matches, and what it may do about each game."""

from collections.abc import Hashable
from dataclasses import dataclass

from django.db.models import Max, OuterRef, Prefetch, Q, Subquery

from desk.log.versions import in_words
from gameplay.changes import open_to_the_table, rounds_reached
from gameplay.confirmation import sides_that_confirm
from gameplay.facts import Facts, with_facts
from gameplay.match_facts import IN_GAMES, MATCH_FACTS, MatchFacts, with_match_facts
from gameplay.match_results import is_open_to_captains, takes_results_in_games
from gameplay.models import SEATS, Alert, Game, Sides
from gameplay.reports import is_league_match, may_report
from tournaments.actors import Actor, ActorKind
from tournaments.models import GAME_TEAMS, MATCH_TEAMS, LogEntry, Match, Team, any_of
from tournaments.topics import revisions_of


@dataclass(frozen=True)
class Dispute:
    note: str
    is_own: bool


@dataclass(frozen=True)
class TeamGame:
    game: Game
    may_confirm: bool
    may_dispute: bool
    disputes: list[Dispute]


@dataclass(frozen=True)
class TeamMatch:
    match: Match
    side: Sides
    games: list[TeamGame]
    may_seat: bool
    may_report: bool
    facts: MatchFacts
    # These are about its result in games: to give or correct it, and to confirm or dispute it.
    may_give_result: bool
    may_answer_result: bool

    @property
    def listed_games(self) -> list[TeamGame]:
        return [each for each in self.games if not each.game.awaits_its_sheet]

    @property
    def begun(self) -> bool:
        return any(each.game.state != Game.State.WAITING for each in self.games)


def as_team(team: Team) -> Actor:
    return Actor(ActorKind.TEAM, team.number)


def matches_of(team: Team) -> list[TeamMatch]:
    """Lists the team's matches in the published rounds, in order."""
    tournament = team.tournament
    games = with_match_facts(Game.objects.filter(~Q(state=Game.State.UNNEEDED) | IN_GAMES)).select_related(*SEATS)
    disputes = Alert.objects.filter(kind=Alert.Kind.DISPUTE, settled_at=None)
    matches = list(
        Match.objects.filter(any_of(MATCH_TEAMS, [team]), round__published_at__isnull=False)
        .select_related("round", *MATCH_TEAMS)
        .prefetch_related(Prefetch("games", games), Prefetch("games__alerts", disputes), *MATCH_FACTS)
        .order_by("round__number")
    )
    reached = rounds_reached(tournament.pk, {game.table for match in matches for game in match.games.all()})
    return [_match(team, match, reached) for match in matches]


def with_hands(games: list[TeamGame]) -> list[tuple[TeamGame, list[str]]]:
    """Gives each game the lines that its score adds up from. A final score has none."""
    loaded = with_facts(Game.objects.select_related(*GAME_TEAMS)).in_bulk([e.game.pk for e in games])
    return [(each, _lines(Facts.of(loaded[each.game.pk]))) for each in games if each.game.pk in loaded]


def _lines(facts: Facts) -> list[str]:
    hands = [] if facts.final else [hand for hand in facts.hands if hand.counted]
    return [*map(in_words, hands), *map(in_words, facts.penalties)]


def _match(team: Team, match: Match, reached: dict[int, int]) -> TeamMatch:
    tournament = match.round.tournament = team.tournament
    side = Sides.of(team.pk, match)
    games = []
    for game in match.games.all():
        disputes = [Dispute(alert.note, alert.raised_by == str(as_team(team))) for alert in game.alerts.all()]
        own = [dispute for dispute in disputes if dispute.is_own]
        is_open = game.finished and not tournament.finished_at and open_to_the_table(game, reached)
        may_confirm = is_open and side in sides_that_confirm(game) and own == disputes
        games.append(TeamGame(game, may_confirm, is_open and not own and game.reported_by != side, disputes))
    league = is_league_match(tournament, match) and not tournament.finished_at
    may_seat = league and any(each.game.state == Game.State.WAITING or each.game.awaits_its_sheet for each in games)
    reports = league and side == Sides.HOME and any(may_report(each.game) for each in games)
    facts = MatchFacts.of(match)
    gives = may_seat and side == Sides.HOME and takes_results_in_games(tournament) and is_open_to_captains(facts)
    answers = side == Sides.AWAY and facts.awaits_confirmation and not tournament.finished_at
    return TeamMatch(match, side, games, may_seat, reports, facts, gives, answers)


@revisions_of("team")
def _revisions(ids: list[int]) -> dict[int, Hashable]:
    """A team's page follows its own games and whatever is about no game, so a hand elsewhere does not redraw it."""

    def last_change(column: str) -> Subquery:
        games = Game.objects.filter(**{column: OuterRef("pk")}).order_by().values(column)
        return Subquery(games.annotate(last=Max("revision")).values("last"))

    teams = list(Team.objects.filter(pk__in=ids).values_list("pk", "tournament", *map(last_change, GAME_TEAMS)))
    general = LogEntry.objects.filter(tournament__in={team[1] for team in teams}, game_uuid=None)
    logged = dict(general.order_by().values_list("tournament").annotate(Max("pk")))
    return {pk: (logged.get(tournament), *changes) for pk, tournament, *changes in teams}

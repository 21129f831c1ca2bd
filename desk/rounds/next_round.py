"""What the next round is paired from, and what stands in its way."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.refusals import Conflict, Refusal
from gameplay.models import OPEN_STATES, Game
from scoring import ranking
from scoring.bracket import Bracket, bracket_of
from scoring.loading import results_of
from tournaments import limits, pairing
from tournaments.choices import System
from tournaments.models import Team, Tournament
from tournaments.names import name_key
from tournaments.pairing import History, Knockout, Pairing, Winners
from tournaments.pairing.history import meeting, rematches
from tournaments.schedule import (
    by_seed,
    cycles_of,
    first_phase_rounds,
    groups_of,
    has_knockout,
    history_of,
    knockout_size,
    planned_rounds,
)

TABLES_NAMED = 8


@dataclass(frozen=True)
class NextRound:
    """Plain values, so that another process can pair from them. Their `repr` is all that can change under a draft."""

    history: History = field(repr=False)
    seed: int
    # Who can play. In a Swiss, best first.
    present: Sequence[int]
    groups: Sequence[Sequence[int]] = ()
    cycles: int = 1
    swiss_rounds: int = 0
    clubs: Mapping[int, str] = field(default_factory=dict)
    knockout: Knockout | None = None
    winners: Winners = field(default_factory=dict)

    def pair(self) -> Sequence[Pairing]:
        if self.knockout:
            return pairing.knockout_round(self.knockout, self.history, self.winners)
        if self.swiss_rounds:
            return pairing.swiss_round(
                self.present, self.history, rounds=self.swiss_rounds, seed=self.seed, clubs=self.clubs
            )
        due = pairing.round_robin_round(self.groups, self.history, cycles=self.cycles, seed=self.seed)
        # A team that has left keeps its matches, as walkovers, but earns nothing from a bye.
        return [match for match in due if match.away is not None or match.home in self.present]

    def accept(self, by_hand: Sequence[Pairing]) -> Sequence[Pairing]:
        """Checks a round made by hand. A knockout's own ties keep their reason, which holds their place in it."""
        if not self.knockout:
            return by_hand
        pairing.check_knockout_round(self.knockout, self.history, self.winners, by_hand)
        reasons = {meeting(due.home, due.away or 0): due.why for due in self.pair()}
        return [replace(match, why=reasons.get(meeting(match.home, match.away or 0), match.why)) for match in by_hand]


def number_due(tournament: Tournament) -> int | None:
    """The next round to publish, if there is one."""
    due = tournament.round_set.published().count() + 1
    if due > min(planned_rounds(tournament), limits.ROUNDS):
        return None
    bracket = bracket_of(tournament) if has_knockout(tournament) else None
    return None if bracket and bracket.decided else due


def next_round_of(tournament: Tournament, number: int, seeds: Sequence[int] = ()) -> NextRound:
    """Refuses if round `number` cannot be paired now. `seeds` take the place of a new knockout's own."""
    _check_number(tournament, number)
    present = list(by_seed(tournament).filter(status=Team.Status.ACTIVE).values_list("pk", flat=True))
    if number > first_phase_rounds(tournament):
        return _knockout_round(tournament, present, seeds)
    history = history_of(tournament)
    if tournament.is_round_robin:
        return NextRound(history, tournament.seed, present, groups_of(tournament), cycles_of(tournament))
    _check_finished(tournament, but_for_put_off=True)
    if len(present) < 2:
        raise Conflict(_("A round needs at least two teams."), code="too_few_teams")
    if history:
        present = [row.team for row in ranking.standings(results_of(tournament), among=present)]
    clubs = tournament.teams.values_list("pk", "club") if number <= tournament.clubs_apart else ()
    return NextRound(
        history,
        tournament.seed,
        present,
        swiss_rounds=tournament.rounds or 0,
        clubs={team: name_key(club) for team, club in clubs},
    )


def extra_round_of(tournament: Tournament, number: int, by_hand: Sequence[Pairing]) -> NextRound | None:
    """A round robin goes on by hand past its schedule: as far as `rounds` says, or else for matches still owed."""
    if not tournament.is_round_robin or tournament.playoff or number > (tournament.rounds or limits.ROUNDS):
        return None
    history = history_of(tournament)
    if not history or not number - 1 == len(history) == first_phase_rounds(tournament):
        return None
    matches = [match for match in by_hand if match.away is not None]
    if not tournament.rounds and (not matches or rematches(matches, history, cycles=cycles_of(tournament))):
        return None
    return NextRound(history, tournament.seed, present=())


def check_teams(tournament: Tournament, pairings: Sequence[Pairing]) -> None:
    names = dict(tournament.teams.values_list("pk", "name"))
    listed = Counter(team for match in pairings for team in (match.home, match.away) if team is not None)
    if not listed:
        raise Refusal(_("A round needs at least one match."), field="matches")
    for team, times in listed.items():
        if team not in names:
            raise Refusal(_("The tournament has no team %(team)s.") % {"team": team}, field="matches")
        if times > 1:
            raise Refusal(_("%(team)s is in the round twice.") % {"team": names[team]}, field="matches")


def playoff_order(tournament: Tournament, present: Sequence[int]) -> list[int]:
    """The seeds of the playoff, by the standings."""
    results = results_of(tournament)
    ranked = [row.team for row in ranking.standings(results, among=present)]
    tables = ranking.group_standings(results).values() if tournament.groups > 1 else ()
    groups = [[row.team for row in rows] for rows in tables]
    return list(pairing.playoff_seeds(ranked, knockout_size(tournament), groups))


def _check_number(tournament: Tournament, number: int) -> None:
    if tournament.teams.count() < 2:
        raise Conflict(_("A round needs at least two teams."), code="too_few_teams")
    due = tournament.round_set.published().count() + 1
    if number != due:
        raise Conflict(_("The next round is round %(number)s.") % {"number": due}, code="skipped", field="number")
    if number > limits.ROUNDS:
        message = _("A tournament cannot have more than %(limit)s rounds.")
        raise Refusal(message % {"limit": limits.ROUNDS}, code="limit", field="number")
    if number == 1 and tournament.is_round_robin:
        _check_groups(groups_of(tournament))
    if number > planned_rounds(tournament):
        if number == 1:
            raise Conflict(_("A round needs at least two teams."), code="too_few_teams")
        raise _no_rounds_left()


def _no_rounds_left() -> Conflict:
    return Conflict(_("Every round of the tournament has been paired."), code="no_rounds_left", field="number")


def _check_groups(groups: Sequence[Sequence[int]]) -> None:
    for number, group in enumerate(groups, 1):
        if len(group) < 2:
            message = _("Group %(number)s has fewer than two teams. Move a team into it, or play in fewer groups.")
            raise Conflict(message % {"number": number}, code="too_many_groups")


def _knockout_round(tournament: Tournament, present: Sequence[int], seeds: Sequence[int]) -> NextRound:
    if bracket := bracket_of(tournament):
        if bracket.decided:
            raise _no_rounds_left()
        if len(bracket.history) % tournament.legs == 0:
            _check_finished(tournament)
            _check_decided(bracket)
        return NextRound(bracket.history, tournament.seed, present, knockout=bracket.knockout, winners=bracket.winners)
    _check_finished(tournament)
    seeds = seeds or (present if tournament.system == System.KNOCKOUT else playoff_order(tournament, present))
    return NextRound((), tournament.seed, present, knockout=Knockout(seeds, tournament.legs, tournament.third_place))


def _check_finished(tournament: Tournament, *, but_for_put_off: bool = False) -> None:
    games = Game.objects.filter(match__round__tournament=tournament, state__in=OPEN_STATES)
    if but_for_put_off:
        games = games.filter(match__postponed=False)
    places = list(
        games.values_list("match__round__number", "table").order_by("match__round__number", "table").distinct()
    )
    if not places:
        return
    round = places[0][0]
    tables = [str(table) for number, table in places if number == round]
    message = ngettext(
        "Round %(round)s is not finished: table %(tables)s has a game to play or to confirm.",
        "Round %(round)s is not finished: tables %(tables)s have games to play or to confirm.",
        len(tables),
    )
    named = ", ".join(tables[:TABLES_NAMED]) + ("…" if len(tables) > TABLES_NAMED else "")
    raise Conflict(message % {"round": round, "tables": named}, code="unfinished")


def _check_decided(bracket: Bracket) -> None:
    for tie in bracket.ties:
        if tie.needs_deciding_game and tie.upper and tie.lower:
            message = _("%(one)s and %(other)s are level, so they must play a deciding game.")
            raise Conflict(message % {"one": tie.upper.team, "other": tie.lower.team}, code="tie_undecided")

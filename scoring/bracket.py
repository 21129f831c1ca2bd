"""A knockout or a playoff as it stands: its stages, their ties, and who goes through."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring import ranking
from scoring.loading import results_of
from scoring.ranking import TieVerdict
from tournaments import pairing
from tournaments.models import Team, Tournament
from tournaments.past_rounds import history_of, knockout_of

Both = frozenset[int | None]


@dataclass(frozen=True)
class TieSide:
    """One team of a tie. `scores` has a figure for each leg that has begun, in games or in points."""

    team: Team
    seed: int
    won: bool
    scores: tuple[int, ...] = ()
    games_won: int = 0
    points: int = 0


@dataclass(frozen=True)
class Tie:
    """Position p is fed by positions 2p - 1 (`upper`) and 2p (`lower`) of the stage before.

    An empty line is a bye once the tie is `decided`, and still to be known until then.
    """

    stage: int
    position: int
    name: str
    upper: TieSide | None
    lower: TieSide | None
    decided: bool
    winner: Team | None
    third_place: bool
    # None until the tie has a published match.
    verdict: TieVerdict | None = None
    match_ids: tuple[int, ...] = ()
    # The results have changed since `winner` went on to the next stage, and no longer give it the tie.
    overturned: bool = False

    @property
    def lines(self) -> tuple[TieSide | None, TieSide | None]:
        return self.upper, self.lower

    @property
    def needs_deciding_game(self) -> bool:
        return self.verdict == TieVerdict.NEEDS_DECIDING_GAME and not self.decided


@dataclass(frozen=True)
class Stage:
    number: int
    name: str
    round_numbers: tuple[int, ...]
    ties: tuple[Tie, ...]


@dataclass(frozen=True)
class Bracket:
    """The tie for third place stands apart from the stages."""

    stages: tuple[Stage, ...]
    third_place: Tie | None
    runs: Mapping[int, ranking.Run]  # by team id
    knockout: pairing.Knockout
    history: pairing.History
    winners: pairing.Winners

    @property
    def ties(self) -> list[Tie]:
        return [tie for stage in self.stages for tie in stage.ties] + ([self.third_place] if self.third_place else [])

    @property
    def deciding_games_due(self) -> list[str]:
        """Gives a sentence for each tie that is level."""
        return [
            _("%(one)s and %(other)s are level, so they must play a deciding game.")
            % {"one": tie.upper.team, "other": tie.lower.team}
            for tie in self.ties
            if tie.needs_deciding_game and tie.upper and tie.lower
        ]

    @property
    def last_ties(self) -> dict[int, Tie]:
        return {line.team.pk: tie for tie in self.ties for line in tie.lines if line}

    @property
    def decided(self) -> bool:
        return all(tie.decided for tie in self.ties)


def bracket_of(tournament: Tournament) -> Bracket | None:
    """Returns None until the first round of the knockout or the playoff is published."""
    knockout = knockout_of(tournament)
    if knockout is None:
        return None
    history = history_of(tournament, knockout=True)
    played = _Played(knockout, history, results_of(tournament, playoff=True), tournament.teams.in_bulk())
    plain = pairing.bracket(knockout, history, played.winners)
    ties = [played.in_full(tie) for tie in plain]
    stages = tuple(
        Stage(
            number,
            pairing.stage_name(number, knockout.stages),
            tuple(played.first_round + (number - 1) * knockout.legs + leg for leg in range(knockout.legs)),
            tuple(tie for tie in ties if tie.stage == number and not tie.third_place),
        )
        for number in range(1, knockout.stages + 1)
    )
    third_place = next((tie for tie in ties if tie.third_place), None)
    return Bracket(stages, third_place, played.runs(plain), knockout, history, played.winners)


class _Played:
    """The published matches of a knockout, gathered into ties."""

    def __init__(
        self, knockout: pairing.Knockout, history: pairing.History, results: ranking.Results, teams: Mapping[int, Team]
    ) -> None:
        self.knockout, self.history, self.settings, self.teams = knockout, history, results.settings, teams
        self.seeds = {team: seed for seed, team in enumerate(knockout.seeds, 1)}
        self.first_round = min((match.round for match in results.matches), default=1)
        self.legs: dict[Both, list[ranking.Match]] = defaultdict(list)
        for match in results.matches:
            if match.away is not None:
                self.legs[frozenset((match.home, match.away))].append(match)
        self.outcomes = {both: ranking.tie_outcome(legs, self.settings) for both, legs in self.legs.items()}
        self.winners: dict[tuple[int, int], int | None] = {}
        self.overturned: set[Both] = set()
        went_on = [self.teams_of_stage(stage + 1) for stage in range(1, knockout.stages + 1)]
        for both, legs in self.legs.items():
            self.settle(both, went_on[(legs[0].round - self.first_round) // knockout.legs])

    def teams_of_stage(self, stage: int) -> set[int | None]:
        """Lists the stage's teams as it was paired, without those that play for third place."""
        first_leg = (stage - 1) * self.knockout.legs
        return {
            team
            for match in (self.history[first_leg] if first_leg < len(self.history) else ())
            if stage < self.knockout.stages or match.why.get("position") != 2
            for team in (match.home, match.away)
        }

    def settle(self, both: Both, next_stage: set[int | None]) -> None:
        outcome = self.outcomes[both]
        one, other = outcome.totals
        decided, winner = self.by_results(outcome)
        if len(went_on := both & next_stage) == 1:
            if winner not in went_on and outcome.winner not in went_on:
                self.overturned.add(both)
            decided, winner = True, next(iter(went_on))
        elif next_stage and not decided:
            decided = True
        if decided:
            self.winners[one, other] = winner

    def by_results(self, outcome: ranking.TieOutcome) -> tuple[bool, int | None]:
        """A disqualified team loses its tie whatever the score, and a team that has left plays no deciding game."""
        if outcome.verdict == TieVerdict.UNFINISHED:
            return False, None
        if outcome.verdict == TieVerdict.BOTH_ABSENT:
            return True, None
        if outcome.winner is not None and self.teams[outcome.winner].status != Team.Status.DISQUALIFIED:
            return True, outcome.winner
        present = [team for team in outcome.totals if not self.teams[team].is_out]
        return (False, None) if len(present) == 2 else (True, next(iter(present), None))

    def runs(self, ties: Sequence[pairing.Tie]) -> dict[int, ranking.Run]:
        """Tells how far each team has gone. Those who went further come first, and then by order of entry."""
        over, last_ties = pairing.stage_places(ties), {team: tie for tie in ties for team in tie.teams}
        last_legs = {team: legs for tie in ties if (legs := self.legs.get(frozenset(tie.teams))) for team in tie.teams}
        runs = {}
        for team in sorted(last_ties, key=lambda team: (-last_ties[team].stage, self.teams[team].number)):
            if team in over:
                runs[team] = ranking.Run(over[team], over[team], self.was_absent(team, last_legs.get(team, ())))
            elif last_ties[team].third_place:
                runs[team] = ranking.Run(3, 4)
            else:
                runs[team] = ranking.Run(1, 2 ** (self.knockout.stages - last_ties[team].stage) + 1)
        return runs

    def was_absent(self, team: int, legs: Sequence[ranking.Match]) -> bool:
        came = (ranking.match_outcome(leg, self.settings).attended[leg.away == team] for leg in legs)
        return bool(legs) and not any(came)

    def in_full(self, tie: pairing.Tie) -> Tie:
        both: Both = frozenset(tie.teams)
        legs, outcome = self.legs.get(both, []), self.outcomes.get(both)
        upper, lower = (self.line(team, tie, legs, outcome) if team else None for team in (tie.upper, tie.lower))
        return Tie(
            tie.stage,
            tie.position,
            pairing.stage_name(tie.stage, self.knockout.stages, third_place=tie.third_place),
            upper,
            lower,
            tie.decided,
            self.teams[tie.winner] if tie.winner else None,
            tie.third_place,
            outcome.verdict if outcome else None,
            tuple(leg.id for leg in legs),
            both in self.overturned,
        )

    def line(
        self, team: int, tie: pairing.Tie, legs: Sequence[ranking.Match], outcome: ranking.TieOutcome | None
    ) -> TieSide:
        if outcome is None:
            return TieSide(self.teams[team], self.seeds[team], team == tie.winner)
        scores = []
        for leg in legs:
            if leg.is_settled or any(game.state != ranking.GameState.WAITING for game in leg.games):
                match = ranking.match_outcome(leg, self.settings)
                score = match.games_won if self.settings.scored_in_games or match.without_points else match.running
                scores.append(score[leg.away == team])
        total = outcome.totals[team]
        won = team == tie.winner
        return TieSide(self.teams[team], self.seeds[team], won, tuple(scores), total.games_won, total.points)

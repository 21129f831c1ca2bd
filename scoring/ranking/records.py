"""Each team's tournament, round by round: what every criterion is read from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import inf
from operator import attrgetter
from typing import NamedTuple

from scoring.ranking.byes import NOTHING, bye_tally, mean
from scoring.ranking.outcomes import MatchOutcome, match_outcome
from scoring.ranking.results import Match, Results, Settings, Team
from scoring.ranking.tally import Tally, add_up
from tournaments.choices import Bye


class Source(StrEnum):
    """Where a line of a team's record comes from."""

    MATCH = "match"  # finished, with at least one game played
    IN_GAMES = "in_games"  # finished by a result in games alone, so it has no points
    AWARDED = "awarded"  # played, and then given to one side as if by walkover
    UNFINISHED = "unfinished"  # only its official games count so far
    WALKOVER = "walkover"  # the team came, but no game was played
    FORFEIT = "forfeit"  # the team was absent from every game
    BYE = "bye"
    LEFT_OUT = "left_out"  # the team was in no match of the round
    ADJUSTMENT = "adjustment"
    ANNULLED = "annulled"  # a match of a team whose matches count for nobody


MISSED = frozenset({Source.FORFEIT, Source.LEFT_OUT})
PLAYED = frozenset({Source.MATCH, Source.IN_GAMES, Source.AWARDED})
PLAYED_OR_GIVEN = PLAYED | {Source.WALKOVER, Source.FORFEIT}


class RecordLine(NamedTuple):
    round: int
    source: Source
    tally: Tally
    opponents: tuple[int, ...] = ()  # two where partners change
    match: int | None = None
    adjustment: int | None = None


@dataclass(slots=True)
class TeamRecord:
    team: Team
    lines: list[RecordLine] = field(default_factory=list)
    total: Tally = NOTHING
    last_appearance: int = 0
    worth_as_opponent: int = 0
    # The lines that are a meeting with their opponent for the tie-breaks, and not a round without play.
    meeting_sources: frozenset[Source] = PLAYED
    opponents_per_match: int = 1
    live_points: int = 0
    games_playing: int = 0
    games_pending: int = 0


Records = dict[int, TeamRecord]
Outcomes = Sequence[tuple[Match, MatchOutcome]]


def outcomes_of(results: Results, after_round: int | None = None) -> Outcomes:
    return [
        (match, match_outcome(match, results.settings))
        for match in results.matches
        if after_round is None or match.round <= after_round
    ]


def rounds_that_count(outcomes: Outcomes) -> set[int]:
    """Returns the rounds whose byes and absences count, and the walkovers against a team that has left.

    A round can be published weeks ahead, so it counts once one of its matches has been played out.
    A withdrawal can leave a round with nothing to play, and such a round counts once play has got to it.
    """
    played = {
        match.round
        for match, outcome in outcomes
        if match.away is not None and outcome.finished and not outcome.walkover
    }
    unfinished = {match.round for match, outcome in outcomes if not outcome.finished}
    last_played = max(played, default=0)
    first_ahead = min((number for number in unfinished if number > last_played), default=inf)
    return played | ({match.round for match, _ in outcomes if match.round < first_ahead} - unfinished)


def walkovers_ahead(results: Results, after_round: int | None = None) -> set[int]:
    """Returns the matches that a team lost by leaving, in the rounds that do not count yet."""
    if not any(team.has_left for team in results.teams):
        return set()
    outcomes = outcomes_of(results, after_round)
    return _walkovers_ahead(results, outcomes, rounds_that_count(outcomes))


def _walkovers_ahead(results: Results, outcomes: Outcomes, counted: set[int]) -> set[int]:
    left = {team.id for team in results.teams if team.has_left}
    return {
        match.id
        for match, outcome in outcomes
        if outcome.walkover and match.round not in counted and any(left.intersection(side) for side in match.sides)
    }


def team_records(results: Results, outcomes: Outcomes, after_round: int | None = None) -> Records:
    """`outcomes` are those up to `after_round`. They are passed in so that several tables can share them."""
    records = {team.id: TeamRecord(team) for team in results.teams}
    counted = rounds_that_count(outcomes)
    ahead = _walkovers_ahead(results, outcomes, counted)
    outcomes = _without_the_annulled(records, outcomes, results.annulled_matches)
    for match, outcome in outcomes:
        if match.away is not None and match.id not in ahead:
            home, away = match.sides
            for team in home:
                _enter_match(records[team], match, outcome, 0, away)
            for team in away:
                _enter_match(records[team], match, outcome, 1, home)
    byes = [match for match, _ in outcomes if match.away is None and match.round in counted]
    _enter_byes(records, byes, results.settings)
    _enter_absences(records, counted)
    for change in results.adjustments:
        if after_round is None or change.round <= after_round:
            tally = Tally(points=change.points, match_points=change.match_points)
            records[change.team].lines.append(RecordLine(change.round, Source.ADJUSTMENT, tally, adjustment=change.id))
    for record in records.values():
        _close(record, results.settings)
    return records


def _without_the_annulled(records: Records, outcomes: Outcomes, annulled: set[int]) -> Outcomes:
    """Enters each annulled match as a line of no worth, and returns the other matches."""
    if not annulled:
        return outcomes
    for match, _ in outcomes:
        if match.id in annulled:
            for teams, opponents in match.sides, match.sides[::-1]:
                for team in teams:
                    records[team].lines.append(RecordLine(match.round, Source.ANNULLED, NOTHING, opponents, match.id))
    return [(match, outcome) for match, outcome in outcomes if match.id not in annulled]


def _enter_match(
    record: TeamRecord, match: Match, outcome: MatchOutcome, side: int, opponents: tuple[int, ...]
) -> None:
    if not outcome.finished:
        source = Source.UNFINISHED
        record.live_points += outcome.live[side]
        record.games_playing += outcome.games_playing
        record.games_pending += outcome.games_pending
    elif outcome.awarded:
        source = Source.AWARDED
    elif outcome.without_points:
        source = Source.IN_GAMES
    elif not outcome.walkover:
        source = Source.MATCH
    else:
        source = Source.WALKOVER if outcome.attended[side] else Source.FORFEIT
    if outcome.attended[side]:
        record.last_appearance = max(record.last_appearance, match.round)
    record.lines.append(RecordLine(match.round, source, outcome.away if side else outcome.home, opponents, match.id))


def _enter_byes(records: Records, byes: Sequence[Match], settings: Settings) -> None:
    field_mean = None
    for bye in byes:
        record = records[bye.home]
        average = NOTHING
        if settings.bye == Bye.AVERAGE:
            if played := _played(record):
                average = _mean_of(played)
            else:
                average = field_mean = field_mean or _mean_of([t for one in records.values() for t in _played(one)])
        tally = bye_tally(settings, bye.target, average, no_fourth=bye.no_fourth)
        record.lines.append(RecordLine(bye.round, Source.BYE, tally, match=bye.id))
        record.last_appearance = max(record.last_appearance, bye.round)


def _played(record: TeamRecord) -> list[RecordLine]:
    return [line for line in record.lines if line.source in (Source.MATCH, Source.IN_GAMES)]


def _mean_of(played: Sequence[RecordLine]) -> Tally:
    """Takes the points from the matches that have them."""
    known = mean([line.tally for line in played if line.source is Source.MATCH])
    points = {"points": known.points, "points_against": known.points_against, "effectiveness": known.effectiveness}
    return mean([line.tally for line in played])._replace(**points)


def _enter_absences(records: Records, counted: set[int]) -> None:
    """A small group ends before a large one, and its teams have not missed the rounds that it never had."""
    rounds_of_group: dict[int | None, set[int]] = defaultdict(set)
    rounds_of_team = {team: {line.round for line in record.lines} for team, record in records.items()}
    for team, record in records.items():
        rounds_of_group[record.team.group] |= rounds_of_team[team] & counted
    for team, record in records.items():
        missed = rounds_of_group[record.team.group] - rounds_of_team[team]
        record.lines.extend(RecordLine(number, Source.LEFT_OUT, NOTHING) for number in missed)


def _close(record: TeamRecord, settings: Settings) -> None:
    record.lines.sort(key=attrgetter("round"))
    record.total = add_up([line.tally for line in record.lines])
    record.worth_as_opponent = record.total.match_points
    record.opponents_per_match = settings.entrants_per_side
    if settings.all_meet:
        record.meeting_sources = PLAYED_OR_GIVEN
        return
    # Only some teams meet one that goes home early, and it should not drag down their tie-breaks.
    _, draw, _ = settings.match_points
    record.worth_as_opponent += sum(
        draw - line.tally.match_points
        for line in record.lines
        if line.round > record.last_appearance and line.source in MISSED
    )

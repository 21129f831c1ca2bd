"""A draft as the director checks it: why each match was made, and what deserves a second look."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.refusals import Refusal
from desk.rounds.pairing_up import is_outdated, seeds_of
from scoring import ranking
from scoring.loading import results_of
from scoring.ranking.attendance import teams_that_played
from tournaments.groups import groups_of
from tournaments.models import MATCH_TEAMS, Match, Round, Team, Tournament, any_of
from tournaments.names import name_key
from tournaments.pairing import BY_HAND, explain, rematches
from tournaments.pairing.history import PastTables
from tournaments.past_rounds import history_of, pairing_of
from tournaments.schedule import first_phase_rounds
from tournaments.systems import system_of

TEAMS_NAMED = 12


@dataclass(frozen=True)
class CheckedMatch:
    match: Match
    last_table: int | None
    why: str
    warnings: list[str]


@dataclass(frozen=True)
class CheckedDraft:
    round: Round
    matches: list[CheckedMatch]
    warnings: list[str]
    # The teams that have not checked in.
    missing: list[Team]
    outdated: bool
    # Why it cannot be published now; empty if it can.
    obstacle: str

    @property
    def sittings(self) -> int:
        return max((checked.match.sitting for checked in self.matches), default=1)

    @property
    def doubtful(self) -> int:
        return sum(bool(checked.warnings) for checked in self.matches)


def check_draft(draft: Round) -> CheckedDraft:
    matches = list(draft.matches.select_related(*MATCH_TEAMS))
    try:
        outdated, obstacle = is_outdated(draft), ""
    except Refusal as refusal:
        outdated, obstacle = False, refusal.message
    missing = missing_from(draft)
    warnings = list(_round_warnings(draft, matches, missing))
    return CheckedDraft(draft, _checked_matches(draft, matches), warnings, missing, outdated, obstacle)


def unseen_warnings(round: Round) -> list[str]:
    """Returns what its draft would have said, for a round that was published without one."""
    checked = _checked_matches(round, list(round.matches.select_related(*MATCH_TEAMS)))
    warnings = [f"{each.match}: {warning}" for each in checked for warning in each.warnings]
    # Before round 1 the desk has said who is missing.
    missing = missing_from(round) if round.number > 1 else []
    return [*filter(None, [check_in_warning(missing), _never_played_warning(round)]), *warnings]


def rematch_warning(tournament: Tournament) -> str:
    most = system_of(tournament).rounds_without_rematch(tournament)
    message = tournament.entrant.desk_words.must_repeat
    return message % {"number": most + 1} if most else ""


def no_round_warning(team: Team) -> str:
    """Warns of a team that has been entered when there is no round left to pair it in."""
    tournament = team.tournament
    if not 0 < first_phase_rounds(tournament) <= tournament.round_set.published().count():
        return ""
    return _("Every round has been paired, so %(team)s has no match unless you seat it in the round under way.") % {
        "team": team
    }


def not_checked_in(tournament: Tournament) -> list[Team]:
    """Lists the teams that have not checked in, or nobody where check-in is not in use."""
    teams = list(tournament.teams.playing())
    missing = [team for team in teams if not team.checked_in]
    return missing if len(missing) < len(teams) else []


def missing_from(round: Round) -> list[Team]:
    """The teams that have not checked in, and for which this round would be the first."""
    missing = not_checked_in(round.tournament)
    matches = Match.objects.filter(any_of(MATCH_TEAMS, missing), round__number__lte=round.number)
    latest_first = matches.order_by("-round__number").values_list("round__number", *MATCH_TEAMS)
    first_round = {team: number for number, *teams in latest_first for team in teams}
    return [team for team in missing if first_round.get(team.pk) == round.number]


def check_in_warning(missing: Sequence[Team]) -> str:
    message = ngettext("%(teams)s has not checked in.", "These have not checked in: %(teams)s.", len(missing))
    return message % {"teams": _named(missing)} if missing else ""


def left_out_warning(round: Round, besides: Sequence[Team] = ()) -> str:
    """Names those who have neither a match nor a bye. In a knockout they go through instead."""
    if round.knockout:
        return ""
    tournament = round.tournament
    paired = {team for teams in round.matches.values_list(*MATCH_TEAMS) for team in teams}
    # A group that has played all its rounds is not left out.
    due = {team for group in groups_of(tournament) if paired.intersection(group) for team in group} - paired
    left_out = [team for team in tournament.teams.playing() if team.pk in due and team not in besides]
    message = ngettext(
        "%(teams)s is in no match, and gets nothing for this round.",
        "These are in no match, and get nothing for this round: %(teams)s.",
        len(left_out),
    )
    return message % {"teams": _named(left_out)} if left_out else ""


def _checked_matches(round: Round, matches: Sequence[Match]) -> list[CheckedMatch]:
    tournament = round.tournament
    history = [] if round.knockout else history_of(tournament)[: round.number - 1]
    repeated = set(rematches(map(pairing_of, matches), history, cycles=system_of(tournament).meetings))
    seen = {team for pairings in history for match in pairings for team in match.teams}
    words, system = tournament.entrant.desk_words, system_of(tournament)
    if tournament.entrant.is_individual:
        # Several rest in each round, so it is soon everybody's second turn.
        rests = PastTables(history).rests
        playing = [team for match in matches if not match.is_bye for team in match.team_ids if team in seen]
        fewest = min((rests[team] for team in playing), default=0)
        repeated = {each for each in repeated if each.away is not None or rests[each.home] > fewest}
    checked = []
    for match in matches:
        last_table = match.first_table and match.first_table + tournament.entrant.pairs_per_side - 1
        warnings = list(_match_warnings(round, match, last_table))
        if pairing_of(match) in repeated and (match.is_bye or system.avoids_repeats(tournament)):
            warnings.append(str(words.rested_before if match.is_bye else words.met_before))
        if match.is_bye and history and seen.isdisjoint(match.team_ids) and system.follows_standings:
            warnings.append(str(words.bye_on_entering))
        checked.append(CheckedMatch(match, last_table, explain(match.why), warnings))
    return checked


def _match_warnings(draft: Round, match: Match, last_table: int | None) -> Iterator[str]:
    if match.is_bye:
        return
    entrant = draft.tournament.entrant
    clubs = [name_key(team.club) for team in match.teams if team.club]
    if draft.number <= draft.tournament.clubs_apart and len(set(clubs)) < len(clubs):
        yield str(entrant.desk_words.clubmates)
    # Away pairs move between the tables of a match of teams.
    moving = () if entrant.is_individual else match.away_side.teams
    for team in match.teams:
        pin = team.pinned_table
        if team.is_out:
            yield entrant.desk_words.has_left % {"team": team}
        elif pin and (team in moving or not (match.first_table or 0) <= pin <= (last_table or 0)):
            yield _("%(team)s is pinned to table %(table)s, but would have to move.") % {"team": team, "table": pin}


def _round_warnings(draft: Round, matches: Sequence[Match], missing: Sequence[Team]) -> Iterator[str]:
    tournament = draft.tournament
    if missing:
        yield check_in_warning(missing)
    if draft.knockout:
        if draft.seeds and tournament.playoff:
            yield from _level_at_the_cut(tournament, seeds_of(draft))
            yield from filter(None, [_never_played_warning(draft)])
        return
    yield from filter(None, [rematch_warning(tournament)])
    yield from filter(None, [left_out_warning(draft)])
    if system_of(tournament).is_scheduled and any(match.why == BY_HAND for match in matches):
        yield _("If this round leaves the schedule, the later rounds are planned again from the matches still owed.")


def _never_played_warning(round: Round) -> str:
    if not (round.seeds and round.tournament.playoff):
        return ""
    idle = set(seeds_of(round)) - teams_that_played(results_of(round.tournament))
    teams = list(round.tournament.teams.filter(pk__in=idle))
    message = ngettext(
        "%(teams)s is in the playoff without having played a game.",
        "These are in the playoff without having played a game: %(teams)s.",
        len(teams),
    )
    return message % {"teams": _named(teams)} if teams else ""


def _level_at_the_cut(tournament: Tournament, seeds: Sequence[int]) -> Iterator[str]:
    teams, through = tournament.teams.in_bulk(), set(seeds)
    for rows in ranking.group_standings(results_of(tournament)).values():
        for rank in sorted({row.rank for row in rows if row.team in through}):
            level = [teams[row.team] for row in rows if row.rank == rank and not teams[row.team].is_out]
            if any(team.pk not in through for team in level):
                message = _("These are level on every criterion, and not all of them go on: %(teams)s.")
                yield message % {"teams": _named(level)}


def _named(teams: Sequence[Team]) -> str:
    return ", ".join(team.name for team in teams[:TEAMS_NAMED]) + ("…" if len(teams) > TEAMS_NAMED else "")

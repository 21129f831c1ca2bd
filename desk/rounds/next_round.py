"""What the next round is paired from, and what stands in its way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.refusals import Conflict, Refusal
from gameplay.match_facts import confirmation_notice, results_to_confirm
from gameplay.models import OPEN_STATES, Game
from scoring import ranking
from scoring.bracket import bracket_of
from scoring.loading import results_of
from scoring.ranking.attendance import walkover_winners
from tournaments import limits, pairing
from tournaments.models import Tournament
from tournaments.pairing import Pairing
from tournaments.past_rounds import history_of
from tournaments.schedule import first_phase_rounds, has_knockout, knockout_size, planned_rounds
from tournaments.systems import KNOCKOUT, NextRound, system_of
from tournaments.systems.interface import too_few_teams

TABLES_NAMED = 8


def number_due(tournament: Tournament) -> int | None:
    """Returns the next round to publish, if there is one."""
    due = tournament.round_set.published().count() + 1
    if due > min(planned_rounds(tournament), limits.ROUNDS):
        return None
    bracket = bracket_of(tournament) if has_knockout(tournament) else None
    return None if bracket and bracket.decided else due


def next_round_of(tournament: Tournament, number: int, seeds: Sequence[int] = ()) -> NextRound:
    """Refuses if round `number` cannot be paired now. `seeds` take the place of a new knockout's own."""
    _check_number(tournament, number)
    present = list(tournament.teams.by_seed().playing().values_list("pk", flat=True))
    if number > first_phase_rounds(tournament):
        return _knockout_round(tournament, present, seeds)
    system, history = system_of(tournament), history_of(tournament)
    if not system.follows_standings or not history:
        return system.next_round(tournament, history, present)
    _check_finished(tournament, but_for_put_off=True)
    results = results_of(tournament)
    ranked = [row.team for row in ranking.standings(results, among=present)]
    return replace(system.next_round(tournament, history, ranked), walkover_winners=walkover_winners(results))


def check_teams(tournament: Tournament, pairings: Sequence[Pairing], field: str = "matches") -> None:
    names = dict(tournament.teams.values_list("pk", "name"))
    listed = Counter(team for match in pairings for team in match.teams)
    if not listed:
        raise Refusal(_("A round needs at least one match."), field=field)
    for match in pairings:
        _check_sides(tournament, match, field)
    for team, times in listed.items():
        if team not in names:
            raise no_such_entrant(tournament, team, field)
        if times > 1:
            raise Refusal(_("%(team)s is in the round twice.") % {"team": names[team]}, field=field)


def no_such_entrant(tournament: Tournament, team: int, field: str) -> Refusal:
    return Refusal(tournament.entrant.desk_words.unknown % {"team": team}, field=field)


def _check_sides(tournament: Tournament, match: Pairing, field: str) -> None:
    if not tournament.entrant.is_individual:
        if match.home_partner is not None or match.away_partner is not None:
            message = _("Partners are fixed in this tournament, so a match is written [HOME, AWAY].")
            raise Refusal(message, code="partners_fixed", field=field)
    elif len(match.teams) != (1 if match.away is None else 4):
        message = _("A table is written [[PLAYER, PARTNER], [PLAYER, PARTNER]], and a rest [PLAYER, null].")
        raise Refusal(message, code="four_to_a_table", field=field)


def playoff_order(tournament: Tournament, present: Sequence[int]) -> list[int]:
    """Returns the seeds of the playoff, by the standings."""
    results = results_of(tournament)
    ranked = ranking.across_groups(results, present)
    tables = ranking.group_standings(results).values() if tournament.groups > 1 else ()
    groups = [[row.team for row in rows] for rows in tables]
    return list(pairing.playoff_seeds(ranked, knockout_size(tournament), groups))


def _check_number(tournament: Tournament, number: int) -> None:
    if tournament.teams.count() < 2:
        raise too_few_teams(tournament)
    due = tournament.round_set.published().count() + 1
    if number != due:
        raise wrong_round(due)
    check_round_limit(number)
    if number == 1:
        system_of(tournament).check_start(tournament)
    if number > planned_rounds(tournament):
        raise too_few_teams(tournament) if number == 1 else no_rounds_left()


def check_round_limit(number: int) -> None:
    if number > limits.ROUNDS:
        message = _("A tournament cannot have more than %(limit)s rounds.")
        raise Refusal(message % {"limit": limits.ROUNDS}, code="limit", field="number")


def wrong_round(due: int) -> Conflict:
    return Conflict(_("The next round is round %(number)s.") % {"number": due}, code="skipped", field="number")


def no_rounds_left() -> Conflict:
    return Conflict(_("Every round of the tournament has been paired."), code="no_rounds_left", field="number")


def _knockout_round(tournament: Tournament, present: Sequence[int], seeds: Sequence[int]) -> NextRound:
    if bracket := bracket_of(tournament):
        if bracket.decided:
            raise no_rounds_left()
        if len(bracket.history) % tournament.legs == 0:
            _check_finished(tournament)
            if level := bracket.deciding_games_due:
                raise Conflict(level[0], code="tie_undecided")
        basis = KNOCKOUT.next_round(tournament, bracket.history, present)
        return replace(basis, knockout=bracket.knockout, winners=bracket.winners)
    _check_finished(tournament)
    seeds = seeds or (playoff_order(tournament, present) if tournament.playoff else present)
    return replace(KNOCKOUT.next_round(tournament, (), seeds), present=present)


def _check_finished(tournament: Tournament, *, but_for_put_off: bool = False) -> None:
    games = Game.objects.filter(match__round__tournament=tournament, state__in=OPEN_STATES)
    results = results_to_confirm(tournament.pk)
    if but_for_put_off:
        games, results = games.filter(match__postponed=False), results.filter(match__postponed=False)
    if result := results.first():
        raise Conflict(confirmation_notice(result), code="unfinished")
    places = list(
        games.values_list("match__round__number", "table").order_by("match__round__number", "table").distinct()
    )
    if not places:
        return
    round = places[0][0]
    if tournament.is_league and (game := games.filter(match__round__number=round).first()):
        unfinished = _("Round %(round)s is not finished: %(match)s has a game to play or to confirm.")
        raise Conflict(unfinished % {"round": round, "match": game.match}, code="unfinished")
    tables = [str(table) for number, table in places if number == round]
    message = ngettext(
        "Round %(round)s is not finished: table %(tables)s has a game to play or to confirm.",
        "Round %(round)s is not finished: tables %(tables)s have games to play or to confirm.",
        len(tables),
    )
    named = ", ".join(tables[:TABLES_NAMED]) + ("…" if len(tables) > TABLES_NAMED else "")
    raise Conflict(message % {"round": round, "tables": named}, code="unfinished")


def check_chosen(tournament: Tournament, teams: Sequence[int]) -> None:
    """Refuses teams that the tournament lacks, and one that is chosen twice."""
    known = set(tournament.teams.values_list("pk", flat=True))
    if unknown := [team for team in teams if team not in known]:
        raise no_such_entrant(tournament, unknown[0], "teams")
    if len(set(teams)) < len(teams):
        raise Refusal(str(tournament.entrant.desk_words.choose_two), field="teams")

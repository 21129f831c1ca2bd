"""Refuses the values that a setting's column allows, but the other settings or the play so far do not."""

from django.db.models import Count
from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from gameplay.models import OPEN_STATES, Game, MatchResult
from scoring.ranking import CRITERIA
from tournaments import limits
from tournaments.choices import MatchBy, System
from tournaments.models import Tournament
from tournaments.systems import system_of


def target_is_in_range(tournament: Tournament) -> None:
    if tournament.game_rules.target > limits.TARGET:
        message = _("A target cannot be over %(limit)s.")
        raise Refusal(message % {"limit": limits.TARGET}, code="limit", field="options")


def league_has_fixed_sides(tournament: Tournament) -> None:
    if tournament.league and tournament.entrant.is_individual:
        raise Refusal(_("Where partners change, everyone plays in one hall, so it is no league."), field="league")


def single_match_is_all(tournament: Tournament) -> None:
    if not tournament.single_match:
        return
    if tournament.league:
        raise Refusal(_("Tick only one of these two."), field="single_match")
    one_meeting = tournament.system == System.ROUND_ROBIN and tournament.groups == 1 and not tournament.playoff
    if not one_meeting or tournament.entrant.is_individual:
        message = _("A single match is a round robin of two, with fixed partners, no groups and no playoff.")
        raise Refusal(message, field="single_match")


def two_teams_at_most(stored: Tournament, wanted: Tournament) -> None:
    if wanted.single_match and stored.teams.count() > 2:
        raise Conflict(_("A single match has only two teams."), code="single_match", field="single_match")


def playoff_has_a_match(tournament: Tournament) -> None:
    if tournament.playoff == 1:
        raise Refusal(_("A playoff needs at least two teams."), field="playoff")


def tables_hold_a_match(tournament: Tournament) -> None:
    if tournament.tables and tournament.tables < tournament.entrant.pairs_per_side:
        raise Refusal(_("A match needs a table for each pair of a team."), field="tables")


def match_points_fall(tournament: Tournament) -> None:
    if not _is_falling(tournament.match_points, 3):
        message = _("Give three whole numbers, none above the one before: for a win, a draw and a loss.")
        raise Refusal(message, field="match_points")


def walkover_score_falls(tournament: Tournament) -> None:
    if tournament.walkover_score is not None and not _is_falling(tournament.walkover_score, 2):
        message = _("Give two whole numbers: the score of the pair that came, then that of the absent pair.")
        raise Refusal(message, field="walkover_score")


def match_can_end_early(tournament: Tournament) -> None:
    if tournament.stop_when_decided and tournament.match_by != MatchBy.GAMES:
        raise Refusal(_("Only a match that is won by games can end early."), field="stop_when_decided")


def criteria_are_known(tournament: Tournament) -> None:
    for place, name in enumerate(tournament.ranking):
        if name not in CRITERIA:
            message = _("“%(name)s” is not one of the criteria: %(known)s.")
            raise Refusal(message % {"name": name, "known": ", ".join(CRITERIA)}, field="ranking")
        if name in tournament.ranking[:place]:
            raise Refusal(_("“%(name)s” is in the ranking twice.") % {"name": CRITERIA[name].label}, field="ranking")


def published_rounds_stay(stored: Tournament, wanted: Tournament) -> None:
    published = stored.round_set.published().count()
    if wanted.rounds and wanted.rounds < published and not system_of(wanted).places_by_stage:
        message = _("Round %(number)s has been published, so the tournament cannot be shorter than that.")
        raise Conflict(message % {"number": published}, code="fixed", field="rounds")


def entrants_still_fit(stored: Tournament, wanted: Tournament) -> None:
    if stored.entrant.is_individual == wanted.entrant.is_individual:
        return
    if stored.entrant.is_individual and stored.teams.exists():
        message = _(
            "Players have been entered one by one, so partners cannot be fixed. Remove them, or make a new tournament."
        )
        raise Conflict(message, code="other_entrants", field="partners")
    sized = stored.teams.annotate(size=Count("players__position"))
    if team := sized.exclude(size=1).order_by("number").first():
        message = _(
            "%(team)s is not one player, so partners cannot change. Remove the teams, or make a new tournament."
        )
        raise Conflict(message % {"team": team}, code="other_entrants", field="partners")


def tables_in_use_stay(stored: Tournament, wanted: Tournament) -> None:
    games = Game.objects.filter(match__round__tournament=stored, state__in=OPEN_STATES)
    if wanted.tables and (game := games.filter(table__gt=wanted.tables).order_by("table").last()):
        message = _("Table %(number)s still has a game to play.")
        raise Conflict(message % {"number": game.table}, code="table_in_use", field="tables")


def results_in_games_stay(stored: Tournament, wanted: Tournament) -> None:
    results = MatchResult.objects.current().filter(match__round__tournament=stored)
    if wanted.match_by != MatchBy.GAMES and (result := results.first()):
        message = _("%(match)s (%(round)s) has a result in games alone, so matches cannot be won by points.")
        facts = {"match": result.match, "round": result.match.round}
        raise Conflict(message % facts, code="results_in_games", field="match_by")


def _is_falling(numbers: list[int], length: int) -> bool:
    in_range = all(0 <= number <= limits.POINTS for number in numbers)
    return len(numbers) == length and in_range and numbers == sorted(numbers, reverse=True)

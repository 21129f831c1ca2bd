"""The doors for a round: draft it, publish it with its games, change its terms, take it back."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.long_work import step_aside, with_progress
from common.refusals import Conflict, Refusal
from desk.backups import back_up_before_round
from desk.rounds.empty_seats import fill_empty_seats
from desk.rounds.next_round import check_round_limit, check_teams, next_round_of
from desk.rounds.pairing_up import is_outdated, pair_ahead, pair_and_seat, seeds_of, step_aside_to_pair
from desk.rounds.table_plan import check_seats, seated_matches, set_out_tables
from gameplay.changes import give_walkovers, rescore
from gameplay.clocks import clocks_in
from gameplay.event_size import has_many_teams
from gameplay.match_facts import BEGUN_OR_SETTLED, SETTLED
from gameplay.models import Award, Game, Hand, MatchResult
from gameplay.rescoring import Ahead, count_ahead, terms_by_round, terms_of
from gameplay.results import given_for_leaving
from gameplay.seating import create_games
from tournaments.actors import Actor
from tournaments.changes import action, changing, check_not_finished, differences, log
from tournaments.groups import groups_of
from tournaments.logged_matches import as_logged
from tournaments.models import LogEntry, Round, Team, Tournament
from tournaments.models.checks import check_fields
from tournaments.pairing import Pairing, snake_groups
from tournaments.schedule import first_phase_rounds, knockout_size
from tournaments.snapshot import snapshot_of
from tournaments.systems import system_of

DRAFTED = action("round.drafted", gettext_lazy("Round drafted"))
PUBLISHED = action("round.published", gettext_lazy("Round published"))
CHANGED = action("round.changed", gettext_lazy("Round changed"))
TAKEN_BACK = action("round.taken_back", gettext_lazy("Round taken back"))

TERMS = ("target", "time_limit", "starts_at")
# The whole schedule of more teams takes over a second.
SCHEDULED_IN_PLACE = 16


def publish_round(
    tournament_id: int,
    number: int,
    by: Actor,
    by_hand: Sequence[Pairing] | None = None,
    *,
    even_if_outdated: bool = False,
    **terms: Any,
) -> tuple[Round, bool]:
    """Publishes the matches given, or else the draft, or else a fresh pairing. `terms` are among `TERMS`.

    Returns the round and whether it is new. Asking by number makes a second press of the button harmless.
    """
    _set_terms(Round(), terms)
    step_aside_to_pair(tournament_id)
    ahead = pair_ahead(tournament_id, number, unless_drafted=True) if by_hand is None else None
    if ahead:
        # A large backup is slow. The call under the lock makes another only if something has changed since.
        back_up_before_round(Tournament.objects.get(pk=tournament_id), number)
    with changing(tournament_id) as tournament:
        if by_hand is not None:
            check_teams(tournament, by_hand)
        round = tournament.round_set.filter(number=number).first()
        if round and round.published_at:
            _check_same(round, by_hand, terms)
            return round, False
        if round and by_hand is None:
            _check_draft(round, even_if_outdated)
        else:
            seeds = seeds_of(round) if round and tournament.playoff else ()
            extra = system_of(tournament).extra_round(tournament, number, by_hand) if by_hand else None
            round = pair_and_seat(tournament, number, by_hand, ahead, seeds, extra)
        _set_terms(round, terms)
        back_up_before_round(tournament, number)
        round.published_at = timezone.now()
        round.save()
        if number == 1:
            _store_groups(tournament)
        set_out_tables(round)
        create_games(round)
        log(tournament, by, PUBLISHED, round_number=number, after=matches_for_the_log(round))
        fill_empty_seats(round)
        give_walkovers(Game.objects.filter(match__round=round))
        return round, True


def publish_schedule(tournament_id: int, by: Actor) -> None:
    """Publishes all that is left of a round robin, as a league does before its season."""
    step_aside_to_schedule(tournament_id)
    with changing(tournament_id) as tournament:
        if not system_of(tournament).is_scheduled:
            raise Conflict(_("Only a round robin can be published ahead of its results."), code="not_a_round_robin")
        left = range(tournament.round_set.published().count() + 1, max(first_phase_rounds(tournament), 1) + 1)
        for number in left[-1:]:
            check_round_limit(number)
        for number in with_progress(left, len(left), _("Publishing the rounds…")):
            publish_round(tournament_id, number, by)
            # A round robin of individuals that has left its schedule can end sooner than was reckoned.
            if number >= first_phase_rounds(tournament):
                break


def step_aside_to_schedule(tournament_id: int) -> None:
    if Team.objects.filter(tournament=tournament_id).count() > SCHEDULED_IN_PLACE:
        step_aside(_("Publishing the rounds…"))


def draft_round(
    tournament_id: int, number: int, by: Actor, by_hand: Sequence[Pairing] | None = None, seeds: Sequence[int] = ()
) -> Round:
    """Pairs the round for the desk's eyes, in place of any earlier draft. `seeds` choose and order a playoff."""
    step_aside_to_pair(tournament_id)
    ahead = pair_ahead(tournament_id, number, unless_drafted=False) if by_hand is None and not seeds else None
    with changing(tournament_id) as tournament:
        earlier = tournament.round_set.filter(number=number).first()
        if earlier and earlier.published_at:
            raise Conflict(_("Round %(number)s has been published.") % {"number": number}, code="published")
        if seeds:
            _check_seeds(tournament, number, seeds)
        if by_hand is not None:
            check_teams(tournament, by_hand)
            seeds = seeds or (seeds_of(earlier) if earlier and tournament.playoff else ())
        round = pair_and_seat(tournament, number, by_hand, ahead, seeds)
        log(tournament, by, DRAFTED, round_number=number, after=matches_for_the_log(round))
        return round


def change_round(
    tournament_id: int, number: int, terms: Mapping[str, Any], by: Actor, ahead: Ahead | None = None
) -> Round:
    """A new target scores the round's games again. A caller who takes the lock first brings `ahead`."""
    ahead = count_for_round(tournament_id, number, terms) if ahead is None else ahead
    with changing(tournament_id) as tournament:
        round, scored_under = round_of(tournament, number), terms_by_round(tournament)
        before = {name: getattr(round, name) for name in TERMS}
        _set_terms(round, terms)
        if changed := differences(before, dict(terms)):
            round.save()
            rescore(tournament, scored_under, ahead)
            log(tournament, by, CHANGED, round_number=number, **changed)
        return round


def count_for_round(tournament_id: int, number: int, terms: Mapping[str, Any]) -> Ahead:
    """Counts a large round under its new target, with no lock."""
    if not has_many_teams(tournament_id):
        return {}
    with snapshot_of(tournament_id) as tournament:
        check_not_finished(tournament)
        round, before = round_of(tournament, number), terms_by_round(tournament)
        _set_terms(round, terms)
        if round.published_at is None or terms_of(round) == before[round.pk]:
            return {}
        step_aside(_("Counting the games…"))
        return count_ahead([round], before)


def take_back_round(tournament_id: int, number: int, by: Actor) -> None:
    """The latest round becomes a draft again, if nobody has entered a result in it."""
    if has_many_teams(tournament_id):
        step_aside(_("Taking the round back…"))
    with changing(tournament_id) as tournament:
        round = round_of(tournament, number)
        if round.published_at is None:
            return
        if tournament.round_set.published().filter(number__gt=number).exists():
            raise Conflict(_("Only the latest round can be taken back."), code="not_latest")
        if game := games_with_results(round).first():
            if tournament.is_league:
                message = _("Round %(number)s has results, so it cannot be taken back. One is in %(match)s.")
                raise Conflict(message % {"number": number, "match": game.match}, code="has_results")
            message = _("Round %(number)s has results, so it cannot be taken back. One is at table %(table)s.")
            raise Conflict(message % {"number": number, "table": game.table}, code="has_results")
        tournament.round_set.drafts().delete()
        for model in Game, MatchResult, Award:
            model.objects.filter(match__round=round).delete()
        for clock in clocks_in(round):
            clock.delete()
        round.matches.update(left_behind=False)
        round.published_at = None
        round.save()
        if number == 1:
            _forget_dealt_groups(tournament)
        log(tournament, by, TAKEN_BACK, round_number=number, before=matches_for_the_log(round))


def games_with_results(round: Round) -> QuerySet[Game]:
    """A walkover that only follows from a withdrawal is none, unless there are hands beneath it."""
    games = Game.objects.filter(BEGUN_OR_SETTLED, match__round=round)
    return games.filter(~given_for_leaving() | Q(pk__in=Hand.objects.current().values("game")) | SETTLED)


def round_of(tournament: Tournament, number: int) -> Round:
    if round := tournament.round_set.filter(number=number).first():
        return round
    raise Conflict(_("Round %(number)s is no longer in the tournament.") % {"number": number}, code="deleted")


def since_publishing(round: Round) -> QuerySet[LogEntry]:
    """Selects what has been logged about the round since it was last published, the latest first."""
    entries: QuerySet[LogEntry] = round.tournament.log.filter(round_number=round.number)
    return entries.filter(pk__gt=entries.filter(action=PUBLISHED).values_list("pk", flat=True).first() or 0)


def matches_for_the_log(round: Round) -> dict[str, Any]:
    return as_logged(round.tournament, [match.pairing for match in seated_matches(round)])


def _check_draft(draft: Round, even_if_outdated: bool) -> None:
    tournament = draft.tournament
    basis = next_round_of(tournament, draft.number, seeds_of(draft))
    other_system = draft.knockout != (basis.knockout is not None)
    if other_system or (not even_if_outdated and is_outdated(draft, None if draft.seeds else basis)):
        message = tournament.entrant.desk_words.round_outdated
        raise Conflict(message % {"number": draft.number}, code="draft_outdated")
    seated = seated_matches(draft)
    basis.accept([match.pairing for match in seated])
    check_seats(tournament, seated)


def _check_same(round: Round, by_hand: Sequence[Pairing] | None, terms: Mapping[str, Any]) -> None:
    for name, value in terms.items():
        if value != getattr(round, name):
            message = _("Round %(number)s has been published.")
            raise Conflict(message % {"number": round.number}, code="published", field=name)
    if by_hand is not None and set(by_hand) != {match.pairing for match in seated_matches(round)}:
        message = _("Round %(number)s has been published with other matches.")
        raise Conflict(message % {"number": round.number}, code="other_matches", field="matches")


def _check_seeds(tournament: Tournament, number: int, seeds: Sequence[int]) -> None:
    if system_of(tournament).places_by_stage or number != first_phase_rounds(tournament) + 1:
        raise Refusal(_("Only the first round of a playoff takes seeds."), field="seeds")
    present = set(tournament.teams.playing().values_list("pk", flat=True))
    size = knockout_size(tournament)
    if len(seeds) != size or len(present.intersection(seeds)) != size:
        message = _("Each of the seeds 1 to %(last)s needs a different team that is still playing.")
        raise Refusal(message % {"last": size}, field="seeds")


def _set_terms(round: Round, terms: Mapping[str, Any]) -> None:
    for name in TERMS:
        if name in terms:
            setattr(round, name, terms[name])
    check_fields(round, TERMS)


def _store_groups(tournament: Tournament) -> None:
    for number, group in enumerate(groups_of(tournament), 1):
        tournament.teams.filter(pk__in=group).update(group=number if tournament.groups > 1 else None)


def _forget_dealt_groups(tournament: Tournament) -> None:
    """Groups that only followed from the seeds do so again. Those that the director chose stay."""
    dealt = snake_groups(list(tournament.teams.by_seed().values_list("pk", flat=True)), tournament.groups, {})
    if groups_of(tournament) == [list(group) for group in dealt]:
        tournament.teams.update(group=None)

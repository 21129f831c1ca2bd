"""The door for a round: pair it, seat it, and publish it with its games."""

from collections import Counter
from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplay.seating import create_games
from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Match, Round, Table, Tournament
from tournaments.pairing import Pairing, round_robin_round, seat_round
from tournaments.refusals import Conflict, Refusal
from tournaments.schedule import cycles_of, groups_of, history_of, planned_rounds

PUBLISHED = action("round.published", gettext_lazy("Round published"))


def publish_round(
    tournament_id: int,
    number: int,
    by: Actor,
    by_hand: Sequence[Pairing] | None = None,
    *,
    target: int | None = None,
    time_limit: int | None = None,
) -> tuple[Round, bool]:
    """Returns the round and whether it is new. Asking by number makes a second press of the button harmless."""
    with changing(tournament_id) as tournament:
        if by_hand is not None:
            _check_by_hand(tournament, by_hand)
        if round := tournament.round_set.filter(number=number).first():
            _check_same(round, by_hand)
            return round, False
        _check_is_next(tournament, number)
        round = Round.objects.create(
            tournament=tournament, number=number, target=target, time_limit=time_limit, published_at=timezone.now()
        )
        _seat(round, _pair(tournament) if by_hand is None else by_hand)
        create_games(round)
        matches = round.matches.values_list("home__number", "away__number")
        log(tournament, by, PUBLISHED, round_number=number, after={"matches": list(matches)})
        return round, True


def _check_is_next(tournament: Tournament, number: int) -> None:
    if tournament.teams.count() < 2:
        raise Conflict(_("A round needs at least two teams."), code="too_few_teams")
    due = tournament.round_set.count() + 1
    if number != due:
        raise Conflict(_("The next round is round %(number)s.") % {"number": due}, code="skipped", field="number")
    if number > limits.ROUNDS:
        message = _("A tournament cannot have more than %(limit)s rounds.")
        raise Refusal(message % {"limit": limits.ROUNDS}, code="limit", field="number")
    if number > planned_rounds(tournament):
        raise Conflict(_("Every round of the tournament has been paired."), code="no_rounds_left", field="number")


def _check_by_hand(tournament: Tournament, pairings: Sequence[Pairing]) -> None:
    names = dict(tournament.teams.values_list("pk", "name"))
    listed = Counter(team for pairing in pairings for team in (pairing.home, pairing.away) if team is not None)
    if not listed:
        raise Refusal(_("A round needs at least one match."), field="matches")
    for team, times in listed.items():
        if team not in names:
            raise Refusal(_("The tournament has no team %(team)s.") % {"team": team}, field="matches")
        if times > 1:
            raise Refusal(_("%(team)s is in the round twice.") % {"team": names[team]}, field="matches")


def _check_same(round: Round, by_hand: Sequence[Pairing] | None) -> None:
    stored = set(round.matches.values_list("home", "away"))
    if by_hand is not None and stored != {(pairing.home, pairing.away) for pairing in by_hand}:
        message = _("Round %(number)s has been published with other matches.")
        raise Conflict(message % {"number": round.number}, code="other_matches", field="matches")


def _pair(tournament: Tournament) -> Sequence[Pairing]:
    return round_robin_round(
        groups_of(tournament), history_of(tournament), cycles=cycles_of(tournament), seed=tournament.seed
    )


def _seat(round: Round, pairings: Sequence[Pairing]) -> None:
    tournament = round.tournament
    seated = seat_round(pairings, tournament.pairs_per_team, tables=tournament.tables)
    Match.objects.bulk_create(
        Match(
            round=round,
            number=number,
            home_id=match.pairing.home,
            away_id=match.pairing.away,
            why=match.pairing.why,
            first_table=match.first_table,
            sitting=match.sitting or 1,
        )
        for number, match in enumerate(seated, 1)
    )
    used = {
        match.first_table + step for match in seated if match.first_table for step in range(tournament.pairs_per_team)
    }
    missing = used - set(tournament.table_set.values_list("number", flat=True))
    Table.objects.bulk_create(Table(tournament=tournament, number=number) for number in sorted(missing))

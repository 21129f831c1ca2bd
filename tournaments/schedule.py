"""How many rounds a tournament has, in which order its teams stand, and what its earlier rounds were."""

from collections import defaultdict

from django.db.models import F, QuerySet

from tournaments.choices import System
from tournaments.models import Match, Team, Tournament
from tournaments.pairing import Knockout, Pairing, round_robin_length, snake_groups


def cycles_of(tournament: Tournament) -> int:
    return 2 if tournament.system == System.DOUBLE_ROUND_ROBIN else 1


def by_seed(tournament: Tournament) -> QuerySet[Team]:
    return tournament.teams.order_by(F("seed").asc(nulls_last=True), "number")


def groups_of(tournament: Tournament) -> list[list[int]]:
    """The ids of each group's teams, by seed. Teams that have no group yet stand where they would be dealt."""
    stored = dict(by_seed(tournament).values_list("pk", "group"))
    chosen = {team: group - 1 for team, group in stored.items() if group and group <= tournament.groups}
    return [list(group) for group in snake_groups(list(stored), tournament.groups, chosen)]


def group_sizes(tournament: Tournament) -> list[int]:
    """Of the first phase. A round robin keeps the places of teams that have left; a Swiss is one group without them."""
    if tournament.is_round_robin:
        return [len(group) for group in groups_of(tournament)]
    return [tournament.teams.filter(status=Team.Status.ACTIVE).count()]


def knockout_of(tournament: Tournament) -> Knockout | None:
    """The knockout or the playoff, once its first round is published."""
    first = tournament.round_set.published().filter(knockout=True).first()
    if first is None:
        return None
    ids = dict(tournament.teams.values_list("number", "pk"))
    return Knockout([ids[number] for number in first.seeds], tournament.legs, tournament.third_place)


def has_knockout(tournament: Tournament) -> bool:
    return tournament.system == System.KNOCKOUT or tournament.playoff > 0


def first_phase_rounds(tournament: Tournament) -> int:
    """The rounds of the round robin or the Swiss."""
    if tournament.system == System.KNOCKOUT:
        return 0
    if tournament.playoff and (first := tournament.round_set.published().filter(knockout=True).first()):
        return int(first.number) - 1
    if not tournament.is_round_robin:
        return tournament.rounds or 0
    whole = round_robin_length(groups_of(tournament), cycles=cycles_of(tournament))
    # The director may have added rounds by hand.
    return max(min(whole, tournament.rounds or whole), int(tournament.round_set.published().count()))


def knockout_size(tournament: Tournament) -> int:
    """How many teams would be in the knockout or the playoff if it began now."""
    present = tournament.teams.filter(status=Team.Status.ACTIVE).count()
    return present if tournament.system == System.KNOCKOUT else min(tournament.playoff, present)


def planned_rounds(tournament: Tournament) -> int:
    """All of them, a playoff's included."""
    first_phase = first_phase_rounds(tournament)
    if not has_knockout(tournament):
        return first_phase
    if knockout := knockout_of(tournament):
        return first_phase + knockout.rounds
    return first_phase + max(knockout_size(tournament) - 1, 0).bit_length() * tournament.legs


def history_of(tournament: Tournament, *, knockout: bool = False) -> list[list[Pairing]]:
    """The pairings of each published round of the first phase, or else of the knockout, in order."""
    rounds = defaultdict(list)
    matches = Match.objects.filter(round__in=tournament.round_set.published().filter(knockout=knockout))
    for number, home, away, why in matches.values_list("round__number", "home", "away", "why"):
        rounds[number].append(Pairing(home, away, why))
    return [rounds[number] for number in sorted(rounds)]

"""All meet all, once or twice, on a schedule that is known before play."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict
from tournaments import limits, pairing
from tournaments.groups import groups_of
from tournaments.models import Tournament
from tournaments.pairing import History, Pairing
from tournaments.past_rounds import history_of
from tournaments.systems.interface import NextRound, PairingSystem


class RoundRobin(PairingSystem):
    rounds_if_empty = gettext_lazy("Until all have met")
    is_scheduled = True

    def describe(self, tournament: Tournament) -> str:
        if tournament.groups > 1:
            return _("The teams play in %(groups)s groups, each a round robin.") % {"groups": tournament.groups}
        return _("It is a round robin: all meet in turn.")

    def rounds(self, tournament: Tournament) -> int:
        whole = pairing.round_robin_length(groups_of(tournament), cycles=self.meetings)
        # The director may have added rounds by hand.
        return max(min(whole, tournament.rounds or whole), int(tournament.round_set.published().count()))

    def check_start(self, tournament: Tournament) -> None:
        for number, group in enumerate(groups_of(tournament), 1):
            if len(group) < 2:
                message = _("Group %(number)s has fewer than two teams. Move a team into it, or play in fewer groups.")
                raise Conflict(message % {"number": number}, code="too_many_groups")

    def next_round(self, tournament: Tournament, history: History, present: Sequence[int]) -> NextRound:
        return NextRound(self, history, tournament.seed, present, groups_of(tournament), self.meetings)

    def pair(self, basis: NextRound) -> Sequence[Pairing]:
        due = pairing.round_robin_round(basis.groups, basis.history, cycles=basis.cycles, seed=basis.seed)
        # A team that has left keeps its matches, as walkovers, but earns nothing from a bye.
        return [match for match in due if match.away is not None or match.home in basis.present]

    def extra_round(self, tournament: Tournament, number: int, by_hand: Sequence[Pairing]) -> NextRound | None:
        """It goes on past its schedule as far as `rounds` says, or else for matches that are still owed."""
        if tournament.playoff or number > (tournament.rounds or limits.ROUNDS):
            return None
        history = history_of(tournament)
        if not history or not number - 1 == len(history) == self.rounds(tournament):
            return None
        matches = [match for match in by_hand if match.away is not None]
        if not tournament.rounds and (not matches or pairing.rematches(matches, history, cycles=self.meetings)):
            return None
        return NextRound(self, history, tournament.seed, present=())

    def group_sizes(self, tournament: Tournament) -> list[int]:
        """Teams that have left keep their places."""
        return [len(group) for group in groups_of(tournament)]

    def rounds_of_group(self, size: int, rounds: int) -> int:
        return min(rounds, self.meetings * (size - 1 + size % 2))

    def leaves_unequal_matches(self, tournament: Tournament) -> bool:
        return pairing.leaves_unequal_matches(groups_of(tournament), self.rounds(tournament), cycles=self.meetings)

    def check_rounds_left(self, tournament: Tournament) -> None:
        if tournament.round_set.published().count() >= self.rounds(tournament):
            message = _("Every round has been published, so a new team would have no match. Take rounds back first.")
            raise Conflict(message, code="no_rounds_left")

    def admit_late_team(self, tournament: Tournament) -> int | None:
        self.check_rounds_left(tournament)
        group = pairing.group_for_late_team(groups_of(tournament)) + 1
        return group if tournament.groups > 1 else None

    def first_round_ahead(self, last_played: int, last_published: int) -> int:
        return last_played + 1


class DoubleRoundRobin(RoundRobin):
    rounds_if_empty = gettext_lazy("Until all have met twice")
    meetings = 2

    def describe(self, tournament: Tournament) -> str:
        if tournament.groups > 1:
            sentence = _("The teams play in %(groups)s groups, each a double round robin, at home and away.")
            return sentence % {"groups": tournament.groups}
        return _("It is a double round robin: all meet in turn, at home and away.")

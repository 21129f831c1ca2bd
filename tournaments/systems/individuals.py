"""The systems for individuals, who sit four to a table and change partners."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from common.refusals import Refusal
from tournaments.choices import Partners
from tournaments.models import Tournament
from tournaments.pairing import History, Pairing, swiss_tables
from tournaments.pairing.individual.all_partner_all import (
    check_round_robin,
    check_size,
    follows_schedule,
    round_robin_tables,
    rounds_owed,
)
from tournaments.pairing.individual.lineup import SEATS, check_players
from tournaments.pairing.individual.whist import is_whist, pairs_left_out, rounds_of_new_partners
from tournaments.past_rounds import history_of
from tournaments.systems.interface import NextRound
from tournaments.systems.round_robins import RoundRobin
from tournaments.systems.swiss import Swiss


@dataclass(frozen=True)
class NextTables(NextRound):
    """Its fields are not `NextRound`'s, whose `repr` the drafts of teams have stored."""

    new_partners: bool = True
    seeded: bool = False


def check_individual_settings(tournament: Tournament) -> None:
    if tournament.playoff:
        raise Refusal(_("A playoff needs fixed partners. Individuals are placed by the standings."), field="playoff")
    if tournament.groups > 1:
        raise Refusal(_("Groups need fixed partners. Individuals play in one field."), field="groups")


class IndividualSwiss(Swiss):
    def ignores_seeds(self, tournament: Tournament) -> bool:
        return False

    def describe(self, tournament: Tournament) -> str:
        if tournament.partners == Partners.BY_RANK:
            return _(
                "It is a Swiss: neighbours in the ranking share a table, first and third against second and fourth, "
                "even if partners repeat."
            )
        return _(
            "It is a Swiss: neighbours in the ranking share a table, first and third against second and fourth, "
            "but nobody has a partner twice while that can be avoided."
        )

    def check_settings(self, tournament: Tournament) -> None:
        check_individual_settings(tournament)
        super().check_settings(tournament)

    def avoids_repeats(self, tournament: Tournament) -> bool:
        return bool(tournament.partners != Partners.BY_RANK)

    def rounds_without_rematch(self, tournament: Tournament) -> int | None:
        players = tournament.teams.playing().count()
        if players < SEATS or tournament.partners == Partners.BY_RANK:
            return None
        most = rounds_of_new_partners(players)
        return most if self.rounds(tournament) > most else None

    def next_round(self, tournament: Tournament, history: History, present: Sequence[int]) -> NextRound:
        check_players(present)
        return NextTables(
            self,
            history,
            tournament.seed,
            present,
            swiss_rounds=self.rounds(tournament),
            clubs=self.clubs_kept_apart(tournament, history),
            new_partners=tournament.partners == Partners.CHANGING,
            seeded=not history and tournament.teams.filter(seed__isnull=False).exists(),
        )

    def pair(self, basis: NextRound) -> Sequence[Pairing]:
        assert isinstance(basis, NextTables)
        return swiss_tables(
            basis.present,
            basis.history,
            rounds=basis.swiss_rounds,
            seed=basis.seed,
            clubs=basis.clubs,
            new_partners=basis.new_partners,
            seeded=basis.seeded,
        )


class IndividualRoundRobin(RoundRobin):
    rounds_if_empty = gettext_lazy("Until all have been partners")

    def describe(self, tournament: Tournament) -> str:
        sentence = _("It is a round robin: everybody partners everybody once.")
        players = _playing(tournament)
        if len(players) < SEATS:
            return sentence
        if not follows_schedule(players, history_of(tournament)):
            replanned = _("It has left its schedule, so it goes on only while all can have a new partner.")
            return f"{sentence} {replanned}"
        return f"{sentence} {self._how_even(len(players))}"

    def _how_even(self, players: int) -> str:
        """Says how near the schedule comes to a whist design."""
        if is_whist(players):
            return _("On the whole schedule, everybody also opposes everybody twice.")
        uneven = _("With %(players)s players, not all oppose each other equally often.") % {"players": players}
        if not (missed := pairs_left_out(players)):
            return uneven
        left_out = ngettext(
            "%(pairs)s pair never plays together, and its players have one game fewer.",
            "%(pairs)s pairs never play together, and their players have one game fewer.",
            missed,
        )
        return f"{uneven} {left_out % {'pairs': missed}}"

    def check_settings(self, tournament: Tournament) -> None:
        check_individual_settings(tournament)
        if tournament.partners == Partners.BY_RANK:
            message = _("A round robin does not follow the ranking. Choose a new partner each round, or a Swiss.")
            raise Refusal(message, field="partners")

    def check_start(self, tournament: Tournament) -> None:
        check_round_robin(_playing(tournament))

    def rounds(self, tournament: Tournament) -> int:
        history = history_of(tournament)
        whole = len(history) + rounds_owed(_playing(tournament), history)
        return max(min(whole, tournament.rounds or whole), len(history))

    def next_round(self, tournament: Tournament, history: History, present: Sequence[int]) -> NextRound:
        check_round_robin(present)
        return NextRound(self, history, tournament.seed, present)

    def pair(self, basis: NextRound) -> Sequence[Pairing]:
        return round_robin_tables(basis.present, basis.history, seed=basis.seed)

    def group_sizes(self, tournament: Tournament) -> list[int]:
        return [tournament.teams.playing().count()]

    def rounds_of_group(self, size: int, rounds: int) -> int:
        return rounds

    def leaves_unequal_matches(self, tournament: Tournament) -> bool:
        players, rounds = tournament.teams.playing().count(), self.rounds(tournament)
        return rounds < rounds_of_new_partners(players) and rounds * (players % SEATS) % players > 0

    def admit_late_team(self, tournament: Tournament) -> int | None:
        """Any player can be fitted in, because the rounds left are planned again."""
        self.check_rounds_left(tournament)
        check_size(tournament.teams.playing().count() + 1)
        return None


class NotForIndividuals(IndividualRoundRobin):
    """Stands for a system that needs fixed partners, so that its settings can be refused by name."""

    def check_settings(self, tournament: Tournament) -> None:
        message = _("“%(system)s” needs fixed partners. Individuals play a Swiss or a round robin.")
        raise Refusal(message % {"system": tournament.get_system_display()}, field="system")


def _playing(tournament: Tournament) -> list[int]:
    return list(tournament.teams.by_seed().playing().values_list("pk", flat=True))

"""Each round pairs teams that stand close in the standings."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refusal
from tournaments.choices import Bye
from tournaments.models import Tournament
from tournaments.names import name_key
from tournaments.pairing import History, Pairing, swiss_round
from tournaments.systems.interface import NextRound, PairingSystem, too_few_teams


@dataclass(frozen=True)
class SeededStart(NextRound):
    """Round 1, with `present` in the order of the seeds. A field of `NextRound` would outdate stored drafts."""


class Swiss(PairingSystem):
    rounds_if_empty = gettext_lazy("Type a number")
    usual_bye = Bye.AVERAGE
    follows_standings = True

    def describe(self, tournament: Tournament) -> str:
        return _("It is a Swiss: each round pairs those who stand close, and never twice while that can be avoided.")

    def check_settings(self, tournament: Tournament) -> None:
        if not tournament.rounds:
            raise Refusal(_("A Swiss needs its number of rounds."), field="rounds")
        super().check_settings(tournament)

    def rounds(self, tournament: Tournament) -> int:
        return tournament.rounds or 0

    def ignores_seeds(self, tournament: Tournament) -> bool:
        return not tournament.seeded_start

    def rounds_without_rematch(self, tournament: Tournament) -> int | None:
        teams: int = tournament.teams.playing().count()
        most = teams - 1 + teams % 2
        return most if teams > 1 and self.rounds(tournament) > most else None

    def next_round(self, tournament: Tournament, history: History, present: Sequence[int]) -> NextRound:
        if len(present) < 2:
            raise too_few_teams(tournament)
        clubs = self.clubs_kept_apart(tournament, history)
        basis = SeededStart if tournament.seeded_start and not history else NextRound
        return basis(self, history, tournament.seed, present, swiss_rounds=self.rounds(tournament), clubs=clubs)

    def clubs_kept_apart(self, tournament: Tournament, history: History) -> dict[int, str]:
        kept_apart = tournament.teams.values_list("pk", "club") if len(history) < tournament.clubs_apart else ()
        return {team: name_key(club) for team, club in kept_apart}

    def pair(self, basis: NextRound) -> Sequence[Pairing]:
        return swiss_round(
            basis.present,
            basis.history,
            rounds=basis.swiss_rounds,
            seed=basis.seed,
            clubs=basis.clubs,
            walkover_winners=basis.walkover_winners,
            seeded=isinstance(basis, SeededStart),
        )

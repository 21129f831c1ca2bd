"""The loser of each tie is out. The playoff of every other system is played in this way too."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from tournaments.models import Tournament
from tournaments.pairing import History, Knockout, Pairing, check_knockout_round, knockout_round
from tournaments.pairing.history import meeting
from tournaments.systems.interface import NextRound, PairingSystem


class Elimination(PairingSystem):
    rounds_if_empty = gettext_lazy("Up to the final")
    places_by_stage = True

    def describe(self, tournament: Tournament) -> str:
        return _("It is a knockout: the loser of each match-up is out.")

    def check_settings(self, tournament: Tournament) -> None:
        super().check_settings(tournament)
        if tournament.playoff:
            raise Refusal(_("A knockout has no playoff after it."), field="playoff")

    def rounds(self, tournament: Tournament) -> int:
        return 0

    def knockout_size(self, tournament: Tournament) -> int:
        return int(tournament.teams.playing().count())

    def next_round(self, tournament: Tournament, history: History, present: Sequence[int]) -> NextRound:
        """Begins a bracket, seeded in the order of `present`. Later rounds follow from who went through."""
        knockout = Knockout(present, tournament.legs, tournament.third_place)
        return NextRound(self, history, tournament.seed, present, knockout=knockout)

    def pair(self, basis: NextRound) -> Sequence[Pairing]:
        assert basis.knockout
        return knockout_round(basis.knockout, basis.history, basis.winners)

    def accept(self, basis: NextRound, by_hand: Sequence[Pairing]) -> Sequence[Pairing]:
        """The bracket's own ties keep their reason, which holds their place in it."""
        assert basis.knockout
        check_knockout_round(basis.knockout, basis.history, basis.winners, by_hand)
        reasons = {meeting(due.home, due.away or 0): due.why for due in self.pair(basis)}
        return [replace(match, why=reasons.get(meeting(match.home, match.away or 0), match.why)) for match in by_hand]

    def admit_late_team(self, tournament: Tournament) -> int | None:
        raise Conflict(_("No team can enter once the knockout has begun."), code="knockout_begun")

"""One object for each pairing system. Nothing else asks which system a tournament has; it asks the system."""

from tournaments.choices import Bye, System
from tournaments.models import Round, Tournament
from tournaments.systems.elimination import Elimination
from tournaments.systems.individuals import IndividualRoundRobin, IndividualSwiss, NotForIndividuals
from tournaments.systems.interface import NextRound, PairingSystem
from tournaments.systems.round_robins import DoubleRoundRobin, RoundRobin
from tournaments.systems.swiss import Swiss

__all__ = [
    "INDIVIDUAL_SYSTEMS",
    "KNOCKOUT",
    "SYSTEMS",
    "NextRound",
    "PairingSystem",
    "bye_of",
    "system_of",
    "system_of_round",
]

KNOCKOUT = Elimination()
SYSTEMS: dict[str, PairingSystem] = {
    System.ROUND_ROBIN: RoundRobin(),
    System.DOUBLE_ROUND_ROBIN: DoubleRoundRobin(),
    System.SWISS: Swiss(),
    System.KNOCKOUT: KNOCKOUT,
}
INDIVIDUAL_SYSTEMS: dict[str, PairingSystem] = {
    System.ROUND_ROBIN: IndividualRoundRobin(),
    System.SWISS: IndividualSwiss(),
}


def system_of(tournament: Tournament) -> PairingSystem:
    if tournament.entrant.is_individual:
        return INDIVIDUAL_SYSTEMS.get(tournament.system, NotForIndividuals())
    return SYSTEMS[tournament.system]


def system_of_round(round: Round) -> PairingSystem:
    return KNOCKOUT if round.knockout else system_of(round.tournament)


def bye_of(tournament: Tournament) -> Bye:
    return Bye(tournament.bye or system_of(tournament).usual_bye)

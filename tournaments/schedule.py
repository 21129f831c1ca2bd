"""Counts a tournament's rounds: its system's own, and those of a knockout or a playoff."""

from tournaments.models import Tournament
from tournaments.past_rounds import knockout_of
from tournaments.systems import system_of


def has_knockout(tournament: Tournament) -> bool:
    return system_of(tournament).places_by_stage or tournament.playoff > 0


def knockout_has_begun(tournament: Tournament) -> bool:
    return bool(tournament.round_set.published().filter(knockout=True).exists())


def first_phase_rounds(tournament: Tournament) -> int:
    """Counts the rounds before the knockout or the playoff."""
    if tournament.playoff and (first := tournament.round_set.published().filter(knockout=True).first()):
        return int(first.number) - 1
    return system_of(tournament).rounds(tournament)


def knockout_size(tournament: Tournament) -> int:
    return system_of(tournament).knockout_size(tournament)


def planned_rounds(tournament: Tournament) -> int:
    """Counts every round, a playoff's included."""
    first_phase = first_phase_rounds(tournament)
    if not has_knockout(tournament):
        return first_phase
    if knockout := knockout_of(tournament):
        return first_phase + knockout.rounds
    return first_phase + max(knockout_size(tournament) - 1, 0).bit_length() * tournament.legs

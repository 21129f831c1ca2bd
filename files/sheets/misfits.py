"""Says why a round, a match or a game of a score-sheet file does not fit the tournament."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from desk.rounds.next_round import no_rounds_left, wrong_round
from files.reading import DECIDING, Fault
from files.sheets.file_rounds import FileRound, Seating
from tournaments import limits
from tournaments.models import Round, Tournament
from tournaments.names import pair_name
from tournaments.pairing import Pairing
from tournaments.schedule import planned_rounds
from tournaments.systems import system_of


def out_of_reach(tournament: Tournament, rounds: Iterable[FileRound]) -> list[Fault]:
    """Finds the first round that could not be paired, whatever the results before it."""
    due = tournament.round_set.published().count() + 1
    # A round robin may go on past its schedule.
    last = limits.ROUNDS if system_of(tournament).is_scheduled else planned_rounds(tournament)
    for given in rounds:
        if given.matches and given.number >= due:
            if given.number > min(due, last):
                return [Fault(given.first_row, (wrong_round(due) if given.number > due else no_rounds_left()).message)]
            due += 1
    return []


def not_paired(round: Round, pairing: Pairing, paired: Iterable[Pairing], names: Mapping[int, str]) -> str:
    home, away = _sides_of(pairing)
    facts = {"round": round.number, "home": pair_name(names[team] for team in home)}
    if pairing.away is None:
        return _("%(home)s has no bye in round %(round)s.") % facts
    facts["away"] = pair_name(names[team] for team in away)
    if any([*map(set, _sides_of(other))] == [set(away), set(home)] for other in paired):
        if round.tournament.entrant.is_individual:
            return _("In round %(round)s, %(away)s are the home pair and %(home)s the away pair.") % facts
        return _("In round %(round)s, %(away)s is the home team and %(home)s the away team.") % facts
    return _("%(home)s does not meet %(away)s in round %(round)s.") % facts


def not_seated(seating: Seating) -> str:
    pairs = {"home": seating.home_pair, "away": seating.away_pair}
    if seating.rotation == DECIDING:
        return _("The deciding game is not between home pair %(home)s and away pair %(away)s.") % pairs
    message = _("In rotation %(rotation)s, home pair %(home)s does not meet away pair %(away)s.")
    return message % {"rotation": seating.rotation, **pairs}


def _sides_of(pairing: Pairing) -> tuple[list[int], list[int]]:
    return [*filter(None, (pairing.home, pairing.home_partner))], [*filter(None, (pairing.away, pairing.away_partner))]

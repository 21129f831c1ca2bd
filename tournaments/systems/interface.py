"""The questions that every pairing system answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from common.refusals import Conflict, Refusal
from tournaments.choices import Bye
from tournaments.models import Tournament
from tournaments.pairing import History, Knockout, Pairing, Winners


@dataclass(frozen=True)
class NextRound:
    """Plain values, so that another process can pair from them.

    Their `repr` is all that can change under a draft. Drafts store its digest, so a new field outdates them.
    """

    system: "PairingSystem" = field(repr=False)
    history: History = field(repr=False)
    seed: int
    # Who can play. Where the system follows the standings, best first.
    present: Sequence[int]
    groups: Sequence[Sequence[int]] = ()
    cycles: int = 1
    swiss_rounds: int = 0
    clubs: Mapping[int, str] = field(default_factory=dict)
    knockout: Knockout | None = None
    winners: Winners = field(default_factory=dict)
    walkover_winners: frozenset[int] = field(default=frozenset(), repr=False)

    def pair(self) -> Sequence[Pairing]:
        return self.system.pair(self)

    def accept(self, by_hand: Sequence[Pairing]) -> Sequence[Pairing]:
        return self.system.accept(self, by_hand)


def too_few_teams(tournament: Tournament) -> Conflict:
    return Conflict(str(tournament.entrant.words.too_few), code="too_few_teams")


class PairingSystem(ABC):
    """Answers for the first phase of a tournament. A playoff after it is the knockout's."""

    # What the settings' form says of an empty number of rounds.
    rounds_if_empty: StrOrPromise
    usual_bye = Bye.REST
    # How often two teams may meet before it is a rematch.
    meetings = 1
    # Every round is known before play, so rounds can be published ahead and the teams split into groups.
    is_scheduled = False
    # A round is paired from the standings, so it waits for the one before, and a team can join in any round.
    follows_standings = False
    # Places go by the stage reached, and not by a table of figures.
    places_by_stage = False

    @abstractmethod
    def describe(self, tournament: Tournament) -> str:
        """Returns the sentence that tells players how they are paired."""

    @abstractmethod
    def rounds(self, tournament: Tournament) -> int:
        """Counts the rounds before any knockout."""

    @abstractmethod
    def next_round(self, tournament: Tournament, history: History, present: Sequence[int]) -> NextRound:
        """Gathers what the round after `history` is paired from, or refuses."""

    @abstractmethod
    def pair(self, basis: NextRound) -> Sequence[Pairing]:
        """Pairs the round. This may run in another process, so it must not read the database."""

    def check_settings(self, tournament: Tournament) -> None:
        """Refuses settings that this system cannot be played under."""
        if tournament.groups > 1 and not self.is_scheduled:
            raise Refusal(_("Only a round robin is played in groups."), field="groups")

    def check_start(self, tournament: Tournament) -> None:
        """Refuses round 1 if the teams do not allow it."""
        return

    def accept(self, basis: NextRound, by_hand: Sequence[Pairing]) -> Sequence[Pairing]:
        """Checks a round that was made by hand, and returns it as it is to be stored."""
        return by_hand

    def extra_round(self, tournament: Tournament, number: int, by_hand: Sequence[Pairing]) -> NextRound | None:
        """Returns the basis of a round made by hand past the last one, if the system allows it."""
        return None

    def group_sizes(self, tournament: Tournament) -> list[int]:
        return [tournament.teams.playing().count()]

    def rounds_of_group(self, size: int, rounds: int) -> int:
        """Counts how many of the tournament's `rounds` a group of this size plays."""
        return rounds

    def leaves_unequal_matches(self, tournament: Tournament) -> bool:
        """Tells whether the rounds are cut so short that some teams play more matches than others."""
        return False

    def ignores_seeds(self, tournament: Tournament) -> bool:
        """Tells whether round 1 is drawn by lot whatever the seeds are."""
        return False

    def avoids_repeats(self, tournament: Tournament) -> bool:
        """Tells whether a repeated opponent or partner deserves a warning."""
        return True

    def rounds_without_rematch(self, tournament: Tournament) -> int | None:
        """Counts the rounds that the opponents last for, if the tournament has more rounds than that."""
        return None

    def knockout_size(self, tournament: Tournament) -> int:
        """Counts the teams that would be in the knockout or the playoff if it began now."""
        return min(tournament.playoff, tournament.teams.playing().count())

    def admit_late_team(self, tournament: Tournament) -> int | None:
        """Returns the group of a team that enters after round 1, if there are groups, or refuses the team."""
        return None

    def first_round_ahead(self, last_played: int, last_published: int) -> int:
        """Returns the first round that a team's leaving or return can still change."""
        # The results of earlier rounds have been paired from.
        return max(last_played + 1, last_published)

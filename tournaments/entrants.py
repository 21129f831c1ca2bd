"""What enters a tournament: teams of several pairs, single pairs, or individuals. Each is stored as a `Team`."""

from dataclasses import dataclass

from tournaments.desk_words import DeskWords, DeskWordsForIndividuals
from tournaments.entrant_words import PairWords, PlayerWords, TeamWords


@dataclass(frozen=True)
class EntrantKind:
    words: TeamWords
    # The players that one entrant needs, reserves aside.
    size: int
    # The pairs on each side of a match, which is also the number of its tables.
    pairs_per_side: int

    @property
    def has_pairs(self) -> bool:
        """Tells whether it is made of several pairs, which are then numbered and ranked for themselves."""
        return self.pairs_per_side > 1

    @property
    def named_after_players(self) -> bool:
        """Tells whether its name is often just those of its players."""
        return not self.has_pairs

    @property
    def is_pair(self) -> bool:
        return self.size == 2

    @property
    def is_individual(self) -> bool:
        """Tells whether it is one person, who shares each side of a match with a partner."""
        return self.size == 1

    @property
    def desk_words(self) -> DeskWords:
        return DeskWordsForIndividuals() if self.is_individual else DeskWords()

    @property
    def per_side(self) -> int:
        """Counts the entrants on each side of a match."""
        return 2 * self.pairs_per_side // self.size

    @property
    def per_match(self) -> int:
        return 2 * self.per_side


PAIR = EntrantKind(PairWords(), size=2, pairs_per_side=1)
INDIVIDUAL = EntrantKind(PlayerWords(), size=1, pairs_per_side=1)


def entrant_kind(pairs_per_team: int) -> EntrantKind:
    if pairs_per_team == 1:
        return PAIR
    return EntrantKind(TeamWords(), size=2 * pairs_per_team, pairs_per_side=pairs_per_team)

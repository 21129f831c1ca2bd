"""Prices the meanings of a chat's line by what stands above it, and by the size of the team that results."""

from typing import NamedTuple, Self

from files.reading.chat.line_costs import ABSURD
from files.reading.chat.lines import ChatLine, Option
from files.reading.roster_lines import Meaning

# Larger teams are priced alike, which keeps the states few.
MOST_COUNTED = 14
# The costs are on the scale of `line_costs`.
PLAYER_WITH_NO_TEAM = ABSURD
NOT_A_PARTNER = 8
COUNT_STARTS_AGAIN = 5
HEADING_WITH_NO_PLAYERS = 5


class OpenTeam(NamedTuple):
    """Holds the team that is being listed, which is all that the lines below need to know of those above."""

    players: int
    is_named: bool


# None until the first team begins.
State = OpenTeam | None


class PricedOption(NamedTuple):
    meaning: Meaning
    cost: float
    seats: int


class PricedLine(NamedTuple):
    """Holds a line's options, and what it costs to put the line after each kind of line."""

    options: tuple[PricedOption, ...]
    size: int | None
    as_first_player: float
    as_next_player: float
    as_partner: float
    as_pair_after_a_named_one: float
    as_one_too_many: float
    is_number_one: bool

    @classmethod
    def of(cls, line: ChatLine, above: ChatLine, options: list[Option], size: int | None) -> Self:
        # Talk that starts a paragraph parts the lines around it, as the gap does.
        is_apart = line.after_gap or bool(above.talk and above.after_gap and not (above.stands_out or line.is_marked))
        # Two lines are one pair only in a paragraph of their own. Else one stray name would shift all the rest.
        is_partner = above.after_gap and not line.after_gap and line.number in (None, 2)
        return cls(
            tuple(PricedOption(option.meaning, option.cost, _seats_taken_by(option)) for option in options),
            size,
            as_first_player=3 if line.starts_message and size == 2 else 1.5 if line.after_gap else 0,
            as_next_player=0 if line.label else _cost_of_following(line, above, is_apart, size),
            as_partner=0 if is_partner or line.label else NOT_A_PARTNER,
            # The second pair under a heading shows that the heading was no name of the first.
            as_pair_after_a_named_one=0 if is_apart or above.title or above.talk else 3.5,
            as_one_too_many=0.5 if line.is_marked else 1.5,
            is_number_one=line.number == 1 and not line.label,
        )

    def moves(self, state: State) -> list[tuple[float, State]]:
        """Returns each option's cost after `state`, and the state that it leads to."""
        moves: list[tuple[float, State]] = []
        for option in self.options:
            cost, after = self.own_cost(state, option), state
            if option.meaning in (Meaning.TEAM, Meaning.ENTRY) or (option.meaning is Meaning.CLUB and self.size == 1):
                cost += cost_of_ending(state, self.size)
                after = OpenTeam(min(option.seats, MOST_COUNTED), option.meaning is not Meaning.ENTRY)
            elif option.meaning is Meaning.PLAYER:
                players, is_named = state or OpenTeam(0, is_named=False)
                after = OpenTeam(min(players + option.seats, 1 if self.size == 1 else MOST_COUNTED), is_named)
                cost += self._cost_of_extras(players, option.seats)
            moves.append((cost, after))
        return moves

    def own_cost(self, state: State, option: PricedOption) -> float:
        """Prices the option after `state`, but for the size of its team, which is no fault of this line."""
        if option.meaning is Meaning.ENTRY and state and state.is_named:
            return option.cost + self.as_pair_after_a_named_one
        if option.meaning not in (Meaning.PLAYER, Meaning.RESERVE):
            return option.cost
        if state is None:
            return option.cost + (0 if self.size == 1 else PLAYER_WITH_NO_TEAM)
        if not state.players:
            return option.cost + self.as_first_player
        if option.meaning is Meaning.RESERVE:
            return option.cost
        if self.size == 2 and not state.is_named:
            return option.cost + (self.as_partner if state.players == option.seats == 1 else NOT_A_PARTNER)
        return option.cost + (COUNT_STARTS_AGAIN if self.is_number_one and state.players > 1 else self.as_next_player)

    def _cost_of_extras(self, players: int, more: int) -> float:
        """Players beyond the team's size are reserves, of whom nobody lists many without saying so."""
        if self.size is None or self.size == 1:
            return 0
        extras = min(more, max(players + more - self.size, 0))
        return extras * (2.5 if self.size == 2 and more > 1 else self.as_one_too_many)


def cost_of_ending(state: State, size: int | None) -> float:
    """Prices the team as it stands. It costs nothing once it has its players."""
    if state is None:
        return 0
    if not state.players:
        return HEADING_WITH_NO_PLAYERS if state.is_named else 0
    if state.players >= (size or 2):
        return 0
    return 2.5 if size else 1.5


def _cost_of_following(line: ChatLine, above: ChatLine, is_apart: bool, size: int | None) -> float:
    """Prices the signs that a line does not go on with the team above it."""
    changes_marks = above.is_marked and above.marks != line.marks
    if size == 1:
        return 2 * changes_marks
    if line.number == 1 and above.number is not None:
        return COUNT_STARTS_AGAIN
    counts_on = line.number is not None and line.number - 1 == above.number
    follows_a_whole_team = bool(above.title) and (line.is_marked or size == 2)
    return 3 * (is_apart and not counts_on) + 2 * changes_marks + 3 * follows_a_whole_team


def _seats_taken_by(option: Option) -> int:
    """A player who is not coming frees a seat in the team. A pair that is not coming is still a whole pair."""
    is_one_of_a_team = option.meaning is Meaning.PLAYER
    return sum(not (name.is_reserve or (is_one_of_a_team and name.is_gone)) for name in option.names)

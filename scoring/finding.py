"""Finds a player or a team by any part of the name, with accents or without."""

from dataclasses import dataclass

from django.utils.translation import get_language

from scoring.scoreboard import Scoreboard
from tournaments.models import Player, Team
from tournaments.names import sort_key, without_accents


@dataclass(frozen=True, slots=True)
class Name:
    name: str
    plain: str
    team: Team
    player: Player | None = None

    @property
    def key(self) -> tuple[int, int | None]:
        return self.team.pk, self.player.pk if self.player else None


def names_on(board: Scoreboard) -> list[Name]:
    """Lists every team and every player of a line-up, in the reader's alphabet."""

    def work_out() -> list[Name]:
        names = []
        for team in board.teams.values():
            names.append(Name(team.name, without_accents(team.name), team))
            lineup = board.programme.lineups.get(team.pk, [])
            if board.tournament.entrant.is_individual:
                lineup = [player for player in lineup if player.name != team.name]
            names += [Name(player.name, without_accents(player.name), team, player) for player in lineup]
        return sorted(names, key=lambda each: sort_key(each.name))

    return board.programme.memo(("names", get_language()), work_out)


def find(board: Scoreboard, sought: str) -> list[Name]:
    """Returns every team if nothing is sought."""
    words, found = set(without_accents(sought).split()), names_on(board)
    for word in words:
        found = [name for name in found if word in name.plain]
    return found if words else [name for name in found if name.player is None]

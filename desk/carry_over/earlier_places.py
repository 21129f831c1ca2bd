"""Orders a tournament's entrants by the places that they, or their players, took in another."""

from collections import Counter, defaultdict
from decimal import Decimal

from django.utils.translation import gettext as _

from common.refusals import Conflict
from desk.carry_over.seed_order import Seed, in_order
from desk.sign_ups.details import name_likeness
from scoring.champions import final_places_on
from scoring.scoreboard import scoreboard_of
from tournaments.models import Player, Team, Tournament
from tournaments.names import licence_key, without_accents


def seeds_by_places(source: Tournament, tournament: Tournament) -> list[Seed]:
    teams = tournament.teams.by_seed().prefetch_related("players")
    places = _Places(source, Counter(without_accents(player.name) for team in teams for player in team.lineup))
    same_kind = source.entrant.has_pairs and tournament.entrant.has_pairs
    seeds = [(same_kind and places.of_team(team)) or places.of_players(team, tournament.entrant.size) for team in teams]
    return in_order(seeds, highest_first=False)


class _Places:
    """A team is known by its name, whoever plays for it. A pair or an individual is known by its players."""

    def __init__(self, source: Tournament, names_here: Counter[str]) -> None:
        self.names_here = names_here
        board = scoreboard_of(source)
        final = final_places_on(board)
        self.places = {each.team.pk: each.place for each in final if each.place}
        if not self.places:
            message = _("“%(tournament)s” has no final places yet.")
            raise Conflict(message % {"tournament": source}, code="no_places", field="source")
        self.teams: dict[tuple[str, ...], list[Team]] = defaultdict(list)
        for each in final:
            self.teams[name_likeness(each.team.name)].append(each.team)
        self.by_licence: dict[str, list[Player]] = defaultdict(list)
        self.by_name: dict[str, list[Player]] = defaultdict(list)
        for player in board.programme.players.values():
            self.by_licence[licence_key(player.licence)].append(player)
            self.by_name[without_accents(player.name)].append(player)

    def of_team(self, team: Team) -> Seed | None:
        alike = self.teams.get(name_likeness(team.name), [])
        found = alike if len(alike) == 1 else [each for each in alike if each.name_key == team.name_key]
        return Seed(team, Decimal(self.places[found[0].pk])) if found else None

    def of_players(self, team: Team, size: int) -> Seed:
        """Takes the mean of its best `size` players' places. One who had none counts as after the last."""
        places = {player: self._of_player(player) for player in team.lineup}
        best = sorted(filter(None, places.values()))[:size]
        if not best:
            return Seed(team, None)
        total = sum(best) + (size - len(best)) * (max(self.places.values()) + 1)
        return Seed(team, Decimal(total) / size, [player.name for player, place in places.items() if not place])

    def _of_player(self, player: Player) -> int | None:
        """Namesakes whom no licence tells apart are not guessed between."""
        licence, name = licence_key(player.licence), without_accents(player.name)
        namesakes = self.by_name.get(name, []) if self.names_here[name] == 1 else []
        found = (self.by_licence.get(licence) if licence else None) or [
            each for each in namesakes if not (licence and licence_key(each.licence))
        ]
        found = [each for each in found if each.position] or found
        return self.places.get(found[0].team_id) if len(found) == 1 else None

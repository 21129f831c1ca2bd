"""Loads the current version of all that was entered for a game."""

from dataclasses import dataclass
from typing import Any, Self

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from common.prepared import prepared
from gameplay.match_facts import with_match_facts
from gameplay.models import PARTED, Alert, FinalScore, Game, Hand, Penalty
from gameplay.sheets import Sheet, count_sheet
from tournaments.models import Tournament

CURRENT: dict[str, QuerySet] = {
    "hands": Hand.objects.current(),
    "penalties": Penalty.objects.current().select_related("player"),
    "final_scores": FinalScore.objects.current(),
}
IN_CONFLICT = Exists(Alert.objects.filter(game=OuterRef("pk"), cause=PARTED, settled_at=None))


def _versions_of(name: str) -> prepared[list[int], Any]:
    return prepared(lambda ids: CURRENT[name].filter(game__in=ids))


_OF_GAMES = {name: _versions_of(name) for name in CURRENT}


def with_conflicts(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.annotate(in_conflict=IN_CONFLICT)  # type: ignore[no-redef]


def with_facts(games: QuerySet[Game]) -> QuerySet[Game]:
    """Loads what `Facts.of` reads, in three further queries however many games there are."""
    facts = [Prefetch(name, versions.all(), to_attr=f"current_{name}") for name, versions in CURRENT.items()]
    return with_match_facts(with_conflicts(games)).select_related("match__round__tournament").prefetch_related(*facts)


def for_loading(games: QuerySet[Game]) -> QuerySet[Game]:
    """Notes which kinds of fact each game has. Most have only hands, and `load_facts` then asks for nothing else."""
    kinds = {f"has_{name}": Exists(rows.filter(game=OuterRef("pk"))) for name, rows in CURRENT.items()}
    return with_match_facts(with_conflicts(games)).annotate(**kinds)


def load_facts(games: list[Game], tournament: Tournament) -> list[Game]:
    """Does the work of `with_facts` for the few games of a save, where prefetching takes longer than the queries.

    The games must come from `for_loading`.
    """
    for name, versions_of in _OF_GAMES.items():
        loaded: dict[int, tuple[Game, list[Any]]] = {game.pk: (game, []) for game in games}
        ids = [game.pk for game in games if getattr(game, f"has_{name}")]
        for version in versions_of(ids) if ids else ():
            version.game, versions = loaded[version.game_id]
            versions.append(version)
        for game, versions in loaded.values():
            setattr(game, f"current_{name}", versions)
    for game in games:
        game.match.round.tournament = tournament
    return games


@dataclass
class Facts:
    """Holds the current version of all that was entered for a game."""

    game: Game
    hands: list[Hand]
    penalties: list[Penalty]
    final: FinalScore | None

    @classmethod
    def of(cls, game: Game) -> Self:
        """Gathers the facts of a game that comes from `with_facts` or `load_facts`."""
        loaded: Any = game
        return cls(game, loaded.current_hands, loaded.current_penalties, next(iter(loaded.current_final_scores), None))

    def sheet(self) -> Sheet:
        return count_sheet(self.game.match.round, self.hands, self.penalties, self.final, self.game.deciding)

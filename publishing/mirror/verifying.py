"""Puts a mirror's rows through an archive's checks, and counts its games again, before a push is committed."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.prepared import update
from common.refusals import Refusal
from files.archive import parts
from files.archive.checks import check_match, check_whole
from files.archive.contents import Rows, check_list
from files.archive.values import faulty
from gameplay.models import SEATS, Game
from publishing.mirror import allowed
from publishing.mirror.allowed import Kind
from tournaments.models import MATCH_TEAMS, Match, Tournament

TOTALS = {
    parts.GAME: ("state", "home_points", "away_points", "winner", "absent"),
    parts.HAND: ("end", "winner", "home_points", "away_points", "counted"),
}


def verify(tournament: Tournament, match_ids: set[int] | None, *, only_games: bool) -> None:
    """Checks these matches, or else all, and the rest of the tournament too unless `only_games` have changed."""
    stored = StoredRows(tournament)
    if not only_games:
        for part in parts.TEAM, parts.ROUND:
            check_list(part, stored.rows[part], part.model.__name__.lower())
        if drafts := [round for round in stored.rows[parts.ROUND] if round.published_at is None]:
            raise stored.fault_in(drafts[0], _("A mirror takes no draft."))
        stored.load_own(allowed.LOGO)
        stored.load_matches(Match.objects.filter(round__tournament=tournament))
        check_whole(stored)
    for round in stored.rows[parts.ROUND]:
        if chosen := [pk for pk in round.matches.values_list("pk", flat=True) if match_ids is None or pk in match_ids]:
            _recount(stored, stored.load_games(Match.objects.filter(pk__in=chosen)))


def _recount(stored: "StoredRows", matches: list[Match]) -> None:
    as_sent = [
        (row, {key: getattr(row, key) for key in keys}) for part, keys in TOTALS.items() for row in stored.rows[part]
    ]
    for match in matches:
        check_match(stored, match)
    for row, totals in as_sent:
        if stale := {key: getattr(row, key) for key, sent in totals.items() if getattr(row, key) != sent}:
            update(row, stale)


class StoredRows(Rows):
    """Loads rows so that they point at each other as an archive's do. It holds the games of one round at a time."""

    def __init__(self, tournament: Tournament) -> None:
        super().__init__()
        self.tournament = tournament
        self.teams = self.load_own(allowed.TEAM)
        self.players = self._load(allowed.PLAYER, self.teams, team__tournament=tournament)
        self.rounds = self.load_own(allowed.ROUND)
        self.rows[parts.ROUND].sort(key=lambda round: round.number)
        self.round_count = len(self.rounds)

    def fault_in(self, row: Any, cause: str) -> Refusal:
        return faulty(f"{row._meta.verbose_name} {getattr(row, 'number', '') or row}", cause)

    def load_own(self, kind: Kind) -> dict[int, Any]:
        return self._load(kind, {self.tournament.pk: self.tournament}, tournament=self.tournament)

    def load_matches(self, chosen: QuerySet[Match]) -> dict[int, Match]:
        matches = self._load(allowed.MATCH, self.rounds, pk__in=chosen)
        self._point(matches, MATCH_TEAMS, self.teams)
        return matches

    def load_games(self, chosen: QuerySet[Match]) -> list[Match]:
        self._held.clear()
        matches = self.load_matches(chosen)
        games = self._load(allowed.GAME, matches, match__in=chosen)
        self._point(games, SEATS, self.players)
        # The alert that holds a game back is not sent, but the state that follows from it is.
        self.games_in_conflict = {game.uuid for game in games.values() if game.state == Game.State.PENDING}
        return list(matches.values())

    def _load(self, kind: Kind, holders: dict[int, Any], **lookup: Any) -> dict[int, Any]:
        found, parent = kind.standing(**lookup), kind.part.parent
        self.rows[kind.part] = list(found)
        for row in self.rows[kind.part]:
            setattr(row, parent, holder := holders[getattr(row, f"{parent}_id")])
            self._held.setdefault((id(holder), kind.part), []).append(row)
        rows = {row.pk: row for row in self.rows[kind.part]}
        for inner in kind.inside.values():
            self._load(inner, rows, **{f"{inner.part.parent}__in": found.values("pk")})
        return rows

    def _point(self, rows: dict[int, Any], columns: tuple[str, ...], targets: dict[int, Any]) -> None:
        for row in rows.values():
            for column in columns:
                setattr(row, column, targets.get(getattr(row, f"{column}_id")))

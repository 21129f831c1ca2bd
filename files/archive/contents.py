"""Turns an archive's text into rows that are not yet stored."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import IO, Any
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from common.long_work import with_progress
from common.refusals import Refusal
from common.spool import Spool, SpooledList
from files.archive.parts import FORMAT, GAME, LISTS, MATCH, PARTS, PLAYER, TEAM, TOURNAMENT, VERSION, Link, Part
from files.archive.schema import required_keys
from files.archive.skimming import Shape, not_an_archive, skimmed
from files.archive.values import faulty, misplaced, not_in_the_archive, read_value, shown
from files.archive.waiting_rows import WAITING_PARTS, WaitingRows
from gameplay.models import PARTED, Game
from tournaments import limits
from tournaments.models import Match, Tournament

OWN_KEYS = ("format", "version", "program", "tournament")
# The keys whose lists are too long for the memory.
SHAPE: Shape = dict.fromkeys(LISTS) | {"rounds": {"matches": None}}
# Twice the matches and players of the largest event.
MOST_IN_MEMORY = 2 * limits.TEAMS * (limits.ROUNDS + limits.PLAYERS_PER_TEAM)


class Rows(ABC):
    """Holds a tournament's rows for `checks`, which ask the database nothing."""

    tournament: Tournament
    round_count: int
    games_in_conflict: set[UUID]

    def __init__(self) -> None:
        self.rows: dict[Part, list[Any]] = defaultdict(list)
        self._held: dict[tuple[int, Part], list[Any]] = {}

    def held_by(self, row: Any, part: Part) -> list[Any]:
        return self._held.get((id(row), part), [])

    @abstractmethod
    def fault_in(self, row: Any, cause: str) -> Refusal: ...


class Contents(Rows):
    """The rows of each part in the document's order. They point at each other as stored rows would.

    Those of the `WAITING_PARTS` are in memory only while their match is read.
    """

    def __init__(self, file: IO[bytes], spool: Spool, waiting: WaitingRows, most_bytes: int | None) -> None:
        """Reads the settings, and leaves the lists for `read`."""
        super().__init__()
        self._document = document = _of_a_known_version(skimmed(file, SHAPE, spool, most_bytes))
        self.waiting = waiting
        # The tables that games are played at, and the games that other parts point at.
        self.tables: set[int] = set()
        self.linked_games: dict[UUID, Game] = {}
        self._paths: dict[int, str] = {}
        self._named: dict[Link, dict[Any, Any]] = {link: {} for link in Link}
        self._required = {part: required_keys(part) for part in PARTS}
        check_keys(document, {*OWN_KEYS, *LISTS}, ["tournament"], "$")
        check_keys(given := document["tournament"], set(TOURNAMENT.keys), required_keys(TOURNAMENT), "$.tournament")
        self.settings = {key: read_value(TOURNAMENT, key, value, "$.tournament") for key, value in given.items()}
        self.tournament = Tournament(**self.settings)
        for key, part in LISTS.items():
            check_list(part, document.get(key, []), f"$.{key}")
        self.round_count = len(document.get("rounds", []))

    def read(self, check_match: Callable[["Contents", Match], None]) -> None:
        """Reads the lists. Each match is checked as soon as it has been read, with all that it holds."""
        self._check_match = check_match
        self.games_in_conflict = set(_games_in_conflict(self._document.get("alerts", [])))
        self._read_lists(LISTS, self._document, self.tournament, "$")
        self.waiting.set_aside(least=1)

    def fault_in(self, row: Any, cause: str) -> Refusal:
        return faulty(self._paths.get(id(row), "$.tournament"), cause)

    def _read_lists(self, parts: Mapping[str, Part], item: dict[str, Any], holder: Any, path: str) -> None:
        for key, part in parts.items():
            check_list(part, items := item.pop(key, []), f"{path}.{key}")
            if isinstance(items, SpooledList):
                items = with_progress(items, len(items), _("Checking the archive…") + f" {holder}" * (part is MATCH))
            for at, each in enumerate(items):
                row = self._read(part, each, holder, f"{path}.{key}[{at}]")
                if part in WAITING_PARTS and holder is self.tournament:
                    self._let_go(part)
                    continue
                self._held.setdefault((id(holder), part), []).append(row)
                if part is MATCH:
                    self._check_match(self, row)
                    self._held.pop((id(row), GAME), None)
                    self._let_go(GAME)

    def _let_go(self, top: Part) -> None:
        for part in top.with_all_below():
            for row in self.rows.pop(part, ()):
                self.waiting.add(part, row)
                del self._paths[id(row)]
                for child in part.children.values():
                    self._held.pop((id(row), child), None)
                if part is GAME:
                    self.tables.add(row.table)
                    self._named[Link.GAME][row.uuid] = True
        self.waiting.set_aside()

    def _read(self, part: Part, item: Any, holder: Any, path: str) -> Any:
        check_keys(item, {*part.keys, *part.links, *part.children}, self._required[part], path)
        values = {key: read_value(part, key, value, path) for key, value in item.items() if key not in part.children}
        for key, link in part.links.items():
            if (name := values.get(key)) is not None:
                values[key] = self._named[link].get(tuple(name) if isinstance(name, list) else name)
                if values[key] is None:
                    raise not_in_the_archive(f"{path}.{key}", item[key])
                if link is Link.GAME:
                    values[key] = self.linked_games.setdefault(name, Game(uuid=name))
        if len(self._paths) >= MOST_IN_MEMORY:
            raise faulty(path, _("The list is over the limit of %(limit)s.") % {"limit": MOST_IN_MEMORY})
        row = part.model(**values, **{part.parent: holder})
        self.rows[part].append(row)
        self._paths[id(row)] = path
        self._name(part, row)
        self._read_lists(part.children, item, row, path)
        return row

    def _name(self, part: Part, row: Any) -> None:
        if part is TEAM:
            link, name = Link.TEAM, row.number
        elif part is PLAYER:
            link, name = Link.PLAYER, (row.team.number, row.number)
        elif part is GAME:
            link, name = Link.GAME, row.uuid
        else:
            return
        if self._named[link].setdefault(name, row) is not row:
            raise self.fault_in(row, _("This is given twice."))


def _games_in_conflict(alerts: Iterable[Any]) -> Iterator[UUID]:
    """Looks ahead at the alerts, which come after the games. A faulty one is refused in its turn."""
    for alert in alerts:
        if isinstance(alert, dict) and alert.get("cause") == PARTED and not alert.get("settled_at"):
            with suppress(ValueError):
                yield UUID(str(alert.get("game")))


def check_list(part: Part, items: Any, path: str) -> None:
    if not isinstance(items, list | SpooledList):
        raise faulty(path, _("A list must stand here."))
    if part.most is not None and len(items) > part.most:
        raise faulty(path, _("The list is over the limit of %(limit)s.") % {"limit": part.most})


def _of_a_known_version(document: Any) -> dict[str, Any]:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise not_an_archive()
    check_version(document)
    return document


def check_version(document: dict[str, Any]) -> None:
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise misplaced("$.version", version)
    if version > VERSION:
        message = _(
            "This archive is of version %(theirs)s, written by Capicúa %(program)s. "
            "Capicúa %(own)s reads up to version %(ours)s. Upgrade first."
        )
        facts = {"theirs": version, "program": shown(document.get("program", "?")).strip('"'), "ours": VERSION}
        raise Refusal(message % {**facts, "own": settings.VERSION}, code="newer_version", field="file")


def check_keys(item: Any, known: set[str], required: list[str], path: str) -> None:
    if not isinstance(item, dict):
        raise faulty(path, _("An object must stand here."))
    if unknown := item.keys() - known:
        raise faulty(path, _("There is no such key as %(key)s.") % {"key": shown(min(unknown))})
    for key in required:
        if key not in item:
            raise faulty(path, _("The key %(key)s is missing.") % {"key": shown(key)})

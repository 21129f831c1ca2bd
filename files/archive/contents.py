"""Turns an archive's text into rows that are not yet stored."""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.archive.parts import FORMAT, GAME, LISTS, PLAYER, TEAM, TOURNAMENT, VERSION, Link, Part
from files.archive.schema import required_keys
from files.archive.values import faulty, read_value, shown
from tournaments.models import Tournament

OWN_KEYS = ("format", "version", "program", "tournament")


class Contents:
    """The rows of each part in the document's order. They point at each other as stored rows would."""

    def __init__(self, data: bytes) -> None:
        document = _document(data)
        self.rows: dict[Part, list[Any]] = defaultdict(list)
        self._paths: dict[int, str] = {}
        self._held: dict[tuple[int, Part], list[Any]] = {}
        self._named: dict[Link, dict[Any, Any]] = {link: {} for link in Link}
        self._required = {part: required_keys(part) for listed in LISTS.values() for part in listed.with_all_below()}
        _check_keys(document, {*OWN_KEYS, *LISTS}, ["tournament"], "$")
        _check_keys(given := document["tournament"], set(TOURNAMENT.keys), required_keys(TOURNAMENT), "$.tournament")
        self.settings = {key: read_value(TOURNAMENT, key, value, "$.tournament") for key, value in given.items()}
        self.tournament = Tournament(**self.settings)
        self._read_lists(LISTS, document, self.tournament, "$")

    def held_by(self, row: Any, part: Part) -> list[Any]:
        return self._held.get((id(row), part), [])

    def fault_in(self, row: Any, cause: str) -> Refusal:
        return faulty(self._paths.get(id(row), "$.tournament"), cause)

    def _read_lists(self, parts: Mapping[str, Part], item: dict[str, Any], holder: Any, path: str) -> None:
        for key, part in parts.items():
            # Taken out of the document, so that its memory is freed as the rows are made.
            items = item.pop(key, [])
            if not isinstance(items, list):
                raise faulty(f"{path}.{key}", _("A list must stand here."))
            if part.most is not None and len(items) > part.most:
                raise faulty(f"{path}.{key}", _("The list is over the limit of %(limit)s.") % {"limit": part.most})
            if items:
                rows = [self._read(part, each, holder, f"{path}.{key}[{at}]") for at, each in enumerate(items)]
                self._held[id(holder), part] = rows

    def _read(self, part: Part, item: Any, holder: Any, path: str) -> Any:
        _check_keys(item, {*part.keys, *part.links, *part.children}, self._required[part], path)
        values = {key: read_value(part, key, value, path) for key, value in item.items() if key not in part.children}
        for key, link in part.links.items():
            if (name := values.get(key)) is not None:
                values[key] = self._named[link].get(tuple(name) if isinstance(name, list) else name)
                if values[key] is None:
                    raise faulty(f"{path}.{key}", _("%(value)s is not in the archive.") % {"value": shown(item[key])})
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


def _document(data: bytes) -> dict[str, Any]:
    try:
        document = json.loads(data)
    except RecursionError:
        raise Refusal(_("The JSON is nested too deeply."), code="limit", field="file") from None
    except json.JSONDecodeError as error:
        if error.pos and error.doc.lstrip()[:1] == "{":
            message = _("The archive is cut short or damaged, at line %(line)s, column %(column)s.")
            raise _refusal(message % {"line": error.lineno, "column": error.colno}) from None
        document = None
    except ValueError:
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _refusal(_("This file is not an archive of a Capicúa tournament."))
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise faulty("$.version", _("%(value)s cannot stand here.") % {"value": shown(version)})
    if version > VERSION:
        message = _(
            "This archive is of version %(theirs)s, written by Capicúa %(program)s. "
            "Capicúa %(own)s reads up to version %(ours)s. Upgrade first."
        )
        facts = {"theirs": version, "program": shown(document.get("program", "?")).strip('"'), "ours": VERSION}
        raise Refusal(message % {**facts, "own": settings.VERSION}, code="newer_version", field="file")
    return document


def _refusal(message: str) -> Refusal:
    return Refusal(message, code="not_an_archive", field="file")


def _check_keys(item: Any, known: set[str], required: list[str], path: str) -> None:
    if not isinstance(item, dict):
        raise faulty(path, _("An object must stand here."))
    if unknown := item.keys() - known:
        raise faulty(path, _("There is no such key as %(key)s.") % {"key": shown(min(unknown))})
    for key in required:
        if key not in item:
            raise faulty(path, _("The key %(key)s is missing.") % {"key": shown(key)})

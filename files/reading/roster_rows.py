"""The teams of a table whose columns are known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from django.utils.translation import gettext as _

from files.reading.cells import Row, folded, words
from files.reading.faults import excerpt
from files.reading.names import key_as_read, several, without_reserve_note
from files.reading.roster_columns import Column, Slot, places
from files.reading.roster_teams import Draft, Drafts, Listed, RosterPlayer
from files.reading.vocabulary import HEADING_WORDS, PLACEHOLDERS, RESERVES, YES_OR_NO
from tournaments.names import pair_name

LETTERED = {"a": 1, "b": 2, "c": 3, "d": 4, "e": 5, "f": 6, "i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6}
NUMBERED = re.compile(r"(?:p )?(\d{1,6})(?: 0+| a| ra| da| st| nd| rd| th)?")


class RosterRows:
    def __init__(self, columns: Sequence[Column], slots: Sequence[Slot], drafts: Drafts) -> None:
        self._slots = slots
        self._drafts = drafts
        self._seats = sum(slot.kind is not Column.RESERVE for slot in slots)
        self._team, self._pair, self._order, self._club = (
            next(iter(places(columns, kind)), None) for kind in (Column.TEAM, Column.PAIR, Column.ORDER, Column.CLUB)
        )
        self._notes = places(columns, Column.PAIR, Column.ORDER, Column.IGNORED)
        owned = {index for slot in slots for index in slot.tags}
        self._team_tags = [index for index in places(columns, Column.TEAM_TAGS, Column.TAGS) if index not in owned]

    def read(self, rows: Sequence[Row]) -> None:
        name = ""
        repeated = False
        given_once = self._may_be_given_once(rows)
        for above, row in zip([None, *rows], rows, strict=False):
            players = list(self._players(row))
            if not players and any(row.at(slot.licence) for slot in self._slots):
                # A template's spare rows are harmless, but here a name was lost.
                self._drafts.blame(row.number, _("It has a licence, but no player’s name."))
            if self._team is None and players:
                name = pair_name(player.name for _seat, player in players[:2])
            elif written := row.at(self._team):
                repeated = above is not None and above.at(self._team) == written
                name = written
            elif not players:
                continue
            elif not name or repeated or not given_once:
                self._drafts.blame(row.number, _("“%(player)s” has no team.") % {"player": excerpt(players[0][1].name)})
                continue
            plays = any(not player.reserve for _seat, player in players)
            whole_team = not self._slots or (plays and (self._team is None or self._seats > 3))
            team = self._drafts.team(name, row.number, once=whole_team)
            team.club = team.club or row.at(self._club)
            team.tags |= dict.fromkeys(_tags(row, self._team_tags))
            self._add(team, row, players)
        self._check_for_lost_names(rows)

    def _check_for_lost_names(self, rows: Sequence[Row]) -> None:
        teams = self._drafts.teams.values()
        if self._slots and teams and len(rows) > len(teams) and not any(team.listed for team in teams):
            self._drafts.blame(rows[0].number, _("No player is named here or below, though teams have several rows."))

    def _may_be_given_once(self, rows: Sequence[Row]) -> bool:
        """Where a row is a pair, a lone empty cell among named teams is a name left out, and no merged cell."""
        if self._seats < 2:
            return True
        teams = {key_as_read(row.at(self._team)) for row in rows} - {""}
        return sum(not row.at(self._team) for row in rows) * 2 >= len(teams)

    def _players(self, row: Row) -> Iterator[tuple[int, RosterPlayer]]:
        """Each player of the row, with the seat that the column stands for."""
        marked = self._marks_a_reserve(row)
        seat = 0
        for slot, following in zip_longest(self._slots, self._slots[1:]):
            cell = " ".join(part for index in slot.name if (part := row.at(index)) and part not in PLACEHOLDERS)
            if slot.kind is Column.RESERVE and _is_mark(cell):
                continue
            names = [cell] if cell else []
            if cell and slot.kind is Column.PLAYERS:
                names = several(row.cells[slot.name[0]], commas=True)
            elif cell and slot.kind is Column.RESERVE:
                names = several(row.cells[slot.name[0]], commas=False)
            for offset, written in enumerate(names):
                name, noted = without_reserve_note(written)
                reserve = marked or noted or slot.kind is Column.RESERVE
                licence = row.at(slot.licence) if len(names) == 1 else ""
                yield seat + offset, RosterPlayer(name, row.number, licence, _tags(row, slot.tags), reserve)
            is_a_pair = slot.kind is Column.PLAYERS and following and following.kind is Column.PLAYERS
            seat += max(len(names), 2 if is_a_pair else 1)

    def _marks_a_reserve(self, row: Row) -> bool:
        for slot in self._slots:
            if slot.kind is Column.RESERVE and _is_mark(cell := row.at(slot.name[0])):
                return YES_OR_NO.get(folded(cell)) != "no"
        for index in self._notes:
            word = folded(row.at(index)[:30]).rstrip("0123456789 ")
            # A lone R or S means a reserve only in a column about the line-up; elsewhere it may be a shirt's size.
            if word in RESERVES and (index in (self._pair, self._order) or (len(word) > 3 and self._seats <= 2)):
                return True
        return False

    def _add(self, team: Draft, row: Row, players: list[tuple[int, RosterPlayer]]) -> None:
        last = team.listed[-1] if team.listed else None
        written = row.at(self._pair) not in ("", *PLACEHOLDERS)
        pair = _ordinal(row.at(self._pair))
        if written and pair is None and not all(player.reserve for _seat, player in players):
            cause = _("“%(value)s” is neither the number of a pair nor “reserve”.")
            self._drafts.blame(row.number, cause % {"value": excerpt(row.at(self._pair))})
        if self._pair is not None and not written and last and self._seats == 1:
            # The pair's cell is merged over its two players.
            pair = last.pair if sum(one.pair == last.pair for one in team.listed) == 1 else None
            players = [(seat, replace(one, reserve=one.reserve or last.player.reserve)) for seat, one in players]
        earlier = team.listed if self._seats > 1 else ()
        pairs_before = max((one.pair or 0 for one in earlier if not one.player.reserve), default=0)
        order = _ordinal(row.at(self._order))
        for seat, player in players:
            by_seat = pairs_before + seat // 2 + 1 if self._seats > 1 and order is None else None
            self._drafts.add(team, Listed(player, by_seat if pair is None or self._seats > 2 else pair, order))


def _is_mark(cell: str) -> bool:
    return len(cell) < 20 and (folded(cell) in YES_OR_NO or folded(cell) in RESERVES or cell in ("✓", "✔", "*"))


def _ordinal(cell: str) -> int | None:
    """2 from “2”, “2ª”, “Pareja 2”, “B” or “II”."""
    if not cell:
        return None
    rest = " ".join(word for word in words(cell[:30]) if HEADING_WORDS.get(word) not in ("pair", "player"))
    number = NUMBERED.fullmatch(rest)
    return int(number[1]) if number else LETTERED.get(rest)


def _tags(row: Row, columns: Sequence[int]) -> tuple[str, ...]:
    if not columns:
        return ()
    tags = (tag.strip() for index in columns for tag in re.split(r"[,;|]", row.at(index)))
    return tuple(dict.fromkeys(tag for tag in tags if tag and tag not in PLACEHOLDERS))

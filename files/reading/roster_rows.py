"""Reads the entries of a table whose columns are known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from django.utils.translation import gettext as _

from files.reading import doubt_words, list_words
from files.reading.cells import Row, folded
from files.reading.faults import excerpt
from files.reading.names import as_many_as_may_be, key_as_read, names_in, several
from files.reading.notes import Name, is_nobody, is_plain_note, says_gone
from files.reading.roster_columns import Column, ordinal, places, slots
from files.reading.roster_headings import heading_of
from files.reading.roster_home_cells import read_home
from files.reading.roster_lines import Meaning, Mend, Mends
from files.reading.roster_teams import Draft, Drafts, Listed, RosterPlayer
from files.reading.table_notes import Account, earlier_answers, has_times, unused_rows
from files.reading.team_names import team_names
from files.reading.vocabulary import PLACEHOLDERS, RESERVES, YES_OR_NO
from tournaments.names import pair_name


class RosterRows:
    def __init__(self, columns: Sequence[Column], header: Row | None, drafts: Drafts) -> None:
        headings = list(map(heading_of, header.cells)) if header else []
        # The captain plays first.
        ranks = {at: one.numbers or ((0,) if one.meaning == "captain" else ()) for at, one in enumerate(headings)}
        self._slots = slots(columns, ranks)
        self._columns, self._drafts = columns, drafts
        self._seats = sum(slot.kind is not Column.RESERVE for slot in self._slots)
        self._ignored = places(columns, Column.IGNORED)
        self._team, self._pair, self._order, self._club = (
            next(iter(places(columns, kind)), None) for kind in (Column.TEAM, Column.PAIR, Column.ORDER, Column.CLUB)
        )
        self._notes = places(columns, Column.PAIR, Column.ORDER, Column.IGNORED)
        owned = {index for slot in self._slots for index in slot.tags}
        self._team_tags = [index for index in places(columns, Column.TEAM_TAGS, Column.TAGS) if index not in owned]

    def read(self, rows: Sequence[Row], mends: Mends) -> dict[int, Account]:
        """Enters the rows' teams and players, and returns what was made of each row."""
        accounts = unused_rows(rows, self._columns, self._drafts, mends)
        # A row that is left out may still hold the team's name for the rows below.
        rows = [row for row in rows if row.number not in accounts or accounts[row.number][0] is not Meaning.NOTE]
        names = team_names(rows, self._team, self._club, self._seats, self._drafts.size)
        if has_times(rows) and (self._team is None or self._seats >= (self._drafts.size or 4)):
            answers = [(row.number, self._who(row, name)) for row, (name, _club) in zip(rows, names, strict=True)]
            accounts |= earlier_answers([one for one in answers if one[0] not in accounts], self._drafts, mends)
        heading = ""
        for row, (name, club) in zip(rows, names, strict=True):
            if row.number not in accounts:
                accounts[row.number] = self._read_row(row, name, club or heading, mends.get(row.number))
            elif accounts[row.number][0] is Meaning.CLUB:
                heading = next(filter(None, row.cells), "")
        self._check_for_lost_names(rows)
        return accounts

    def _who(self, row: Row, team: str) -> str:
        people = pair_name(sorted(player.name for _seat, player, _written in self._players(row)))
        return people if self._drafts.size == 1 else team or people

    def _read_row(self, row: Row, team: str, club: str, mend: Mend | None) -> Account:
        found = list(self._players(row))
        players = [(seat, player) for seat, player, written in found if mend or not written.is_gone]
        notes = [written.note for _seat, _player, written in found if written.note]
        are_reserves = bool(players) and all(player.reserve for _seat, player in players)
        if mend and are_reserves != (mend.meaning is Meaning.RESERVE):
            are_reserves = not are_reserves
            players = [(seat, replace(player, reserve=are_reserves)) for seat, player in players]
        self._doubt_notes(row, notes)
        if len(players) < len(found) and (self._team is None or not players):
            return Meaning.LEFT_OUT, " ".join(notes)
        if not players and any(row.at(slot.licence) for slot in self._slots):
            # A template's spare rows are harmless, but here a name was lost.
            self._drafts.blame(row.number, _("It has a licence, but no player’s name."))
        if not (players or row.at(self._team)):
            return Meaning.NOTE, ""
        if self._drafts.size == 1:
            self._enter_people(row, [player for _seat, player in players], team, club)
        else:
            self._enter_team(row, players, team, club)
        return Meaning.RESERVE if are_reserves else Meaning.PLAYER, " ".join(notes)

    def _doubt_notes(self, row: Row, notes: list[str]) -> None:
        """A column that is not used may still say “baja”."""
        aside = [cell for at in self._ignored if not (cell := row.at(at)).isdecimal() and cell]
        if any(map(says_gone, notes + aside)) or any(cell in list_words.OFFICIAL for cell in aside):
            self._drafts.doubt(row.number, doubt_words.seems_not_to_play(row.text))
        elif odd := [note for note in notes if not is_plain_note(note)]:
            self._drafts.doubt(row.number, doubt_words.part_taken_for_a_note(row.text, odd[0]))

    def _enter_people(self, row: Row, players: list[RosterPlayer], team: str, club: str) -> None:
        if not self._slots:
            players = [RosterPlayer(team, row.number)]
        for player in players:
            is_own_name = key_as_read(team) == key_as_read(player.name)
            self._drafts.person(player, club or ("" if is_own_name else team), _tags(row, self._team_tags))

    def _enter_team(self, row: Row, players: list[tuple[int, RosterPlayer]], name: str, club: str) -> None:
        if self._team is None and self._seats == 1 and len(players) == 1 and self._pair is not None:
            team = self._numbered_pair(row)
        elif name or self._team is None:
            plays = any(not player.reserve for _seat, player in players)
            whole_team = not self._slots or (plays and (self._team is None or self._seats > 3))
            name = name or pair_name(player.name for _seat, player in players[:2])
            team = self._drafts.team(name, row.number, once=whole_team)
        else:
            self._drafts.blame(row.number, _("“%(player)s” has no team.") % {"player": excerpt(players[0][1].name)})
            return
        team.club = team.club or club
        team.tags |= dict.fromkeys(_tags(row, self._team_tags))
        read_home(team, row, self._columns, self._drafts)
        self._add(team, row, players)

    def _numbered_pair(self, row: Row) -> Draft:
        """Returns the pair whose number stands in this row, or in the merged cell above it."""
        latest = next(reversed(self._drafts.teams.values()), None)
        if latest and not row.at(self._pair):
            return latest
        pair = self._drafts.team(row.at(self._pair) or "1", row.number)
        pair.named_after_players = True
        return pair

    def _check_for_lost_names(self, rows: Sequence[Row]) -> None:
        teams = self._drafts.teams.values()
        if (
            self._slots
            and self._drafts.size != 1
            and teams
            and len(rows) > len(teams)
            and not any(team.listed for team in teams)
        ):
            self._drafts.blame(rows[0].number, _("No player is named here or below, though teams have several rows."))

    def _players(self, row: Row) -> Iterator[tuple[int, RosterPlayer, Name]]:
        """Yields each player of the row, with the seat that the column stands for and the name as it is written."""
        marked = self._marks_a_reserve(row)
        seat = 0
        for slot, following in zip_longest(self._slots, self._slots[1:]):
            cell = " ".join(part for index in slot.name if (part := row.at(index)) and part not in PLACEHOLDERS)
            if slot.kind is Column.RESERVE and _is_mark(cell):
                continue
            parts = [cell] if cell else []
            if cell and slot.kind in (Column.PLAYERS, Column.RESERVE) and not is_nobody(cell):
                parts = several(row.cells[slot.name[0]], commas=slot.kind is Column.PLAYERS)
            if len(parts) == 1 and slot.kind is Column.PLAYERS and self._team is None:
                parts = as_many_as_may_be(cell)
            names = names_in(parts, any_brackets=False)
            if parts and not names and not is_nobody(cell):
                self._drafts.doubt(row.number, doubt_words.taken_for_a_note(cell))
            for offset, name in enumerate(names):
                reserve = marked or name.is_reserve or slot.kind is Column.RESERVE
                licence = (row.at(slot.licence) if len(names) == 1 else "") or name.licence
                yield seat + offset, RosterPlayer(name.text, row.number, licence, _tags(row, slot.tags), reserve), name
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
        pair = ordinal(row.at(self._pair))
        if written and pair is None and not all(player.reserve for _seat, player in players):
            cause = _("“%(value)s” is neither the number of a pair nor “reserve”.")
            self._drafts.blame(row.number, cause % {"value": excerpt(row.at(self._pair))})
        if self._pair is not None and not written and last and self._seats == 1:
            # The pair's cell is merged over its two players.
            pair = last.pair if sum(one.pair == last.pair for one in team.listed) == 1 else None
            players = [(seat, replace(one, reserve=one.reserve or last.player.reserve)) for seat, one in players]
        earlier = team.listed if self._seats > 1 else ()
        pairs_before = max((one.pair or 0 for one in earlier if not one.player.reserve), default=0)
        order = ordinal(row.at(self._order))
        for seat, player in players:
            by_seat = pairs_before + seat // 2 + 1 if self._seats > 1 and order is None else None
            self._drafts.add(team, Listed(player, by_seat if pair is None or self._seats > 2 else pair, order))


def _is_mark(cell: str) -> bool:
    return len(cell) < 20 and (folded(cell) in YES_OR_NO or folded(cell) in RESERVES or cell in ("✓", "✔", "*"))


def _tags(row: Row, columns: Sequence[int]) -> tuple[str, ...]:
    if not columns:
        return ()
    tags = (tag.strip() for index in columns for tag in re.split(r"[,;|]", row.at(index)))
    return tuple(dict.fromkeys(tag for tag in tags if tag and tag not in PLACEHOLDERS))

"""Makes teams, pairs or individuals of a chat's lines, once each has its meaning."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from files.reading.chat.doubts import Read
from files.reading.chat.lines import ChatLine, Option
from files.reading.doubt_words import taken_for_a_club, taken_for_several_players
from files.reading.faults import excerpt
from files.reading.notes import Name, is_a_club
from files.reading.roster_lines import UNUSED, Meaning
from files.reading.roster_teams import Drafts, Listed, RosterPlayer
from files.reading.team_names import is_a_letter
from tournaments.names import pair_name


@dataclass
class Entry:
    club: str
    lines: list[Read] = field(default_factory=list)


def enter_teams(read: list[Read], drafts: Drafts, size: int | None) -> None:
    """A club within a team's lines is that team's. One that starts a paragraph is that of all the entries in it."""
    entries: list[Entry] = []
    club, club_is_new = "", False
    for line, option in read:
        if option.meaning is Meaning.CLUB and entries and line.label and not line.after_gap:
            entries[-1].club = option.title.text
        elif option.meaning is Meaning.CLUB:
            club, club_is_new = option.title.text, True
        elif option.meaning not in UNUSED:
            if option.meaning in (Meaning.TEAM, Meaning.ENTRY) or not entries:
                club, club_is_new = club if club_is_new or not line.after_gap else "", False
                entries.append(Entry(club))
            entries[-1].lines.append((line, option))
    for entry in entries:
        _enter_team(entry, drafts, size)


def _enter_team(entry: Entry, drafts: Drafts, size: int | None) -> None:
    head, heading = entry.lines[0]
    players = [_player(name, line, option) for line, option in entry.lines for name in option.names]
    playing = [player.name for player in players if not player.reserve]
    club = next(
        filter(is_a_club, [head.note, *(note for name in head.possible_names for note in name.notes)]), entry.club
    )
    name, about = heading.title.text, {"line": excerpt(head.said)}
    if not name and len(playing) < 2:
        alone = _("“%(line)s” is not two players. Add the partner, or leave the line out.")
        drafts.blame(head.row, (alone if size == 2 else _("“%(line)s” has no team.")) % about)
        return
    if not name and size != 2:
        drafts.doubt(head.row, _("The team of “%(line)s” has no name, so it is named after its players.") % about)
    name = f"{club} {name}" if club and is_a_letter(name) else name or pair_name(playing[:2])
    team = drafts.team(name, head.row, once=True)
    team.club = club
    for player in players:
        drafts.add(team, Listed(player))
    if size and len(playing) > size and any(len(option.names) == 1 for _line, option in entry.lines):
        # “Ana Gil - Santiago”, among lines with one player each, is likelier a player and a town.
        for line, option in entry.lines:
            if len(option.names) > 1 and not (line.title or line.label or line.doubt):
                drafts.doubt(line.row, taken_for_several_players(line.said))


def enter_people(read: list[Read], drafts: Drafts) -> None:
    headings = [(line, option.title.text) for line, option in read if option.meaning is Meaning.CLUB]
    for line, club in headings if len(headings) == 1 else ():
        if not (line.label or line.doubt or is_a_club(club)):
            drafts.doubt(line.row, taken_for_a_club(line.said, club))
    heading = ""
    for line, option in read:
        heading = option.title.text if option.meaning is Meaning.CLUB else heading
        for name in option.names if option.meaning not in UNUSED else ():
            drafts.person(_player(name, line, option), option.club or heading)
        heading = "" if option.meaning is Meaning.CLUB and option.names else heading


def _player(name: Name, line: ChatLine, option: Option) -> RosterPlayer:
    return RosterPlayer(name.text, line.row, name.licence, reserve=name.is_reserve or option.meaning is Meaning.RESERVE)

"""The teams of a list typed in a chat: a line for the team, then a line for each player or pair."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from files.reading.cells import Row
from files.reading.chat_lines import MARKED, ChatLine, Kind, is_prose, lines_of, runs, with_teams_marked
from files.reading.faults import excerpt
from files.reading.names import as_pair, several, without_reserve_note
from files.reading.roster_teams import Draft, Drafts, Listed, RosterPlayer
from tournaments.names import pair_name

MOST_PAIRS_UNDER_A_NAME = 4


def read_list(rows: Sequence[Row], drafts: Drafts) -> bool:
    """False, with nothing read, where no line is told apart as a team's name."""
    lines = with_teams_marked(lines_of(rows))
    start = next((at for at, line in enumerate(lines) if line.kind not in (Kind.PLAIN, Kind.ASIDE)), 0)
    drafts.passed_over = [line.text for at, line in enumerate(lines) if at < start or line.kind is Kind.ASIDE]
    lines = [line for line in lines[start:] if line.kind is not Kind.ASIDE]
    if _read_pairs(lines, drafts):
        return True
    if _is_title_over_pairs(lines) and _read_pairs(lines[1:], drafts):
        drafts.passed_over.insert(0, lines[0].text)
        return True
    if not any(line.kind is Kind.TEAM for line in lines):
        return False
    for head, *below in runs(lines, lambda line: line.kind is Kind.TEAM):
        if head.kind is Kind.TEAM:
            _read_team(head, below, drafts)
        else:
            for line in (head, *below):
                _doubt(line, drafts)
    return True


def _read_team(head: ChatLine, lines: list[ChatLine], drafts: Drafts) -> None:
    team, reserves = drafts.team(head.text, head.row, once=True), False
    _add(drafts, team, head, several(head.players, commas=True), reserve=False)
    by_pairs = 2 * sum(len(as_pair(line.text)) == 2 for line in lines) > len(lines) > 1
    for line in lines:
        if line.kind is Kind.PLAIN or (line.number == 1 and team.listed and not reserves):
            _doubt(line, drafts)
        elif line.label == "club":
            team.club = line.text
        else:
            reserves = line.label == "reserve" if line.label else reserves
            names = several(line.text, commas=line.label in ("players", "reserve") or line.text.count(",") > 1)
            _add(drafts, team, line, as_pair(line.text) if by_pairs and len(names) == 1 else names, reserve=reserves)


def _doubt(line: ChatLine, drafts: Drafts) -> None:
    cause = _("It is not clear whether “%(line)s” is a team or a player, or of which team.")
    drafts.blame(line.row, cause % {"line": excerpt(line.text)})


def without_numbers(rows: Sequence[Row]) -> list[Row]:
    """A list of teams without the numbers or bullets, if every line has one."""
    lines = lines_of(rows)
    listed = all(line.kind in MARKED for line in lines)
    return [Row(line.row, [line.text]) for line in lines] if listed else list(rows)


def _is_title_over_pairs(lines: list[ChatLine]) -> bool:
    """The one heading of a list of pairs names their team, unless it reads as talk or they are too many for one."""
    if len(lines) < 3 or lines[0].kind is not Kind.TEAM or lines[0].players:
        return False
    return len(lines[1:]) > MOST_PAIRS_UNDER_A_NAME or (lines[1].after_gap and is_prose(lines[0].text))


def _read_pairs(lines: list[ChatLine], drafts: Drafts) -> bool:
    """A pairs event: two players on every line, who give the team its name unless the line has one."""
    if any(line.kind is Kind.TEAM for line in lines) and not all(line.number for line in lines):
        return False
    if not lines or any(len(pair_on(line)) != 2 for line in lines):
        return False
    for line in lines:
        add_pair(line, drafts)
    return True


def pair_on(line: ChatLine) -> list[str]:
    """The names on a line that should have two."""
    return several(line.players, commas=True) if line.kind is Kind.TEAM else as_pair(line.text)


def add_pair(line: ChatLine, drafts: Drafts) -> None:
    pair = pair_on(line)
    name = line.text if line.kind is Kind.TEAM else pair_name(pair)
    _add(drafts, drafts.team(name, line.row, once=True), line, pair, reserve=False)


def _add(drafts: Drafts, team: Draft, line: ChatLine, names: list[str], *, reserve: bool) -> None:
    for written in names:
        name, noted = without_reserve_note(written)
        if line.label == "captain":
            cause = _("It is not clear whether the captain plays. List “%(name)s” as a player, or delete the line.")
            drafts.blame(line.row, cause % {"name": excerpt(name)})
        drafts.add(team, Listed(RosterPlayer(name, line.row, reserve=reserve or noted)))

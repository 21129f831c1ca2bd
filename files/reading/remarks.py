"""Says what a director should look at before a roster is stored. None of it stops the import."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from files.reading.cells import words
from files.reading.roster_teams import RosterPlayer, RosterTeam

ARTICLES = frozenset({"el", "la", "los", "las", "the", "de", "del"})


class Concern(StrEnum):
    SHORT_TEAM = "short_team"
    LONG_TEAM = "long_team"
    DUPLICATE_TEAM = "duplicate_team"
    DUPLICATE_PLAYER = "duplicate_player"


@dataclass(frozen=True, slots=True)
class Remark:
    """`team` is an index into the teams, and `player` into that team's players."""

    concern: Concern
    team: int
    player: int | None
    message: str


def remarks_on(teams: Sequence[RosterTeam], seats: int) -> list[Remark]:
    """Returns them in the order of the teams. Of two that look alike, the later is marked."""
    remarks = [
        *_short_teams(teams, seats),
        *_long_teams(teams, seats),
        *(_duplicate_teams(teams) if seats != 1 else ()),
        *_duplicate_players(teams),
    ]
    return sorted(remarks, key=lambda remark: remark.team)


def _short_teams(teams: Sequence[RosterTeam], seats: int) -> Iterator[Remark]:
    for index, team in enumerate(teams):
        if (missing := seats - len(team.players)) > 0:
            message = ngettext("%(count)d player is missing.", "%(count)d players are missing.", missing)
            yield Remark(Concern.SHORT_TEAM, index, None, message % {"count": missing})


def _long_teams(teams: Sequence[RosterTeam], seats: int) -> Iterator[Remark]:
    for index, team in enumerate(teams):
        if 0 < 2 * seats <= sum(not player.reserve for player in team.players):
            message = _("It has players enough for two teams. Is a team's name missing?")
            yield Remark(Concern.LONG_TEAM, index, None, message)


def _duplicate_teams(teams: Sequence[RosterTeam]) -> Iterator[Remark]:
    seen: dict[str, RosterTeam] = {}
    for index, team in enumerate(teams):
        keys = likenesses(team.name)
        if twin := next((seen[key] for key in keys if key in seen), None):
            message = _("This may be the same team as “%(team)s” in row %(row)d.")
            yield Remark(Concern.DUPLICATE_TEAM, index, None, message % {"team": twin.name, "row": twin.row})
        seen |= {key: team for key in keys if key not in seen}


def _duplicate_players(teams: Sequence[RosterTeam]) -> Iterator[Remark]:
    seen: dict[str, tuple[RosterTeam, RosterPlayer]] = {}
    for index, team in enumerate(teams):
        for place, player in enumerate(team.players):
            keys = [" ".join(sorted(words(player.name))) or player.name]
            if any(map(str.isdigit, player.licence)):
                keys.append("#" + "".join(words(player.licence)).lstrip("0"))
            for twins_team, twin in (seen[key] for key in keys if key in seen):
                # Namesakes with licences of their own are two people.
                if not (player.licence and twin.licence) or keys[-1] in seen:
                    message = _("This may be the same player as “%(player)s” of “%(team)s” in row %(row)d.")
                    about = {"player": twin.name, "team": twins_team.name, "row": twin.row}
                    yield Remark(Concern.DUPLICATE_PLAYER, index, place, message % about)
                    break
            seen |= {key: (team, player) for key in keys if key not in seen}


def likenesses(name: str) -> list[str]:
    """Two names share one of these if they differ in accents, articles, spacing or one slip in a long word."""
    spelled = [word for word in words(name) if word not in ARTICLES] or [name]
    keys = ["".join(spelled)]
    for at, word in enumerate(spelled):
        # Short words and numbers are what tells “Norte A” from “Norte B”.
        if len(word) >= 6 and word.isalpha():
            slips = (word[:cut] + word[cut + 1 :] for cut in range(len(word)))
            keys += ["".join([*spelled[:at], slip, *spelled[at + 1 :]]) for slip in slips]
    return keys

"""Settles whether a new name on a team's list corrects an old one, or is someone else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from gameplay.models import SEATS, UNBEGUN_STATES, Game
from tournaments.models import Player, Team, any_of
from tournaments.team_entries import SOMEONE_ELSE, PlayerEntry, recognise


@dataclass(frozen=True)
class Doubt:
    """Holds a name that the team does not know, and the players who are no longer on its list."""

    team: Team
    name: str
    candidates: list[Player]

    @property
    def key(self) -> str:
        """Names the answer in a form, so that it cannot be taken for another name's when the list is edited."""
        return f"who_{self.team.number}_{sha256(self.name.encode()).hexdigest()[:12]}"

    @property
    def question(self) -> str:
        return _("%(name)s: a correction, or someone else?") % {"name": self.name}

    @property
    def choices(self) -> list[tuple[int, str]]:
        same = _("It is %(name)s, with the name corrected")
        return [*((each.number, same % {"name": each}) for each in self.candidates), (SOMEONE_ELSE, _("Someone else"))]


def doubts_about(team: Team, entries: Sequence[PlayerEntry]) -> list[Doubt]:
    """Returns what a page asks. It asks nothing where no licence, tag, game or suspension depends on the answer."""
    strangers, missing = _unmatched(team, entries)
    if not strangers or not any(map(_has_a_record, missing)):
        return []
    return [Doubt(team, entries[place].name, missing) for place in strangers]


def answered(entries: Sequence[PlayerEntry], doubts: Sequence[Doubt], sent: Mapping[str, object]) -> list[PlayerEntry]:
    """Puts a form's answers into the entries. An answer that was not offered counts as none."""
    answers = {
        doubt.name: number for doubt in doubts for number, _label in doubt.choices if str(number) == sent.get(doubt.key)
    }
    return [replace(entry, corrects=answers.get(entry.name)) for entry in entries]


def are_open(doubts: Sequence[Doubt], entries: Sequence[PlayerEntry]) -> bool:
    unanswered = {entry.name for entry in entries if entry.corrects is None}
    return any(doubt.name in unanswered for doubt in doubts)


def settled(team: Team, entries: Sequence[PlayerEntry]) -> list[PlayerEntry]:
    """Answers for a sender who was not asked.

    A new name corrects the one that stood in its place, unless that player has played, has a licence
    or is suspended.
    """
    strangers, missing = _unmatched(team, entries)
    entries = list(entries)
    for player in missing:
        place = (player.position or 0) - 1
        if place in strangers and not (player.licence or has_played(player) or _is_suspended(player)):
            entries[place] = replace(entries[place], corrects=player.number)
    return entries


def _unmatched(team: Team, entries: Sequence[PlayerEntry]) -> tuple[list[int], list[Player]]:
    """Returns the places of the names that are still in doubt, and the players whom the list leaves out."""
    known = recognise(entries, list(team.players.all()))
    strangers = [place for place, player in enumerate(known) if player is None and entries[place].corrects is None]
    return strangers, [player for player in team.lineup if player not in known]


def _has_a_record(player: Player) -> bool:
    return bool(player.licence or player.tags) or _games_of(player).exists() or _is_suspended(player)


def _is_suspended(player: Player) -> bool:
    return player.suspensions.current().exists()


def _games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(any_of(SEATS, [player.pk]))


def has_played(player: Player) -> bool:
    return _games_of(player).exclude(state__in=UNBEGUN_STATES).exists()

"""Turns the log's numbers into words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from desk.log.facts import FactChange, Wording
from gameplay.models import Ends, Game
from tournaments.actors import Actor, ActorKind
from tournaments.changes import ACTIONS
from tournaments.models import GAME_TEAMS, LogEntry, Player, Team, Tournament, User

OF_INDIVIDUALS = {
    "team.added": gettext_lazy("Player entered"),
    "team.changed": gettext_lazy("Player's details changed"),
    "team.renamed": gettext_lazy("Player's name corrected"),
    "team.removed": gettext_lazy("Player removed"),
    "team.withdrawn": gettext_lazy("Player withdrawn"),
    "team.disqualified": gettext_lazy("Player disqualified"),
    "team.returned": gettext_lazy("Player returned"),
    "team.link_replaced": gettext_lazy("Player's link replaced"),
}


@dataclass(frozen=True)
class Reading:
    entry: LogEntry
    who: str
    what: str
    game: Game | None
    team: Team | None
    # For a hand that was entered or undone, in place of its facts.
    sentence: str
    lines: list[FactChange]

    @property
    def text(self) -> str:
        facts = [
            f"{line.label}: " + " → ".join(side for side in (line.before, line.after) if side) for line in self.lines
        ]
        return "\n".join(filter(None, [self.what, self.sentence, *facts]))


def read_entries(tournament: Tournament, entries: Sequence[LogEntry]) -> list[Reading]:
    """In the same few queries, however many there are."""
    actors = actor_names(tournament, {entry.actor for entry in entries})
    teams = {team.number: team for team in tournament.teams.all()}
    names = {number: team.name for number, team in teams.items()}
    stored = Game.objects.filter(match__round__tournament=tournament, uuid__in={e.game_uuid for e in entries})
    games = {game.uuid: game for game in stored.select_related("match__round__tournament", *GAME_TEAMS)}
    users = dict(User.objects.filter(pk__in=_users_in(entries)).values_list("pk", "username"))
    numbers = [_team_of_players(entry, games.get(entry.game_uuid)) for entry in entries]  # type: ignore[arg-type]
    players: dict[int | None, dict[int, str]] = defaultdict(dict)
    listed = Player.objects.filter(team__tournament=tournament, team__number__in=set(numbers))
    for team, number, name in listed.values_list("team__number", "number", "name"):
        players[team][number] = name

    def read(entry: LogEntry, own_team: int | None) -> Reading:
        game = games.get(entry.game_uuid) if entry.game_uuid else None
        sides = {"home": str(game.match.home_side), "away": str(game.match.away_side)} if game else {}
        wording = Wording(names, players[own_team], users, sides, tournament.entrant.is_individual)
        sentence = _hand_in_a_sentence(entry, wording)
        lines = [] if sentence else wording.lines(entry.before, entry.after)
        team = teams.get(entry.team_number or 0)
        who = _("Phone at the table") if tournament.is_league and _is_table(entry.actor) else actors[entry.actor]
        return Reading(entry, who, action_label(entry.action, tournament), game, team, sentence, lines)

    return [read(entry, number) for entry, number in zip(entries, numbers, strict=True)]


def action_label(code: str, tournament: Tournament) -> str:
    """An archive from a later release may hold actions that this one has no label for."""
    if tournament.entrant.is_individual and code in OF_INDIVIDUALS:
        return str(OF_INDIVIDUALS[code])
    return str(ACTIONS.get(code) or capfirst(code.replace(".", " ").replace("_", " ")))


def actor_names(tournament: Tournament, stored: Iterable[str]) -> dict[str, str]:
    actors = {text: _actor(text) for text in stored}
    users = User.objects.in_bulk([actor.number for actor in actors.values() if actor and actor.is_user])
    teams = dict(tournament.teams.values_list("number", "name"))

    def name(actor: Actor) -> str:
        if actor.kind == ActorKind.TABLE and actor.number:
            return _("Table %(number)s") % {"number": actor.number}
        if actor.kind == ActorKind.TEAM:
            return str(teams.get(actor.number or 0, tournament.entrant.words.one))
        known = users if actor.is_user else {}
        return str(known.get(actor.number or 0, actor.kind.label))

    return {text: name(actor) if actor else text for text, actor in actors.items()}


def _actor(text: str) -> Actor | None:
    try:
        return Actor.parse(text)
    except ValueError:
        return None


def _is_table(text: str) -> bool:
    actor = _actor(text)
    return actor is not None and actor.kind == ActorKind.TABLE


def _facts_of(entry: LogEntry) -> dict[str, Any]:
    return {
        key: value for facts in (entry.before, entry.after) if isinstance(facts, dict) for key, value in facts.items()
    }


def _users_in(entries: Iterable[LogEntry]) -> set[int]:
    return {user for entry in entries if isinstance(user := _facts_of(entry).get("user"), int)}


def _team_of_players(entry: LogEntry, game: Game | None) -> int | None:
    """A card is shown to a player of the side at fault."""
    if game and not entry.team_number:
        against = _facts_of(entry).get("against")
        team = game.match.home if against == "home" else game.match.away if against == "away" else None
        return team.number if team else None
    return entry.team_number


def _hand_in_a_sentence(entry: LogEntry, wording: Wording) -> str:
    """Most of any log is hands. A correction is better read fact by fact, the old beside the new."""
    facts = _facts_of(entry)
    is_plain = {"hand", "end", "score"} <= set(facts) <= {"hand", "end", "score", "pips"}
    if not is_plain or (entry.before and entry.after) or facts["end"] not in Ends.values:
        return ""
    if facts["end"] == Ends.BLOCK:
        sentence = _("Hand %(number)s was blocked and scored %(score)s.")
    else:
        sentence = _("A player went out in hand %(number)s, which scored %(score)s.")
    words = sentence % {"number": facts["hand"], "score": wording.value("score", facts["score"])}
    if "pips" in facts:
        words += " " + _("Pips left: %(pips)s.") % {"pips": wording.value("pips", facts["pips"])}
    return words

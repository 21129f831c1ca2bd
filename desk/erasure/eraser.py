"""Takes one player's name out of every text of one tournament. `erasing.py` is the door."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.apps import apps
from django.db import models
from django.utils.translation import gettext as _

from common.refusals import Conflict
from desk.discipline.suspensions import SUSPENDED
from desk.erasure.mentions import Mentions, parts_of, words_of
from desk.erasure.remains import where_it_stands
from desk.erasure.stand_ins import stand_in_for
from desk.sign_ups.forgetting import names_in_entries
from desk.teams.pair_names import bears_its_players_names, name_after
from gameplay.models import Alert, Game
from tournaments import limits
from tournaments.actors import Actor
from tournaments.models import GAME_TEAMS, LogEntry, Player, Tournament, any_of
from tournaments.names import name_key

NO_REASON = "—"
# Shorter fields hold codes. Names and keys are looked at one by one, or not at all.
NOT_FREE_TEXT = ("name", "name_key", "key", "licence", "sent", "contact")
STORED_CODE = re.compile(r"[a-z0-9_:.-]*")
# "Club Santiago" stays when Santiago Gil is erased: in these, only the whole name counts.
NAMES_OF_THINGS = ("name", "club", "venue")
TEXT_KEYS = (*NAMES_OF_THINGS, "text", "reason", "note")


@dataclass
class Erasure:
    stand_in: str
    team_name: str
    # Each other text that named the player, as it was and as it is now.
    texts: dict[str, str] = field(default_factory=dict)
    # A sentence for each place that the erasure does not reach.
    still_stands: list[str] = field(default_factory=list)
    # A sentence for each other place that it does reach.
    also_erased: list[str] = field(default_factory=list)


class Eraser:
    """A first name or a surname alone counts in what is written about the player's own team and games.

    Elsewhere it counts only if no other player and no team bears it.
    """

    def __init__(self, player: Player, also: Sequence[str]) -> None:
        self.player, self.team, self.tournament = player, player.team, player.team.tournament
        stand_in = stand_in_for(self.team.number, player.number)
        self.done = Erasure(stand_in, self.team.name)
        others = Player.objects.filter(team__tournament=self.tournament).exclude(pk=player.pk)
        teams = self.tournament.teams.all()
        if self.tournament.entrant.named_after_players:
            teams = teams.exclude(pk=self.team.pk)
        names = [*others.values_list("name", flat=True), *teams.values_list("name", flat=True)]
        spared = [words_of(name) for name in names]
        known = [] if player.name == stand_in else [player.name]
        self.player_ids, self.names = [player.pk], list(filter(None, (*known, *also)))
        whole = {words_of(name) for name in (*known, *also)}
        parts = {part for name in known for part in parts_of(name)} - parts_of(stand_in)
        # A licence that is a short number could be any score or table.
        licence = {words_of(player.licence)} if len(player.licence) > 3 else set()
        borne = {part for name in names for part in parts_of(name)}
        people = [*others.values_list("name", flat=True), *names_in_entries(self.tournament)]
        self.in_full = Mentions.of(whole, map(words_of, people))
        self.nearby = Mentions.of(whole | licence | parts, spared)
        self.anywhere = Mentions.of(whole | licence | (parts - borne), spared)
        games = Game.objects.filter(any_of(GAME_TEAMS, [self.team]))
        self.games = {key for keys in games.values_list("pk", "uuid") for key in keys}
        self.other_teams = set(self.tournament.teams.values_list("number", flat=True)) - {self.team.number}

    def with_remains(self, by: Actor) -> Erasure:
        """Reads every backup, so call it once the tournament is unlocked."""
        self.done.still_stands += where_it_stands(self.tournament, self.names, by, erased=self.player_ids)
        return self.done

    def rename_team(self) -> None:
        """A pair is often called by its surnames; a larger team that shares a word with a player is not."""
        team = self.team
        name = (self.nearby if self.tournament.entrant.named_after_players else self.in_full).replaced(
            team.name, self.done.stand_in
        )
        if bears_its_players_names(team):
            name = name_after(self.done.stand_in if each == self.player else each for each in team.lineup)
        if self.tournament.entrant.is_individual:
            # Whatever the entry is called or tagged, it is said of this one person.
            name, team.tags = self.done.stand_in, []
        team.name = self.done.team_name = name[: limits.NAME_LENGTH]
        team.name_key = name_key(team.name)
        if self.tournament.teams.filter(name_key=team.name_key).exclude(pk=team.pk).exists():
            message = _("There is already a team called “%(name)s”.")
            raise Conflict(message % {"name": team.name}, code="name_taken")
        team.save(update_fields=["name", "name_key", "tags"])

    def forget_why_suspended(self) -> None:
        """The reason is about the player even where it names nobody, so all of it goes. The rounds stay."""
        logged = self.tournament.log.filter(action=SUSPENDED, team_number=self.team.number)
        for rows in self.player.suspensions.all(), logged.filter(after__player=self.player.number):
            self.done.texts |= dict.fromkeys(set(rows.values_list("reason", flat=True)) - {"", NO_REASON}, NO_REASON)
            rows.update(reason=NO_REASON)

    def clean_free_texts(self) -> None:
        for model, path in _models_of_a_tournament():
            rows = model._default_manager.filter(**{path: self.tournament.pk})
            for column in filter(_is_free_text, model._meta.concrete_fields):
                for row in list(rows.exclude(**{column.name: ""})):
                    mentions = self.in_full if column.name in NAMES_OF_THINGS else self._mentions_for(row)
                    old = getattr(row, column.name) or ""
                    if (new := self._clean(old, mentions)[: column.max_length]) != old:
                        rows.filter(pk=row.pk).update(**{column.name: new})

    def clean_kept_entries(self) -> None:
        """What a table sent and the desk has yet to decide on is kept as it came, with its reason."""
        for alert in Alert.objects.filter(tournament=self.tournament).exclude(sent=""):
            sent = json.loads(alert.sent)
            if (cleaned := _each_text(sent, partial(self._clean_fact, row=alert))) != sent:
                Alert.objects.filter(pk=alert.pk).update(sent=json.dumps(cleaned))

    def clean_log(self) -> None:
        changed = []
        for entry in self.tournament.log.iterator():
            clean = partial(self._clean_fact, row=entry)
            facts = [_each_text(entry.before, clean), _each_text(entry.after, clean)]
            if self.tournament.entrant.is_individual and entry.team_number == self.team.number:
                facts = [each | {"tags": []} if isinstance(each, dict) and "tags" in each else each for each in facts]
            if facts != [entry.before, entry.after]:
                entry.before, entry.after = facts
                changed.append(entry)
        LogEntry.objects.bulk_update(changed, ["before", "after"], batch_size=200)

    def _clean_fact(self, key: str, text: str, row: models.Model) -> str:
        if key not in TEXT_KEYS and STORED_CODE.fullmatch(text):
            return text
        about = getattr(row, "team_number", None)
        if key == "name" and about == self.team.number and self.tournament.entrant.named_after_players:
            # An earlier name of the pair may hold a spelling that has since been corrected.
            return self.team.name
        if key == "name" and about in self.other_teams:
            return text
        if key == "name" and about and self.tournament.entrant.named_after_players:
            # A pair that was removed, perhaps to be entered again with another partner.
            return self._clean(text, self.anywhere)
        return self._clean(text, self.in_full if key in NAMES_OF_THINGS else self._mentions_for(row))

    def _mentions_for(self, row: models.Model) -> Mentions:
        if isinstance(row, LogEntry):
            near = row.team_number == self.team.number or row.game_uuid in self.games
        else:
            near = getattr(row, "team_id", None) == self.team.pk or getattr(row, "game_id", None) in self.games
        return self.nearby if near else self.anywhere

    def _clean(self, text: str, mentions: Mentions) -> str:
        cleaned = mentions.replaced(text, self.done.stand_in)
        if cleaned != text:
            self.done.texts[text] = cleaned
        return cleaned


def _each_text(facts: Any, clean: Callable[[str, str], str], key: str = "") -> Any:
    if isinstance(facts, dict):
        return {name: _each_text(value, clean, name) for name, value in facts.items()}
    if isinstance(facts, list):
        return [_each_text(value, clean, key) for value in facts]
    return clean(key, facts) if isinstance(facts, str) else facts


def _is_free_text(column: Any) -> bool:
    is_text = isinstance(column, models.CharField | models.TextField) and not column.choices
    is_long = (column.max_length or limits.NAME_LENGTH) >= limits.NAME_LENGTH
    return is_text and is_long and column.name not in NOT_FREE_TEXT


def _models_of_a_tournament() -> Iterator[tuple[type[models.Model], str]]:
    """Yields each model with the lookup to its tournament. They are found, not listed, so that none is forgotten."""
    paths: dict[Any, str] = {Tournament: "pk"}
    while found := {
        model: f"{column.name}__{paths[column.related_model]}"
        for model in apps.get_models()
        if model not in paths
        for column in model._meta.concrete_fields
        if column.related_model in paths and not column.null
    }:
        paths |= found
    yield from paths.items()

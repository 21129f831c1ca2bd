"""An alert as the desk reads it: who raised it, and for a refused entry what is stored beside what was sent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import domino
from desk.floor.two_sheets import TwoSheets, two_sheets
from desk.log.entries import actor_names
from gameplay.facts import Facts, with_facts
from gameplay.hands import HandEntry
from gameplay.models import Alert, Game, Penalty
from gameplay.penalties import PenaltyEntry
from gameplay.refused import Entry, Undo, read_entry, runs_of
from gameplay.results import ResultEntry
from tournaments.choices import Absent
from tournaments.models import GAME_TEAMS, Tournament

LONGEST_RAW_ENTRY = 600
# What else a table can ask for too late. The director sees to these on the game's page.
WISHES = {
    "call": gettext_lazy("The table calls the director"),
    "choice": gettext_lazy("The table chose between two sheets"),
    "dispute": gettext_lazy("The table disputes the score"),
    "undo_penalty": gettext_lazy("The table takes back a penalty"),
    "undo_walkover": gettext_lazy("The table takes back the walkover"),
}


@dataclass(frozen=True)
class Telling:
    """Tells one version of an entry: a line that sums it up, and the sentences behind it."""

    title: str
    sentences: Sequence[str] = ()


@dataclass(frozen=True)
class AlertCard:
    alert: Alert
    who: str
    game: Game | None
    entry: Entry | None = None
    stored: Telling | None = None
    sent: Telling | None = None
    # The refused entries from the same sender for the same game that came after this one.
    later: Sequence[Telling] = ()
    sheets: TwoSheets | None = None

    @property
    def is_new(self) -> bool:
        return timezone.now() - self.alert.raised_at < timedelta(minutes=1)

    @property
    def may_follow(self) -> bool:
        """Two phones can each have a hand of their own under one number."""
        return self.alert.cause == "number_taken" and self.game is not None and not self.game.finished


def alert_cards(tournament: Tournament, alerts: Sequence[Alert]) -> list[AlertCard]:
    """Puts calls first, since somebody is waiting. A run of refused entries is one card."""
    if not alerts:
        return []
    names = actor_names(tournament, {alert.raised_by for alert in alerts})
    ids = {alert.game_id for alert in alerts if alert.game_id}
    games = with_facts(Game.objects.select_related(*GAME_TEAMS)).in_bulk(ids)
    cards = []
    for first, *later in runs_of(alerts):
        game = games.get(first.game_id or 0)
        card = AlertCard(first, names[first.raised_by], game)
        if first.kind == Alert.Kind.REFUSED:
            entry = read_entry(first)
            sent, *after = (_sent(tournament, alert, game) for alert in (first, *later))
            card = replace(card, entry=entry, stored=_stored(first, game, entry), sent=sent, later=after)
            card = replace(card, sheets=two_sheets([first, *later], game) if game else None)
        cards.append(card)
    return sorted(cards, key=lambda card: Alert.Kind.values.index(card.alert.kind))


def _stored(alert: Alert, game: Game | None, entry: Entry | None) -> Telling:
    if alert.cause == "other_pairs":
        return Telling(_("Others have this game."))
    if game is None:
        return Telling(_("This game is no longer in the tournament."))
    lines = Facts.of(game).sheet().lines
    if isinstance(entry, HandEntry | Undo) and entry.number <= len(lines):
        return _hand(entry.number, lines[entry.number - 1].result, game)
    return Telling(f"{game.home_points}–{game.away_points}", [game.badge[1]])


def _sent(tournament: Tournament, alert: Alert, game: Game | None) -> Telling:
    entry = read_entry(alert)
    if isinstance(entry, Undo):
        return Telling(_("Undo hand %(number)s") % {"number": entry.number})
    if isinstance(entry, PenaltyEntry):
        team = getattr(game.match, f"{entry.against}_side") if game else Absent(entry.against).label
        title = _("Penalty against %(team)s: %(points)s") % {"team": team, "points": entry.points}
        return Telling(title, [*([str(Penalty.Card(entry.card).label)] if entry.card else []), entry.reason])
    if isinstance(entry, ResultEntry) and entry.absent:
        return Telling(_("Walkover. Absent: %(who)s.") % {"who": Absent(entry.absent).label})
    if isinstance(entry, HandEntry):
        lines = Facts.of(game).sheet().lines if game else ()
        rules = game.match.round.game_rules if game else tournament.game_rules
        before = (
            lines[entry.number - 1].before if entry.number <= len(lines) else domino.Game(rules, number=entry.number)
        )
        try:
            return _hand(entry.number, before.score_entry(entry.told), game)
        except domino.DominoError:
            pass
    if wish := WISHES.get(str(alert.entry.get("kind"))):
        reason = str(alert.entry.get("reason") or "")[:LONGEST_RAW_ENTRY]
        return Telling(str(wish), ["".join(filter(str.isprintable, reason))])
    return Telling(_("An entry that cannot be counted"), [alert.sent[:LONGEST_RAW_ENTRY]])


def _hand(number: int, result: domino.Result, game: Game | None) -> Telling:
    sentences = result.explain([str(game.match.home_side), str(game.match.away_side)]) if game else result.explain()
    home, away = result.score
    title = _("Hand %(number)s: %(home)s–%(away)s") % {"number": number, "home": home, "away": away}
    # The last sentence is the score, which the title has given.
    return Telling(title, [sentence.render(_) for sentence in sentences[:-1]])

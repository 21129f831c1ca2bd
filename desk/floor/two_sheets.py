"""A phone's sheet beside the stored one, in the words that the desk reads."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplay.basis import Sanction, Score, sanction_of, scores_of
from gameplay.comparison import Choice, compare
from gameplay.facts import Facts
from gameplay.models import Alert, Game, Penalty
from tournaments.choices import Absent

LABELS = {
    Choice.STORED: gettext_lazy("Keep what is stored"),
    Choice.PHONE: gettext_lazy("Use the phone's"),
    Choice.STORED_FIRST: gettext_lazy("Both were played"),
    Choice.PHONE_FIRST: gettext_lazy("Both were played, the phone's first"),
}


@dataclass(frozen=True)
class Row:
    text: str
    differs: bool


@dataclass(frozen=True)
class Option:
    choice: Choice
    label: str
    # The hands from where the sheets part, and the game's score, as this choice would leave them.
    hands: Sequence[Score]
    score: Score


@dataclass(frozen=True)
class TwoSheets:
    version: str
    stored: Sequence[Row]
    phone: Sequence[Row]
    options: Sequence[Option]


def two_sheets(run: Sequence[Alert], game: Game) -> TwoSheets | None:
    facts = Facts.of(game)
    comparison = compare(run, facts)
    if comparison is None:
        return None
    phone, final = comparison.phone, facts.final
    hands = [(score, hand.time_up) for score, hand in zip(scores_of(facts.hands), facts.hands, strict=True)]
    ours = _texts(game, hands, list(map(sanction_of, facts.penalties)), final.absent if final else "")
    if final and not final.absent:
        ours.append(f"{_('Final score')}: {game.home_points}–{game.away_points}")
    theirs = _texts(game, [(line.score, line.time_up) for line in phone.lines], phone.penalties, phone.absent)
    options = []
    for choice, outcome in comparison.offered.items():
        sheet = outcome.sheet()
        after = [line.result.score for line in sheet.lines[comparison.shared :]]
        options.append(Option(choice, str(LABELS[choice]), after, sheet.score))
    return TwoSheets(comparison.version, _rows(ours, theirs), _rows(theirs, ours), options)


def _texts(game: Game, hands: Sequence[tuple[Score, bool]], penalties: Sequence[Sanction], absent: str) -> list[str]:
    texts = []
    for number, ((home, away), time_up) in enumerate(hands, 1):
        text = _("Hand %(number)s: %(home)s–%(away)s") % {"number": number, "home": home, "away": away}
        texts.append(f"{text} · {_('Time was up')}" if time_up else text)
    for against, points, card in penalties:
        text = _("Penalty against %(team)s: %(points)s") % {
            "team": getattr(game.match, f"{against}_side"),
            "points": points,
        }
        texts.append(f"{text} · {Penalty.Card(card).label}" if card else text)
    if absent:
        texts.append(_("Walkover. Absent: %(who)s.") % {"who": Absent(absent).label})
    return texts


def _rows(texts: Sequence[str], others: Sequence[str]) -> list[Row]:
    return [Row(text, text not in others) for text in texts]

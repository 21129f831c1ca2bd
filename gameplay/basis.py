"""The sheet that a pad's entry was typed on, and how the stored sheet has departed from it.

Sheets are compared by their scores, and not by who entered them, so phones that agree raise nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from rest_framework import serializers

from gameplay.facts import Facts
from gameplay.hands import CORRECTED
from gameplay.mixups import SIDES_SWAPPED, SWAPPED
from gameplay.models import Game, Hand, Penalty, Sides
from gameplay.penalties import MOST_IN_A_GAME
from gameplay.serializers import two_scores
from tournaments import limits
from tournaments.choices import Absent
from tournaments.models import LogEntry
from tournaments.names import name_key

Score = tuple[int, int]
# Against whom, the points and the card. Two referees seldom give a reason in the same words.
Sanction = tuple[str, int, str]


class SeenPenaltySerializer(serializers.Serializer):
    against = serializers.ChoiceField(Sides.choices)
    points = serializers.IntegerField(min_value=0, max_value=limits.POINTS)
    card = serializers.ChoiceField(Penalty.Card.choices, allow_blank=True, default="")


class BasisSerializer(serializers.Serializer):
    """The game as the sender had it. `teams`, `published` and `moves` are copied from the pad's state."""

    teams = serializers.ListField(child=serializers.CharField(), min_length=2, max_length=2)
    published = serializers.CharField()
    moves = serializers.IntegerField(min_value=0)
    hands = serializers.ListField(child=two_scores(), max_length=limits.HANDS_PER_GAME)
    penalties = serializers.ListField(child=SeenPenaltySerializer(), max_length=2 * MOST_IN_A_GAME, default=list)
    absent = serializers.ChoiceField(Absent.choices, allow_blank=True, default="")


@dataclass(frozen=True)
class Basis:
    teams: Sequence[str]
    published: str
    moves: int
    hands: list[Score]
    penalties: list[Sanction]
    absent: str

    @classmethod
    def of(cls, checked: dict[str, Any]) -> "Basis":
        hands = [(home, away) for home, away in checked["hands"]]
        penalties = [(each["against"], each["points"], each["card"]) for each in checked["penalties"]]
        return cls(checked["teams"], checked["published"], checked["moves"], hands, penalties, checked["absent"])

    @classmethod
    def read(cls, sent: dict[str, Any]) -> "Basis | None":
        """Reads the basis of a kept entry, which may have none, or one that makes no sense."""
        try:
            return cls.of(BasisSerializer().run_validation(sent.get("on")))
        except serializers.ValidationError:
            return None

    def has_teams_of(self, game: Game) -> bool:
        """A game keeps its UUID when its round is published again after a restore, and when players change seats."""
        return self.published == publication_of(game) or list(map(name_key, self.teams)) == _teams(game)

    def has_teams_reversed(self, game: Game) -> bool:
        return list(map(name_key, self.teams)) == _teams(game)[::-1]

    def leads_to(self, facts: Facts, number: int, score: Score | None = None) -> bool:
        """Says whether the stored hands before `number` are those that the sender had, or corrections of them."""
        seen, stored = self.hands[: number - 1], scores_of(facts.hands[: number - 1])
        if not len(seen) == len(stored) == number - 1:
            return False
        differing = [(at, old, new) for at, (old, new) in enumerate(zip(seen, stored, strict=True), 1) if old != new]
        # Where a hand was corrected to the sender's `score`, that may be the sender's very hand.
        return all(new != score and was_corrected(facts.game, at, old) for at, old, new in differing)

    def unseen_penalties(self, facts: Facts) -> list[Penalty]:
        seen, unseen = list(self.penalties), []
        for penalty in facts.penalties:
            if sanction_of(penalty) in seen:
                seen.remove(sanction_of(penalty))
            else:
                unseen.append(penalty)
        return unseen


def scores_of(hands: Sequence[Hand]) -> list[Score]:
    return [(hand.home_points, hand.away_points) for hand in hands]


def sanction_of(penalty: Any) -> Sanction:
    return penalty.against, penalty.points, penalty.card


def name_of(hand: Hand) -> str:
    """Returns the name by which a pad undoes or corrects a hand. One from a page of the desk has no key."""
    return hand.key or f"#{hand.pk}"


def publication_of(game: Game) -> str:
    """Names the draw that put these sides in the game. It outlasts a new name, but not a change of seats."""
    published = game.match.round.published_at
    moment = str(published and published.timestamp())
    if not game.match.home_partner_id:
        return moment
    # Individuals can change seats within a published round, and a restore can take that back.
    return f"{moment} {[sorted(team.number for team in side.teams) for side in game.match.sides]}"


def was_corrected(game: Game, number: int, score: Sequence[int]) -> bool:
    """Only the log tells a correction from an undo that another hand followed."""
    corrections = game.tournament.log.filter(game_uuid=game.uuid, action=CORRECTED).values_list("before", flat=True)
    return any((before.get("hand"), before.get("score")) == (number, list(score)) for before in corrections if before)


def with_moves(games: QuerySet[Game]) -> QuerySet[Game]:
    """Counts how often the desk has moved or turned each game's sheet. An emptied game looks like a new one."""
    own = LogEntry.objects.filter(game_uuid=OuterRef("uuid"), action__in=(SWAPPED, SIDES_SWAPPED))
    moves = own.filter(tournament=OuterRef("match__round__tournament")).order_by().values("game_uuid")
    return games.annotate(moves=Subquery(moves.annotate(count=Count("pk")).values("count")))


def moves_of(game: Game) -> int:
    """The game must come from `with_moves`."""
    return vars(game)["moves"] or 0


def _teams(game: Game) -> list[str]:
    return [name_key(str(side)) for side in (game.match.home_side, game.match.away_side)]

"""The JSON of a game, and of what is entered for it."""

from functools import cache
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api import GivesWay, KnownFieldsOnly
from domino import BonusKind
from gameplay.facts import Facts
from gameplay.hands import HandEntry
from gameplay.models import Ends, Game, Penalty, Sides
from gameplay.penalties import PenaltyEntry
from gameplay.results import ResultEntry
from tournaments import limits
from tournaments.choices import Absent
from tournaments.models import LARGEST_ID


class BuiltOnce(serializers.Serializer):
    """For the calls of each hand: DRF builds the fields anew for every use, which costs more than using them.

    The fields are shared, so they know nothing of one use's `context` or `partial`.
    """

    @property
    def fields(self) -> Any:
        return _fields_of(type(self))


@cache
def _fields_of(kind: type[serializers.Serializer]) -> Any:
    return serializers.Serializer.fields.func(kind())  # type: ignore[attr-defined]


def two_scores(**options: Any) -> serializers.ListField:
    points = serializers.IntegerField(min_value=0, max_value=limits.POINTS)
    return serializers.ListField(child=points, min_length=2, max_length=2, **options)


def an_id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=LARGEST_ID, **options)


class HandSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    end = serializers.ChoiceField(Ends.choices)
    winner = serializers.ChoiceField(Sides.choices, allow_null=True)
    score = two_scores()
    pips = serializers.ListField(child=serializers.IntegerField(), required=False)
    record = serializers.DictField(required=False)


class PenaltySerializer(serializers.ModelSerializer):
    """Anyone may read it, so it leaves out the reason."""

    hand = serializers.IntegerField(source="hand_number")

    class Meta:
        model = Penalty
        fields = ["id", "hand", "against", "points", "card", "player"]


class GameSerializer(BuiltOnce, GivesWay, serializers.ModelSerializer):
    """The games must come from `with_facts`."""

    score = two_scores(read_only=True)
    finished = serializers.BooleanField(read_only=True)
    winner = serializers.SerializerMethodField()
    absent = serializers.SerializerMethodField()
    hands = serializers.SerializerMethodField()
    penalties = PenaltySerializer(source="current_penalties", many=True, read_only=True)

    class Meta:
        model = Game
        fields = [
            *("id", "rotation", "table", "home_pair", "away_pair", "score", "finished", "state", "winner", "absent"),
            *("disputed", "hands", "penalties"),
        ]

    @extend_schema_field(serializers.ChoiceField(Sides.choices, allow_null=True))
    def get_winner(self, game: Game) -> str | None:
        return game.winner or None

    @extend_schema_field(serializers.ChoiceField(Absent.choices, allow_null=True))
    def get_absent(self, game: Game) -> str | None:
        return game.absent or None

    @extend_schema_field(HandSerializer(many=True))
    def get_hands(self, game: Game) -> list[dict[str, Any]]:
        hands = []
        for line in Facts.of(game).sheet().lines:
            if line.counted:
                result, record = line.result, line.record
                hand = {"number": line.hand.number, "end": result.end, "winner": result.winner, "score": result.score}
                known = {"pips": result.pips, "record": record and record.to_json()}
                hands.append(hand | {key: value for key, value in known.items() if value})
        return hands


class BonusSerializer(KnownFieldsOnly):
    kind = serializers.ChoiceField([kind.value for kind in BonusKind])
    side = serializers.ChoiceField(Sides.choices)


class ToldHandSerializer(serializers.Serializer):
    """What was seen at the table. Whether it can be so is for the rules engine to say."""

    end = serializers.ChoiceField(Ends.choices, required=False, allow_null=True)
    winner = serializers.ChoiceField(Sides.choices, required=False, allow_null=True)
    pips = serializers.ListField(child=serializers.IntegerField(), required=False, allow_null=True, max_length=4)
    points = serializers.IntegerField(required=False, allow_null=True)
    last = serializers.IntegerField(required=False, allow_null=True)
    opener = serializers.IntegerField(required=False, allow_null=True)
    bonuses = BonusSerializer(many=True, required=False, allow_null=True)
    record = serializers.DictField(required=False, allow_null=True)
    time_up = serializers.BooleanField(default=False)


class NewHandSerializer(BuiltOnce, KnownFieldsOnly, ToldHandSerializer):
    key = serializers.CharField(max_length=200, trim_whitespace=False)
    number = serializers.IntegerField(min_value=1)


class ReasonSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=limits.REASON_LENGTH, allow_blank=True, default="")


class CorrectedHandSerializer(KnownFieldsOnly, ToldHandSerializer, ReasonSerializer):
    pass


class ResultSerializer(KnownFieldsOnly, ReasonSerializer):
    score = two_scores(required=False, allow_null=True)
    time_up = serializers.BooleanField(default=False)
    absent = serializers.ChoiceField(Absent.choices, required=False, allow_null=True)


class ToldPenaltySerializer(serializers.Serializer):
    against = serializers.ChoiceField(Sides.choices, help_text="The side at fault. Its opponents get the points.")
    points = serializers.IntegerField(default=0)
    card = serializers.ChoiceField(Penalty.Card.choices, required=False, allow_null=True, allow_blank=True)
    seat = serializers.IntegerField(required=False, allow_null=True, help_text="Who is shown the card, 0 to 3.")
    reason = serializers.CharField(max_length=limits.REASON_LENGTH)


class NewPenaltySerializer(KnownFieldsOnly, ToldPenaltySerializer):
    key = serializers.CharField(max_length=200, trim_whitespace=False, default="")


class SeenSerializer(KnownFieldsOnly, ReasonSerializer):
    score = two_scores(required=False, help_text="The score that you saw. If it has changed since, the answer is 409.")


class DisputeSerializer(KnownFieldsOnly, ReasonSerializer):
    key = serializers.CharField(max_length=200, trim_whitespace=False, default="")


class SwapSerializer(SeenSerializer):
    game = an_id(help_text="The id of the other game.")


def penalty_entry(body: dict[str, Any]) -> PenaltyEntry:
    card, key = body.get("card") or "", body.get("key", "")
    return PenaltyEntry(body["against"], body["points"], body["reason"], card, body.get("seat"), key)


def result_entry(body: dict[str, Any]) -> ResultEntry:
    return ResultEntry(body.get("score"), body["time_up"], body.get("absent") or "")


def hand_entry(body: dict[str, Any]) -> HandEntry:
    return HandEntry(body["number"], body, key=body.get("key", ""), time_up=body["time_up"])


def _two_players(**options: Any) -> serializers.ListField:
    player = serializers.IntegerField(allow_null=True)
    return serializers.ListField(child=player, min_length=2, max_length=2, required=False, **options)


class GamePlayersSerializer(KnownFieldsOnly):
    home = _two_players(help_text="The ids of the players on seats 0 and 2. Null is a seat with no name.")
    away = _two_players(help_text="The same for seats 1 and 3.")
    reason = serializers.CharField(default="", allow_blank=True, write_only=True)

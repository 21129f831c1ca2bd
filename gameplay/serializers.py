"""The JSON of a game, and of what is entered for it."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from domino import BonusKind
from gameplay.hands import HandEntry
from gameplay.models import Ends, Game, Sides
from gameplay.recount import Facts
from tournaments import limits
from tournaments.choices import Absent


def two_scores(**options: Any) -> serializers.ListField:
    points = serializers.IntegerField(min_value=0, max_value=limits.POINTS)
    return serializers.ListField(child=points, min_length=2, max_length=2, **options)


class HandSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    end = serializers.ChoiceField(Ends.choices)
    winner = serializers.ChoiceField(Sides.choices, allow_null=True)
    score = two_scores()
    pips = serializers.ListField(child=serializers.IntegerField(), required=False)
    record = serializers.DictField(required=False)


class GameSerializer(serializers.ModelSerializer):
    """The games must come from `with_facts`."""

    score = two_scores(read_only=True)
    finished = serializers.BooleanField(read_only=True)
    winner = serializers.SerializerMethodField()
    absent = serializers.SerializerMethodField()
    hands = serializers.SerializerMethodField()

    class Meta:
        model = Game
        fields = [
            *("id", "rotation", "table", "home_pair", "away_pair", "score", "finished", "state", "winner", "absent"),
            "hands",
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


class BonusSerializer(serializers.Serializer):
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


class NewHandSerializer(ToldHandSerializer):
    key = serializers.CharField(max_length=200, trim_whitespace=False)
    number = serializers.IntegerField(min_value=1)


class ReasonSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=limits.REASON_LENGTH, allow_blank=True, default="")


class CorrectedHandSerializer(ToldHandSerializer, ReasonSerializer):
    pass


class ResultSerializer(ReasonSerializer):
    score = two_scores(required=False, allow_null=True)
    time_up = serializers.BooleanField(default=False)
    absent = serializers.ChoiceField(Absent.choices, required=False, allow_null=True)


def hand_entry(body: dict[str, Any]) -> HandEntry:
    return HandEntry(body["number"], body, key=body.get("key", ""), time_up=body["time_up"])

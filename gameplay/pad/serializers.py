"""The JSON of a pad's calls."""

import json
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from gameplay.models import Game, Penalty, Sides
from gameplay.pad.entries import Kind, Outcome
from gameplay.serializers import BuiltOnce, ToldHandSerializer, two_scores
from tournaments import limits
from tournaments.choices import Absent

# Several times the longest hand, noted tile by tile.
ENTRY_BYTES = 8_000

NEEDED = {
    Kind.HAND: ("game", "number"),
    Kind.CORRECTION: ("game", "number", "was"),
    Kind.UNDO: ("game", "number", "was"),
    Kind.PENALTY: ("game", "against", "points", "reason"),
    Kind.UNDO_PENALTY: ("game", "of"),
    Kind.WALKOVER: ("game", "absent", "was"),
    Kind.UNDO_WALKOVER: ("game",),
    Kind.DISPUTE: ("game",),
    Kind.WITHDRAWAL: ("settles",),
}


class PadEnvelopeSerializer(serializers.Serializer):
    """What any entry has."""

    key = serializers.CharField(max_length=200, trim_whitespace=False)
    game = serializers.UUIDField(required=False, allow_null=True)

    def validate(self, entry: dict[str, Any]) -> dict[str, Any]:
        if len(json.dumps(self.initial_data)) > ENTRY_BYTES:
            raise serializers.ValidationError(_("An entry cannot be over %(limit)s bytes.") % {"limit": ENTRY_BYTES})
        return entry | {"game": entry.get("game") and str(entry["game"])}


class PadEntrySerializer(BuiltOnce, PadEnvelopeSerializer, ToldHandSerializer):
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    number = serializers.IntegerField(min_value=1, max_value=limits.POINTS, required=False)
    was = two_scores(
        required=False, help_text="The score that the sender saw: the hand's, or for a walkover the game's."
    )
    settles = serializers.CharField(max_length=200, required=False, help_text="The key of a hand's second version.")
    against = serializers.ChoiceField(Sides.choices, required=False)
    card = serializers.ChoiceField(Penalty.Card.choices, required=False, allow_blank=True)
    seat = serializers.IntegerField(min_value=0, max_value=3, required=False, allow_null=True)
    reason = serializers.CharField(max_length=limits.REASON_LENGTH, required=False, allow_blank=True)
    of = serializers.CharField(max_length=200, required=False, help_text="The key of the penalty to undo.")
    absent = serializers.ChoiceField(Absent.choices, required=False)
    round = serializers.IntegerField(required=False, help_text="Tells the desk what was meant if the game is gone.")
    rotation = serializers.IntegerField(required=False)

    def validate(self, entry: dict[str, Any]) -> dict[str, Any]:
        if missing := [name for name in NEEDED.get(entry["kind"], ()) if entry.get(name) is None]:
            raise serializers.ValidationError({name: self.fields[name].error_messages["required"] for name in missing})
        return super().validate(entry)


def objects(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField(), **options)


class PadGameSerializer(serializers.Serializer):
    """The fields that last. The others serve the pad's own page, and may change with it."""

    uuid = serializers.UUIDField()
    round = serializers.IntegerField()
    rotation = serializers.IntegerField()
    teams = serializers.ListField(child=serializers.CharField())
    seats = serializers.ListField(child=serializers.CharField(allow_null=True))
    target = serializers.IntegerField()
    state = serializers.ChoiceField(Game.State.choices)
    open = serializers.BooleanField(help_text="Whether the table may still change it.")
    score = two_scores()
    hands = objects()
    penalties = objects()


class PadSerializer(serializers.Serializer):
    table = serializers.IntegerField()
    tournament = serializers.CharField()
    rules = serializers.DictField()
    calling = serializers.BooleanField()
    kept = objects(help_text="The table's entries that the desk has yet to settle.")
    games = PadGameSerializer(many=True)


class PadAnswerSerializer(serializers.Serializer):
    outcome = serializers.ChoiceField([outcome.value for outcome in Outcome])
    pad = PadSerializer()

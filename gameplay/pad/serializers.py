"""The JSON of a pad's calls."""

import json
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from gameplay.basis import BasisSerializer
from gameplay.comparison import Choice
from gameplay.models import Game, Penalty, Sides
from gameplay.pad.sent import Kind, Outcome
from gameplay.serializers import BuiltOnce, ToldHandSerializer, two_scores
from tournaments import limits
from tournaments.choices import Absent

# Several times the longest hand, noted tile by tile.
ENTRY_BYTES = 8_000
MOST_HELD_GAMES = 50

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
    Kind.CHOICE: ("game", "settles", "choice", "version"),
}


class PadEnvelopeSerializer(serializers.Serializer):
    """Every entry has these fields."""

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
    settles = serializers.CharField(max_length=200, required=False, help_text="The key of the kept entry to settle.")
    against = serializers.ChoiceField(Sides.choices, required=False)
    card = serializers.ChoiceField(Penalty.Card.choices, required=False, allow_blank=True)
    seat = serializers.IntegerField(min_value=0, max_value=3, required=False, allow_null=True)
    reason = serializers.CharField(max_length=limits.REASON_LENGTH, required=False, allow_blank=True)
    of = serializers.CharField(max_length=200, required=False, help_text="The key of what is undone or corrected.")
    on = BasisSerializer(required=False)
    run = serializers.CharField(
        max_length=200, required=False, help_text="Shared by entries that were typed on top of each other, unsent."
    )
    unsent = serializers.BooleanField(required=False, help_text="What `of` names was still in the sender's queue.")
    withdrawn_by = serializers.CharField(
        max_length=200, required=False, help_text="The key of a later entry in the queue that takes this one back."
    )
    choice = serializers.ChoiceField([choice.value for choice in Choice], required=False)
    version = serializers.CharField(max_length=200, required=False, help_text="That of the conflict that was shown.")
    absent = serializers.ChoiceField(Absent.choices, required=False)
    round = serializers.IntegerField(required=False, help_text="Tells the desk what was meant if the game is gone.")
    rotation = serializers.IntegerField(required=False)

    def validate(self, entry: dict[str, Any]) -> dict[str, Any]:
        if missing := [name for name in NEEDED.get(entry["kind"], ()) if entry.get(name) is None]:
            raise serializers.ValidationError({name: self.fields[name].error_messages["required"] for name in missing})
        return super().validate(entry)


class HeldGamesQuery(serializers.Serializer):
    holds = serializers.ListField(
        child=serializers.UUIDField(),
        max_length=MOST_HELD_GAMES,
        default=list,
        help_text="Games of which the sender holds entries.",
    )


def objects(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField(), **options)


class PadGameSerializer(serializers.Serializer):
    """These fields last. The others serve the pad's own page, and may change with it."""

    uuid = serializers.UUIDField()
    round = serializers.IntegerField()
    rotation = serializers.IntegerField()
    teams = serializers.ListField(child=serializers.CharField())
    seats = serializers.ListField(child=serializers.CharField(allow_null=True))
    published = serializers.CharField(help_text="Changes if the round is published again, or players change seats.")
    moves = serializers.IntegerField(help_text="How often the desk has moved the sheet or swapped its sides.")
    target = serializers.IntegerField()
    state = serializers.ChoiceField(Game.State.choices)
    open = serializers.BooleanField(help_text="Whether the table may still change it.")
    score = two_scores()
    hands = objects()
    penalties = objects()


class PadSerializer(serializers.Serializer):
    revision = serializers.IntegerField(help_text="Of two states, the one with the higher revision is the later.")
    table = serializers.IntegerField()
    tournament = serializers.CharField()
    league = serializers.BooleanField()
    rules = serializers.DictField()
    calling = serializers.BooleanField()
    kept = objects(help_text="The table's entries that the desk has yet to settle.")
    conflicts = objects(help_text="Each phone's sheet that has parted from the stored one, with the choices.")
    games = PadGameSerializer(many=True)


class PadWithReceiptsSerializer(PadSerializer):
    received = serializers.DictField(help_text="The keys that have arrived, for each game in `holds`.")
    rounds = serializers.IntegerField(help_text="How many rounds are published.")


class PadAnswerSerializer(serializers.Serializer):
    outcome = serializers.ChoiceField([outcome.value for outcome in Outcome])
    pad = PadSerializer()

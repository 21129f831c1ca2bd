"""The JSON of a table on screen."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

import domino
from common.api import KnownFieldsOnly
from gameplay.models import Ends, Sides
from gameplay.online.arrangements import FEWEST_SECONDS, MOST_SECONDS, Arrangement
from gameplay.online.models import SEAT_NUMBERS, Bot, OnlineTable
from gameplay.serializers import two_scores


def a_seat(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=3, **options)


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


class ArrangementSerializer(KnownFieldsOnly):
    bots = serializers.ListField(child=a_seat(), max_length=4, required=False, help_text="The seats that bots play.")
    bot = serializers.ChoiceField(Bot.choices, required=False, help_text="Which bot; `club` unless it is given.")
    turn_seconds = serializers.IntegerField(
        min_value=FEWEST_SECONDS, max_value=MOST_SECONDS, required=False, allow_null=True
    )
    one_device = serializers.BooleanField(required=False, help_text="One link plays for whoever has the turn.")


class RearrangementSerializer(ArrangementSerializer):
    paused = serializers.BooleanField(required=False)
    new_link = a_seat(required=False, help_text="The seat whose link is replaced.")


def arrangement_from(body: dict[str, Any], was: Arrangement) -> Arrangement:
    """Reads an arrangement from a call's body. What the body leaves out stays as it was."""
    seats = body.get("bots", [seat for seat in SEAT_NUMBERS if was.bots[seat]])
    bots = tuple(body.get("bot", was.bots[seat] or Bot.CLUB.value) if seat in seats else "" for seat in SEAT_NUMBERS)
    return Arrangement(bots, body.get("turn_seconds", was.turn_seconds), body.get("one_device", was.one_device))


class SeatLinkSerializer(serializers.Serializer):
    seat = a_seat(allow_null=True, help_text="Null for the link that plays all seats on one device.")
    key = serializers.CharField(allow_null=True, help_text="Null if the caller may not be told it.")
    url = serializers.CharField(allow_null=True)


class OnlineSerializer(serializers.Serializer):
    seats = SeatLinkSerializer(many=True)
    bots = numbers()
    turn_seconds = serializers.IntegerField(allow_null=True)
    one_device = serializers.BooleanField()
    paused = serializers.BooleanField()


class StepSerializer(KnownFieldsOnly):
    step = serializers.IntegerField(
        required=False, help_text="The view's `step`. If it has changed, the answer is 409."
    )


class PlaySerializer(StepSerializer):
    play = serializers.CharField(max_length=20)


class SeatedPlayerSerializer(serializers.Serializer):
    name = serializers.CharField()
    bot = serializers.ChoiceField(Bot.choices, allow_null=True)
    here = serializers.BooleanField()


@extend_schema_serializer(component_name="Sight")  # The name in the released schema.
class VisibleStateSerializer(serializers.Serializer):
    seat = a_seat(allow_null=True)
    number = serializers.IntegerField(help_text="The hand under way, or the last one.")
    turn = a_seat(allow_null=True)
    tiles = texts()
    plays = texts(help_text="With every pass.")
    legal = texts()
    score = two_scores()
    finished = serializers.BooleanField()
    state = serializers.ChoiceField(OnlineTable.State.choices)
    winner = serializers.ChoiceField(Sides.choices, allow_null=True)
    cut_short = serializers.BooleanField(help_text="The game ended in the middle of a hand, as by a walkover.")
    step = serializers.IntegerField(help_text="Rises with the plays and deals.")
    revision = serializers.IntegerField(help_text="Of two views, the later has the higher.")
    opener = a_seat(allow_null=True)
    ends = numbers(allow_null=True)
    counts = numbers(help_text="How many tiles each seat holds.")
    hash = serializers.CharField(allow_null=True, help_text="The SHA-256 of this deal's seed.")
    may_cede = serializers.BooleanField(help_text="This seat may leave the opening to its partner.")
    timed_out = numbers(help_text="The plays, counted from 1, that a bot made for a player.")
    paused = serializers.BooleanField()
    turn_seconds = serializers.IntegerField(allow_null=True)
    turn_ends_at = serializers.IntegerField(allow_null=True, help_text="Milliseconds since 1970.")
    game_ends_at = serializers.IntegerField(allow_null=True, help_text="Milliseconds since 1970.")
    hands = serializers.ListField(child=two_scores(), help_text="The score of each finished hand.")
    options = serializers.DictField(help_text="The rules in full.")
    title = serializers.CharField()
    sides = texts()
    players = SeatedPlayerSerializer(many=True)


class ReplaySerializer(serializers.Serializer):
    number = serializers.IntegerField()
    opener = a_seat()
    plays = texts()
    deal = serializers.ListField(child=texts(), allow_null=True)
    tiles_each = serializers.IntegerField()
    record = serializers.DictField()
    end = serializers.ChoiceField(Ends.choices)
    last = a_seat()
    winner = serializers.ChoiceField(Sides.choices, allow_null=True)
    pips = numbers()
    score = two_scores()
    bonuses = serializers.ListField(child=serializers.DictField())
    next_opener = numbers()
    explanation = texts()
    sides = texts()
    players = texts()
    timed_out = numbers()
    seed = serializers.CharField(allow_null=True)
    hash = serializers.CharField(allow_null=True)
    deal_checked = serializers.BooleanField(help_text="The seed gives this deal.")
    url = serializers.CharField()


class EstimateSerializer(serializers.Serializer):
    play = serializers.CharField()
    wins = serializers.FloatField()
    points = serializers.FloatField()


class MarkSerializer(serializers.Serializer):
    play = serializers.IntegerField(help_text="Counted from 1, with the passes.")
    seat = a_seat()
    cost = serializers.FloatField()
    made = EstimateSerializer()
    better = EstimateSerializer()


class ReviewSerializer(serializers.Serializer):
    done = serializers.BooleanField()
    marks = MarkSerializer(many=True, help_text="The costliest first.")


class BotSerializer(KnownFieldsOnly):
    bot = serializers.ChoiceField(Bot.choices, required=False, help_text="By default, the level that it began with.")


class NewPracticeSerializer(KnownFieldsOnly):
    bot = serializers.ChoiceField(Bot.choices, default=Bot.CLUB.value)
    rules = serializers.ChoiceField(list(domino.PRESETS), default=domino.DEFAULT_PRESET)
    options = serializers.DictField(required=False)
    friends = serializers.BooleanField(default=False)


class PracticeSerializer(SeatLinkSerializer):
    table_key = serializers.CharField(help_text="The key with which friends take a seat, or watch.")
    table_url = serializers.CharField(help_text="The link for friends.")


class FreeSeatSerializer(KnownFieldsOnly):
    seat = a_seat(required=False)

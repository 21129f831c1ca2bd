"""What `season.json` holds. It is a public format, so its keys are written out."""

from typing import Any

from rest_framework import serializers

from common.api import KnownFieldsOnly
from seasons.models import MOST_EVENTS, MOST_WEIGHT, Decision
from seasons.register.members import DETAILS
from tournaments import limits

FORMAT = "capicua-season"
DOCUMENT = "season.json"
LARGEST_NUMBER = 2**30
MOST_ROWS = 200_000


def event_file(number: int) -> str:
    return f"events/{number}.json"


def _number(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=LARGEST_NUMBER, **options)


def _text(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=limits.NAME_LENGTH, allow_blank=True, trim_whitespace=False, **options)


def _rows(part: type[serializers.Serializer], most: int = MOST_ROWS) -> serializers.ListSerializer:
    return serializers.ListSerializer(child=part(), max_length=most, default=list)


class SettingsPart(KnownFieldsOnly):
    name = _text()
    slug = serializers.SlugField(max_length=60)
    public = serializers.BooleanField(required=False)
    place_points = serializers.ListField(child=serializers.IntegerField(), max_length=limits.TEAMS, required=False)
    win_points = serializers.IntegerField(required=False)
    attendance_points = serializers.IntegerField(required=False)
    best = serializers.IntegerField(required=False, allow_null=True)


class EventPart(KnownFieldsOnly):
    weight = serializers.DecimalField(5, 2, min_value=0, max_value=MOST_WEIGHT)


class _Details(KnownFieldsOnly):
    licence = _text(required=False)
    club = _text(required=False)
    tags = serializers.ListField(child=_text(), required=False)


class TypedPart(_Details):
    name = _text(required=False)


class InheritedPart(_Details):
    names = serializers.ListField(child=_text(), required=False)


class MemberPart(KnownFieldsOnly):
    number = _number()
    typed = TypedPart(default=dict)
    inherited = InheritedPart(default=dict)


class DecisionPart(KnownFieldsOnly):
    kind = serializers.ChoiceField(Decision.Kind.values)
    member = _number()
    other = _number(allow_null=True, default=None)


class TiePart(KnownFieldsOnly):
    member = _number()
    # An event's place in `events` from 1, its team's number, and that team's player's.
    player = serializers.ListField(child=_number(), min_length=3, max_length=3)
    # A place in `decisions`, from 1.
    decision = _number(allow_null=True, default=None)
    name = _text()
    licence = _text(default="")


class FactsPart(SettingsPart):
    name = _text(required=False)
    slug = serializers.SlugField(max_length=60, required=False)
    people = serializers.IntegerField(required=False)
    tournament = _text(required=False)
    weight = serializers.FloatField(min_value=0, max_value=MOST_WEIGHT, required=False)
    members = serializers.ListField(child=_number(), max_length=2, required=False)
    details = serializers.ListField(child=serializers.ChoiceField(DETAILS), required=False)
    kind = serializers.ChoiceField(Decision.Kind.values, required=False)


class LogPart(KnownFieldsOnly):
    at = serializers.DateTimeField()
    actor = serializers.ChoiceField(["director", "command", "program"])
    action = serializers.CharField(max_length=40)
    before = FactsPart(allow_null=True, default=None)
    after = FactsPart(allow_null=True, default=None)


class SeasonDocument(KnownFieldsOnly):
    format = serializers.CharField()
    version = serializers.IntegerField(min_value=2)
    program = serializers.CharField(required=False)
    season = SettingsPart()
    events = _rows(EventPart, MOST_EVENTS)
    members = _rows(MemberPart)
    decisions = _rows(DecisionPart)
    ties = _rows(TiePart)
    log = _rows(LogPart)

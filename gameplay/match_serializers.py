"""The JSON of a match's result in games, and of its award."""

from typing import Any

from rest_framework import serializers

from common.api import KnownFieldsOnly
from gameplay.match_facts import MatchFacts
from gameplay.models import Sides
from gameplay.serializers import two_scores
from tournaments.models import Match


class GamesWonSerializer(KnownFieldsOnly):
    games = two_scores(help_text="The games won at home, then those won away.")
    reason = serializers.CharField(default="", allow_blank=True)


class MatchResultSerializer(serializers.Serializer):
    games = two_scores()
    confirmed = serializers.SerializerMethodField(help_text="A captain's result counts once this is true.")
    disputed = serializers.BooleanField()

    def get_confirmed(self, result: Any) -> bool:
        return bool(result.confirmed_at)

    def get_attribute(self, instance: Any) -> Any:
        return _facts(instance).result


class AwardSerializer(serializers.Serializer):
    winner = serializers.ChoiceField(Sides.choices)
    reason = serializers.CharField()

    def get_attribute(self, instance: Any) -> Any:
        return _facts(instance).award


def _facts(holder: Any) -> MatchFacts:
    return MatchFacts.of(holder) if isinstance(holder, Match) else holder.facts

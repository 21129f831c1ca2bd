"""The shapes of an entry in the REST API. Only `SignUpSerializer`, which is for directors, has the contact."""

from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api import KnownFieldsOnly
from common.network import shareable_url
from common.refusals import Refusal
from desk.sign_ups.details import Details, Person
from desk.sign_ups.waiting_list import Application, State
from tournaments import limits


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(allow_blank=True), **options)


class NewSignUpSerializer(KnownFieldsOnly):
    name = serializers.CharField(required=False, allow_blank=True, help_text="A pair or an individual needs none.")
    players = _texts(required=False, max_length=limits.PLAYERS_PER_TEAM)
    licences = _texts(required=False, max_length=limits.PLAYERS_PER_TEAM, help_text="In the order of the players.")
    club = serializers.CharField(required=False, allow_blank=True)
    contact = serializers.CharField()


def details_in(body: dict[str, Any], stored: Details | None = None) -> Details:
    """What the body leaves out stays as it is stored, and a player who stays keeps their licence."""
    stored = stored or Details("", ())
    names, known = body.get("players", stored.names), dict(stored.players)
    licences = body.get("licences", [known.get(name, "") for name in names])
    if len(licences) > len(names):
        raise Refusal(_("There are more licences than players."), field="licences")
    players = tuple(Person(*player) for player in zip_longest(names, licences, fillvalue=""))
    return Details(body.get("name", stored.name), players, body.get("club", stored.club))


class SignUpStateSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="entry.pk")
    state = serializers.ChoiceField(State.choices)
    waiting_place = serializers.IntegerField(allow_null=True)


class OwnSignUpSerializer(SignUpStateSerializer):
    key = serializers.CharField(source="entry.key", help_text="For the calls under `entry-links/`.")
    link = serializers.SerializerMethodField()
    name = serializers.CharField(source="details.name")
    players = _texts(source="details.names")
    licences = _texts(source="details.licences")
    club = serializers.CharField(source="details.club", allow_blank=True)
    changed = serializers.BooleanField(source="is_changed", help_text="The desk has yet to accept a change.")
    paid = serializers.BooleanField(source="entry.paid")

    def get_link(self, application: Application) -> str:
        return shareable_url(self.context["request"], application.entry.get_absolute_url())


class EnteredTwiceSerializer(serializers.Serializer):
    player = serializers.CharField()
    also_in = serializers.ListField(child=serializers.CharField())


class SignUpSerializer(OwnSignUpSerializer):
    number = serializers.IntegerField(source="entry.number")
    contact = serializers.CharField(source="entry.contact", allow_blank=True)
    team = serializers.IntegerField(source="entry.team_id", allow_null=True)
    made_at = serializers.DateTimeField(source="entry.made_at")
    version = serializers.CharField()
    twice = serializers.SerializerMethodField()

    @extend_schema_field(EnteredTwiceSerializer(many=True))
    def get_twice(self, application: Application) -> list[dict[str, Any]]:
        return [twice._asdict() for twice in self.context["twice"].get(application.entry.pk, ())]

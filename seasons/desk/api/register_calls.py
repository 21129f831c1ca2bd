"""The REST calls for a season's register. They are all for its directors."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from desk.erasure.api import EraseSerializer
from seasons.models import Decision, Season
from seasons.register import decisions
from seasons.register.forgetting import erase_person
from seasons.register.gathering import register_of
from seasons.register.members import change_member, follow_events
from seasons.register.people import Appearance, Person
from seasons.register.questions import Doubt, open_questions
from seasons.rights import SeasonView
from tournaments.names import sort_key

# What each kind of decision takes besides its member.
NEEDS = {
    Decision.Kind.JOINED: {"other"},
    Decision.Kind.APART: {"other"},
    Decision.Kind.PARTED: {"players"},
    Decision.Kind.CONFIRMED: set(),
}


class AppearanceSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="player_id")
    tournament = serializers.SerializerMethodField()
    team = serializers.IntegerField(source="team_id")
    name = serializers.CharField()
    licence = serializers.CharField()
    club = serializers.CharField()

    def get_tournament(self, player: Appearance) -> str:
        return str(self.context["slugs"][player.tournament_id])


class MemberSerializer(KnownFieldsOnly):
    id = serializers.CharField(source="key", read_only=True, help_text="It may change; an old one still finds them.")
    name = serializers.CharField()
    licence = serializers.CharField(allow_blank=True)
    club = serializers.CharField(allow_blank=True)
    tags = serializers.ListField(child=serializers.CharField())
    names = serializers.ListField(child=serializers.CharField(), read_only=True, help_text="Every spelling.")
    erased = serializers.BooleanField(read_only=True)
    players = AppearanceSerializer(source="appearances", many=True, read_only=True)


class RegisterQuestionSerializer(serializers.Serializer):
    doubt = serializers.ChoiceField(Doubt.values)
    members = MemberSerializer(source="people", many=True)


class DecisionSerializer(KnownFieldsOnly):
    id = serializers.IntegerField(read_only=True)
    kind = serializers.ChoiceField(Decision.Kind.values)
    member = serializers.CharField(help_text="In a join, the one whose name is kept.")
    other = serializers.CharField(required=False, allow_null=True, help_text="For `joined` and `apart`.")
    players = serializers.ListField(
        child=serializers.IntegerField(), required=False, write_only=True, help_text="For `parted`: who leaves."
    )

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        given = {name for name in ("other", "players") if body.get(name) is not None}
        for name in given ^ NEEDS[body["kind"]]:
            reason = _("There is no such field.") if name in given else self.error_messages["required"]
            raise serializers.ValidationError({name: [reason]})
        return body


class ReachSerializer(serializers.Serializer):
    erased = serializers.ListField(child=serializers.CharField(), help_text="Where the person is erased.")
    still_stands = serializers.ListField(child=serializers.CharField(), help_text="Where the name is left.")


class RegisterView(SeasonView):
    directors_only = True

    def member(self, season: str, person: str) -> tuple[Season, Person]:
        found = self.season(season)
        if (member := register_of(found).find(person)) is None:
            raise Http404
        return found, member


def _context(season: Season) -> dict[str, Any]:
    return {"slugs": dict(season.events.values_list("tournament", "tournament__slug"))}


class MembersView(RegisterView):
    @extend_schema(operation_id="seasons_members_list", responses=MemberSerializer(many=True))
    def get(self, request: Request, season: str) -> Response:
        found = self.season(season)
        people = sorted(register_of(found).people, key=lambda person: sort_key(person.name))
        return Response(MemberSerializer(people, many=True, context=_context(found)).data)


class MemberView(RegisterView):
    @extend_schema(responses=MemberSerializer)
    def get(self, request: Request, season: str, person: str) -> Response:
        found, member = self.member(season, person)
        return Response(MemberSerializer(member, context=_context(found)).data)

    @extend_schema(request=MemberSerializer, responses=MemberSerializer)
    def patch(self, request: Request, season: str, person: str) -> Response:
        """Overrides what the events say, in the register alone."""
        found, _member = self.member(season, person)
        changed = change_member(found.pk, person, validated(MemberSerializer, request, partial=True), self.actor)
        return Response(MemberSerializer(changed, context=_context(found)).data)


class MemberResetView(RegisterView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, season: str, person: str) -> Response:
        """Forgets what directors typed, so that the details follow the events again."""
        follow_events(self.member(season, person)[0].pk, person, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class MemberErasureView(RegisterView):
    @extend_schema(request=EraseSerializer, responses=ReachSerializer)
    def post(self, request: Request, season: str, person: str) -> Response:
        """Erases the person here and in each of their events that you direct. Cannot be undone."""
        found, _member = self.member(season, person)
        reach = erase_person(found.pk, person, self.actor, **validated(EraseSerializer, request))
        return Response(ReachSerializer(reach).data)


class QuestionsView(RegisterView):
    @extend_schema(responses=RegisterQuestionSerializer(many=True))
    def get(self, request: Request, season: str) -> Response:
        """Near matches, namesakes and transfers that no director has decided on."""
        found = self.season(season)
        questions = open_questions(found, register_of(found))
        return Response(RegisterQuestionSerializer(questions, many=True, context=_context(found)).data)


class DecisionsView(RegisterView):
    @extend_schema(operation_id="seasons_decisions_list", responses=DecisionSerializer(many=True))
    def get(self, request: Request, season: str) -> Response:
        made = self.season(season).decisions.select_related("member", "other")
        return Response(DecisionSerializer(made, many=True).data)

    @extend_schema(request=DecisionSerializer, responses={201: DecisionSerializer})
    def post(self, request: Request, season: str) -> Response:
        season_id = self.season(season).pk
        body = validated(DecisionSerializer, request)
        match body["kind"]:
            case Decision.Kind.JOINED:
                made = decisions.join_people(season_id, body["member"], body["other"], self.actor)
            case Decision.Kind.APART:
                made = decisions.keep_apart(season_id, body["member"], body["other"], self.actor)
            case Decision.Kind.PARTED:
                made = decisions.part_person(season_id, body["member"], body["players"], self.actor)
            case _:
                made = decisions.confirm_person(season_id, body["member"], self.actor)
        return Response(DecisionSerializer(made).data, status.HTTP_201_CREATED)


class DecisionView(RegisterView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, season: str, decision_id: int) -> Response:
        """Undoes it. 409 while a later decision is about the same person."""
        found = self.season(season)
        decisions.undo_decision(found.pk, get_object_or_404(found.decisions, pk=decision_id).pk, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)

"""The REST calls for a tournament's entries. Anyone may make one; the rest is for directors."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, asked, validated
from desk.models import SignUp
from desk.sign_ups import deciding
from desk.sign_ups.duplicates import entered_twice
from desk.sign_ups.serializers import (
    NewSignUpSerializer,
    OwnSignUpSerializer,
    SignUpSerializer,
    SignUpStateSerializer,
    details_in,
)
from desk.sign_ups.signing_up import MOST_WITHOUT_A_TEAM, count_try, sign_up
from desk.sign_ups.waiting_list import applications
from gameplay.serializers import an_id
from tournaments import limits
from tournaments.access import visible_to
from tournaments.api import SecretCall, TournamentView
from tournaments.models import Tournament


class SeenEntrySerializer(KnownFieldsOnly):
    version = serializers.CharField(required=False, help_text="The one that you saw. If it has changed: 409.")


class AcceptEntrySerializer(SeenEntrySerializer):
    anyway = serializers.BooleanField(default=False, help_text="Accept it although it is on the waiting list.")


class ChosenEntrySerializer(SeenEntrySerializer):
    id = an_id()


class AcceptEntriesSerializer(KnownFieldsOnly):
    entries = serializers.ListField(
        child=ChosenEntrySerializer(),
        required=False,
        max_length=limits.TEAMS + MOST_WITHOUT_A_TEAM,
        help_text="Without it, all that are pending or changed.",
    )


class LeftEntrySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    code = serializers.CharField()
    detail = serializers.CharField()


class AcceptancesSerializer(serializers.Serializer):
    accepted = serializers.ListField(child=serializers.IntegerField())
    left = LeftEntrySerializer(many=True)


class PaymentSerializer(KnownFieldsOnly):
    paid = serializers.BooleanField()


class UpToSerializer(serializers.Serializer):
    up_to = serializers.IntegerField(min_value=1, max_value=2**31 - 1, help_text="The last `number` that may go.")


class EntriesCall(SecretCall, TournamentView):
    directors_only = True

    def entry(self, slug: str, entry_id: int) -> SignUp:
        return get_object_or_404(self.tournament(slug=slug).sign_ups, pk=entry_id)

    def described(self, tournament: Tournament, only: int | None = None) -> Any:
        listed = applications(tournament)
        context = {"request": self.request, "twice": entered_twice(tournament, listed)}
        return SignUpSerializer(
            [each for each in listed if only in (None, each.entry.pk)], many=True, context=context
        ).data

    def answer(self, entry: SignUp) -> Response:
        for described in self.described(entry.tournament, entry.pk):
            return Response(described)
        raise Http404


class SignUpsView(EntriesCall):
    @extend_schema(operation_id="sign_ups_list", responses=SignUpSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Lists the entries in the order of their arrival."""
        return Response(self.described(self.tournament(slug=slug)))

    @extend_schema(request=NewSignUpSerializer, responses={200: SignUpStateSerializer, 201: OwnSignUpSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Needs no token. The same name and players again get 200, without the link, and nothing is stored."""
        tournament = get_object_or_404(visible_to(request.user), slug=slug, sign_up=True)
        body = validated(NewSignUpSerializer, request)
        count_try(request, tournament)
        made, is_new = sign_up(tournament.pk, details_in(body), body["contact"])
        if is_new:
            return Response(OwnSignUpSerializer(made, context={"request": request}).data, status.HTTP_201_CREATED)
        return Response(SignUpStateSerializer(made).data)

    @extend_schema(operation_id="sign_ups_clear", parameters=[UpToSerializer], responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Deletes for good the entries that are not teams, the waiting list included."""
        tournament = self.tournament(slug=slug)
        deciding.delete_unaccepted(tournament.pk, asked(UpToSerializer, request)["up_to"], self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class AcceptAllView(EntriesCall):
    @extend_schema(operation_id="sign_ups_accept_all", request=AcceptEntriesSerializer, responses=AcceptancesSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """One that cannot be accepted is `left`, with the reason, and does not stop the others."""
        tournament, chosen = self.tournament(slug=slug), validated(AcceptEntriesSerializer, request).get("entries")
        versions = None if chosen is None else {each["id"]: each.get("version") for each in chosen}
        done = deciding.accept_all(tournament.pk, self.actor, versions)
        left = [{"id": pk, "code": refusal.code, "detail": refusal.message} for pk, refusal in done.left.items()]
        return Response(AcceptancesSerializer({"accepted": done.accepted, "left": left}).data)


class SignUpView(EntriesCall):
    @extend_schema(responses=SignUpSerializer)
    def get(self, request: Request, slug: str, entry_id: int) -> Response:
        return self.answer(self.entry(slug, entry_id))

    @extend_schema(request=PaymentSerializer, responses=SignUpSerializer)
    def patch(self, request: Request, slug: str, entry_id: int) -> Response:
        """Marks the payment. The entry's details are changed through its `key`."""
        entry = self.entry(slug, entry_id)
        deciding.mark_paid(entry.tournament_id, entry.pk, validated(PaymentSerializer, request)["paid"], self.actor)
        return self.answer(entry)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, entry_id: int) -> Response:
        """Deletes it for good, with its contact and its link. A team that it became stays."""
        entry = self.entry(slug, entry_id)
        deciding.delete_entry(entry.tournament_id, entry.pk, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class AcceptView(EntriesCall):
    @extend_schema(request=AcceptEntrySerializer, responses=SignUpSerializer)
    def post(self, request: Request, slug: str, entry_id: int) -> Response:
        """Makes the entry a team, or gives its team the change that it has sent. It can be sent again."""
        entry = self.entry(slug, entry_id)
        deciding.accept_entry(entry.tournament_id, entry.pk, self.actor, **validated(AcceptEntrySerializer, request))
        return self.answer(entry)


class RefuseView(EntriesCall):
    @extend_schema(request=SeenEntrySerializer, responses=SignUpSerializer)
    def post(self, request: Request, slug: str, entry_id: int) -> Response:
        """Refuses the entry, or the change that an accepted one has sent."""
        entry = self.entry(slug, entry_id)
        deciding.refuse_entry(entry.tournament_id, entry.pk, self.actor, **validated(SeenEntrySerializer, request))
        return self.answer(entry)


class PutBackView(EntriesCall):
    @extend_schema(request=None, responses=SignUpSerializer)
    def post(self, request: Request, slug: str, entry_id: int) -> Response:
        """Gives a refused or cancelled entry the turn that it had."""
        entry = self.entry(slug, entry_id)
        deciding.put_back(entry.tournament_id, entry.pk, self.actor)
        return self.answer(entry)

"""The REST calls of an entry's private link. They need no token: the key in the address is the entry's."""

from dataclasses import replace

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import validated
from desk.models import SignUp
from desk.sign_ups.serializers import NewSignUpSerializer, OwnSignUpSerializer, details_in
from desk.sign_ups.signing_up import cancel_entry, change_entry, count_try
from desk.sign_ups.waiting_list import Application, application, application_of
from tournaments.api import SecretCall
from tournaments.changes import changing


class EntryLinkCall(SecretCall):
    authentication_classes = ()

    def entry(self, key: str) -> SignUp:
        return get_object_or_404(SignUp.objects.select_related("tournament"), key=key)

    def answer(self, current: Application) -> Response:
        return Response(OwnSignUpSerializer(current, context={"request": self.request}).data)


class EntryLinkView(EntryLinkCall):
    @extend_schema(responses=OwnSignUpSerializer)
    def get(self, request: Request, key: str) -> Response:
        return self.answer(application_of(self.entry(key)))

    @extend_schema(request=NewSignUpSerializer, responses=OwnSignUpSerializer)
    def patch(self, request: Request, key: str) -> Response:
        """Once the entry is accepted, its team changes only when a director accepts it again."""
        entry, body = self.entry(key), validated(NewSignUpSerializer, request, partial=True)
        count_try(request, entry.tournament)
        with changing(entry.tournament_id, even_if_finished=True) as tournament:
            stored = application(tournament, entry.pk).details
            details = details_in(body, replace(stored, name=stored.own_name(tournament.entrant)))
            return self.answer(change_entry(tournament.pk, entry.pk, details, body.get("contact")))


class CancelEntryView(EntryLinkCall):
    @extend_schema(request=None, responses=OwnSignUpSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Gives up the place. It can be sent again."""
        entry = self.entry(key)
        count_try(request, entry.tournament)
        return self.answer(cancel_entry(entry.tournament_id, entry.pk))

"""The baseline for saving: a view that asks for no token, checks nothing and inserts one small row."""

from uuid import uuid4

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from capicua import urls
from gameplay.models import Receipt


class BareView(APIView):
    authentication_classes = []

    def post(self, request: Request) -> Response:
        row = Receipt.objects.create(tournament_id=1, game_uuid=uuid4(), key=request.data["key"])
        return Response({"id": row.pk}, 201)


urlpatterns = [path("bare/", BareView.as_view()), *urls.urlpatterns]

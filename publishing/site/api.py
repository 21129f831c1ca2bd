"""The REST call for a static site."""

from functools import partial

from django.conf import settings
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from common.api import asked
from files.api import A_DOWNLOAD, FileCall
from publishing.site.plan import plan_of_tournament
from publishing.site.zipping import site_download


class SiteQuery(serializers.Serializer):
    language = serializers.ChoiceField(settings.LANGUAGES, required=False, help_text="By default, the request's own.")


class SiteView(FileCall):
    @extend_schema(parameters=[SiteQuery], responses=A_DOWNLOAD)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The public pages as plain files, in a zip."""
        return site_download(partial(plan_of_tournament, self.tournament(slug=slug).pk), **asked(SiteQuery, request))

"""The REST call for a season's static site."""

from functools import partial

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from common.api import asked
from files.api import A_DOWNLOAD, FileCall
from publishing.site.api import SiteQuery
from publishing.site.zipping import site_download
from seasons.rights import SeasonView
from seasons.site.plan import plan_of_season


class SeasonSiteView(SeasonView, FileCall):
    directors_only = True

    @extend_schema(parameters=[SiteQuery], responses=A_DOWNLOAD)
    def get(self, request: Request, season: str) -> HttpResponse:
        """The season's public pages and its public tournaments', as plain files in a zip."""
        return site_download(partial(plan_of_season, self.season(season).pk), **asked(SiteQuery, request))

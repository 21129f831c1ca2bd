from django.urls import path

from seasons.prefixes import API, DESK
from seasons.site import api, pages

urlpatterns = [
    path(DESK + "site/", pages.download, name="season_site"),
    path(API + "site/", api.SeasonSiteView.as_view()),
]

from django.urls import path

from desk.prefixes import API, DESK
from publishing.site import api, framed, pages

urlpatterns = [
    path("t/<slug:slug>/embed/", framed.standings, name="framed_standings"),
    path(DESK + "site/", pages.download, name="desk_site"),
    path(API + "site/", api.SiteView.as_view()),
]

from django.urls import path

from scoring import api, pages

urlpatterns = [
    path("t/<slug:slug>/", pages.standings, name="standings"),
    path("t/<slug:slug>/rounds/", pages.latest_round, name="latest_round"),
    path("t/<slug:slug>/rounds/<int:number>/", pages.round, name="round"),
    path("t/<slug:slug>/matches/<int:match_id>/", pages.match, name="match"),
    path("t/<slug:slug>/games/<int:game_id>/", pages.game, name="game"),
    path("t/<slug:slug>/teams/<int:team_id>/", pages.team, name="team"),
    path("t/<slug:slug>/rules/", pages.rules, name="rules"),
    path("api/v1/tournaments/<slug:slug>/standings/", api.StandingsView.as_view(), name="api_standings"),
]

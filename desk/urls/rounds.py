from django.urls import path

from desk.api.rounds import RoundsView, RoundView
from desk.api.teams import TeamsView, TeamView
from desk.pages import rounds, teams
from desk.urls.prefixes import API, DESK

urlpatterns = [
    path(DESK, rounds.desk, name="desk"),
    path(DESK + "rounds/<int:number>/", rounds.round, name="desk_round"),
    path(DESK + "rounds/<int:number>/publish/", rounds.publish, name="desk_publish"),
    path(DESK + "teams/", teams.teams, name="desk_teams"),
    path(DESK + "teams/<int:team_id>/", teams.team, name="desk_team"),
    path(API + "teams/", TeamsView.as_view(), name="api_teams"),
    path(API + "teams/<int:team_id>/", TeamView.as_view(), name="api_team"),
    path(API + "rounds/", RoundsView.as_view(), name="api_rounds"),
    path(API + "rounds/<int:number>/", RoundView.as_view(), name="api_round"),
]

from django.urls import include, path

from desk.api.rounds import RoundsView, RoundView
from desk.api.teams import TeamsView, TeamView
from desk.api.tournaments import LogView, SettingsView, TournamentsView
from desk.pages import files, games, log, rounds, settings, teams

PAGES = [
    path("", rounds.desk, name="desk"),
    path("rounds/<int:number>/", rounds.round, name="desk_round"),
    path("rounds/<int:number>/publish/", rounds.publish, name="desk_publish"),
    path("games/<int:game_id>/", games.game, name="desk_game"),
    path("games/<int:game_id>/hands/<int:number>/", games.hand, name="desk_hand"),
    path("teams/", teams.teams, name="desk_teams"),
    path("teams/<int:team_id>/", teams.team, name="desk_team"),
    path("teams/import/", files.roster, name="desk_roster"),
    path("files/", files.files, name="desk_files"),
    path("settings/", settings.settings, name="desk_settings"),
    path("log/", log.log, name="desk_log"),
]

CALLS = [
    path("", TournamentsView.as_view(), name="api_tournaments"),
    path("<slug:slug>/", SettingsView.as_view(), name="api_tournament"),
    path("<slug:slug>/log/", LogView.as_view(), name="api_log"),
    path("<slug:slug>/teams/", TeamsView.as_view(), name="api_teams"),
    path("<slug:slug>/teams/<int:team_id>/", TeamView.as_view(), name="api_team"),
    path("<slug:slug>/rounds/", RoundsView.as_view(), name="api_rounds"),
    path("<slug:slug>/rounds/<int:number>/", RoundView.as_view(), name="api_round"),
]

urlpatterns = [
    path("new/", settings.new_tournament, name="new_tournament"),
    path("desk/<slug:slug>/", include(PAGES)),
    path("api/v1/tournaments/", include(CALLS)),
]

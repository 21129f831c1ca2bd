from django.urls import path

from desk.api.tournaments import LogView, SettingsView, TournamentsView
from desk.pages import log, settings
from desk.urls.prefixes import API, DESK

urlpatterns = [
    path("new/", settings.new_tournament, name="new_tournament"),
    path(DESK + "settings/", settings.settings, name="desk_settings"),
    path(DESK + "log/", log.log, name="desk_log"),
    path("api/v1/tournaments/", TournamentsView.as_view(), name="api_tournaments"),
    path(API, SettingsView.as_view(), name="api_tournament"),
    path(API + "log/", LogView.as_view(), name="api_log"),
]
